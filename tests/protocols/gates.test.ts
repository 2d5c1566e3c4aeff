import { expect, test } from 'vitest';
import { ASKING, call, testCourt, UNCONFINED, waitFor } from '../support/court.ts';
import { byHat, flow, publish, shell, startFlow, topicsOf } from './support.ts';

const command = `node -e "require('fs').readFileSync('dyke.txt')"`;
const gated = flow({
  builder: ['go', ['build.done', 'build.blocked'], { gate: { command }, default_publishes: 'build.done' }],
  judge: ['build.done', 'DONE'],
});
const judge = [publish('DONE')];
const coordinator = [publish('DONE')];

test("a gate's command runs unasked, and its failure sends the hat back with the output", async () => {
  const build = [call('write_file', { path: 'dyke.txt', content: 'clay' }), publish('build.done')];
  const run = await startFlow(gated, { builder: [publish('build.done'), build], judge });
  expect((await run.end()).status).toBe('completed');
  expect(run.asked('builder')[1].latest).toMatch(/build\.done was not accepted[\s\S]*ENOENT/);
  expect(await run.topics()).toEqual(['go', 'build.done', 'DONE']);
  expect((await run.court.events(run.id, 'gate_judged')).map(({ payload }) => payload)).toMatchObject([
    { round: 1, outcome: 'failed', feedback: expect.stringContaining('ENOENT') },
    { round: 2, outcome: 'passed' },
  ]);
});

test('a rejected gate blocks the topic, be it published by default or by the coordinator', async () => {
  const run = await startFlow(
    gated,
    {
      builder: ['Built.'],
      coordinator: [({ transcript }) => publish(transcript.includes('Once more') ? 'DONE' : 'build.done')],
    },
    { settings: ASKING },
  );
  await run.court.decide('reject');
  await run.court.decide('reject', { reason: 'Once more: no' });
  expect((await run.end()).issues).toEqual([expect.stringMatching(/^The gate .* did not pass: .*Once more/)]);
  expect(await run.topics()).toEqual(['go', 'build.blocked', 'build.blocked', 'DONE']);
});

test('a gate gives up after three failures, and does not hold a report of failure', async () => {
  const builder = [1, 2, 3].map((n) => publish('build.done', `try ${n}`));
  const run = await startFlow(gated, { builder, judge, coordinator });
  expect(await run.end()).toMatchObject({
    status: 'completed_with_issues',
    issues: [expect.stringContaining(command)],
  });
  expect(await run.topics()).toEqual(['go', 'build.blocked', 'DONE']);
  run.court.write('dyke.txt', 'clay');
  await run.court.post(`/api/edicts/${run.id}/follow-up`, { text: 'The clay has come' });
  expect((await run.end()).status).toBe('completed');

  const blocked = await startFlow(gated, { builder: [publish('build.blocked')], coordinator });
  expect((await blocked.end()).status).toBe('completed');
});

test('a gate on the promise holds it when it is only spoken, too', async () => {
  const run = await startFlow(
    flow(
      { a: ['go', 'DONE'], mason: ['gate.blocked', 'STOP'] },
      { cancellation_promise: 'STOP' },
      { events: { DONE: { gate: { command } } } },
    ),
    {
      a: ['DONE'],
      mason: [publish('STOP')],
    },
    { settings: ASKING },
  );
  await run.court.decide('reject');
  expect([(await run.end()).status, await run.topics()]).toEqual(['cancelled', ['go', 'gate.blocked', 'STOP']]);
});

test('a gate that a crash cut off is put before the emperor again, and costs the hat no round', async () => {
  const check =
    "const fs = require('fs'); if (!fs.existsSync('began')) { fs.writeFileSync('began', 'yes'); setTimeout(() => {}, 20000); }";
  const run = await startFlow(
    flow({ a: ['go', 'DONE', { gate: { command: 'node check.cjs' } }] }),
    { a: [publish('DONE')] },
    { server: 'process', settings: UNCONFINED, files: { 'check.cjs': check } },
  );
  await run.court.decide('approve');
  await waitFor(() => run.court.read('began'));
  await run.court.restart('SIGKILL');
  expect((await run.court.decide('approve')).reason).toContain('cut off');
  expect((await run.end()).status).toBe('completed');
  expect(await run.court.events(run.id, 'gate_judged')).toMatchObject([{ payload: { round: 1, outcome: 'passed' } }]);
});

const EVIDENCE =
  'tests: pass, lint: pass, typecheck: pass, audit: pass, coverage: pass, complexity: 4, duplication: pass';

test('build.done without its evidence becomes build.blocked, and the third of them abandons the task', async () => {
  let tries = 0;
  const run = await startFlow(flow({ builder: [['go', 'build.task'], 'build.done'], judge: ['build.done', 'DONE'] }), {
    builder: [() => shell(`ralph emit build.done "${++tries > 3 ? EVIDENCE : 'tests: pass'}"`)],
    coordinator: [publish('build.task')],
    judge,
  });
  expect((await run.end()).status).toBe('completed');
  expect((await run.topics()).join(' ')).toBe(
    'go build.blocked build.task build.blocked build.task build.blocked build.task.abandoned build.task build.done DONE',
  );
  expect(run.asked('builder')[1].results[0]).toContain('lacks "lint: pass"');
});

test('a gate that a rule blocks does not send the hat back to mend what it cannot', async () => {
  const court = await testCourt({
    files: { 'flow.yml': gated },
    script: byHat({ builder: [publish('build.done')], coordinator }),
  });
  await court.send('PUT', '/api/constitution', {
    text: 'rules: [{ id: quiet, when: { tool: run_command }, action: block }]',
  });
  const edict = await court.run('Repair the dyke', { protocol: 'flow.yml' });
  expect(edict).toMatchObject({ status: 'completed_with_issues', usage: { modelCalls: 2 } });
  expect(await topicsOf(court, edict.id)).toEqual(['go', 'build.blocked', 'DONE']);
});
