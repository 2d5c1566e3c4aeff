import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text as readAll } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { call, testCourt, waitFor } from '../support/court.ts';
import { PROGRAM } from '../support/harness.ts';
import { byHat, flow, publish, shell, startFlow, topicsOf } from './support.ts';

const question = (run) => waitFor(async () => (await run.court.get('/api/questions'))[0]);

test('human.interact waits for the emperor, also over a restart, and the answer comes as human.response', async () => {
  const run = await startFlow(flow({ a: ['go', 'a.done'], b: ['human.response', 'DONE'] }), {
    a: [shell(`ralph emit human.interact --json '{"question": "Clay or stone?"}'`)],
    b: [publish('DONE')],
  });
  expect((await question(run)).question).toBe('Clay or stone?');
  await run.court.restart();
  await run.court.post('/api/topics', { topic: 'human.response', payload: 'Stone' });
  expect((await run.end()).status).toBe('completed');
  expect(run.woken('b')[0].brief).toContain('Event: human.response - Stone');
});

test('an unanswered question becomes human.timeout', async () => {
  const run = await startFlow(flow({ a: ['go', 'a.done'] }, {}, { RObot: { enabled: true, timeout_seconds: 0.05 } }), {
    a: [publish('human.interact', 'Clay or stone?')],
    coordinator: [publish('DONE')],
  });
  await run.end();
  expect([await run.topics(), await run.court.get('/api/questions')]).toEqual([
    ['go', 'human.interact', 'human.timeout', 'DONE'],
    [],
  ]);
});

test('human.guidance reaches the hat at work and every later one, and holds the promise until it is acknowledged', async () => {
  let guided = false;
  const run = await startFlow(flow({ a: ['go', 'b'], b: ['b', 'DONE'] }), {
    a: [() => waitFor(() => guided && publish('b'))],
    b: [publish('DONE'), [publish('human.guidance.ack'), publish('DONE')]],
  });
  await waitFor(() => run.woken('a').length);
  await run.court.post('/api/topics', { topic: 'human.guidance', payload: 'Use stone' });
  guided = true;
  expect((await run.end()).status).toBe('completed');
  expect([run.asked('a')[1].latest, run.woken('b')[0].transcript]).toEqual(
    Array(2).fill(expect.stringContaining('Use stone')),
  );
  expect(run.asked('b')[1].results[0]).toContain('not acknowledged');
});

test('a persistent protocol rests without model calls, and the terminal watches and steers it', async () => {
  const run = await startFlow(
    flow({ a: [['go', 'tide.high'], 'DONE'] }, { persistent: true }),
    { a: [publish('DONE')] },
    { server: 'process' },
  );
  const rested = (times) =>
    waitFor(async () => (await run.topics()).filter((topic) => topic === 'DONE').length === times);
  await rested(1);
  expect(await run.court.cli('emit', 'tide.high', 'two', 'feet')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('goes to a'),
  });
  await rested(2);
  const { stdout } = await run.court.cli('events', '--topic', 'tide.*', '--json');
  expect(JSON.parse(stdout)).toMatchObject({ source: 'emperor', payload: { topic: 'tide.high', payload: 'two feet' } });
  expect((await run.court.cli('events', run.id, '--topic', '*', '--last', '2')).stdout).toMatch(
    /^.*tide\.high -> a {2}two feet\n.*DONE\n$/,
  );
  await run.court.cli('emit', 'DONE', 'Enough');
  expect(await run.end()).toMatchObject({ status: 'completed', reply: 'Enough', usage: { modelCalls: 2 } });
  expect(await run.court.cli('emit', 'tide.high')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('No edict is following'),
  });
});

test('the terminal checks and stacks files from anywhere; the API keeps to the workspace', async () => {
  const court = await testCourt({
    server: 'none',
    script: byHat({ a: [({ system }) => publish('DONE', /Use (clay|stone)/.exec(system)[0])] }),
    files: {
      '../base.yml': flow({ a: ['go', 'DONE', { instructions: 'Use clay' }] }),
      '../stone.yml': 'hats:\n  a:\n    instructions: Use stone\n',
      'leak.yml': 'extends: ../base.yml',
    },
  });
  expect(await court.cli('run', 'Build', '--protocol', 'base.yml', '--protocol', 'stone.yml')).toMatchObject({
    code: 0,
    stdout: 'Use stone\n',
  });
  expect(await court.cli('protocol', 'check', 'stone.yml')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('stone.yml:2: error: hat "a" has no name'),
  });
  expect((await court.cli('protocol', 'check', '--stack', 'base.yml', 'stone.yml')).code).toBe(0);

  await court.start();
  for (const protocol of ['../base.yml', join(court.root, 'base.yml'), 'leak.yml']) {
    const { status, body } = await court.request('POST', '/api/edicts', { text: 'Build', protocol });
    expect([status, body.error.message]).toEqual([400, expect.stringContaining('outside the workspace')]);
  }
});

test('a protocol is saved only when sound, and never over changes made elsewhere', async () => {
  const court = await testCourt();
  const text = 'extends: code\nhats:\n  critic: {model: local/strict}\n';
  const put = async (body, id = 'code') => (await court.request('PUT', `/api/protocols/${id}`, body)).status;
  expect([
    await put({ text: 'hats: [' }),
    await put({ text }, '..%2Fcourt'),
    await put({ text, was: null }),
    await put({ text, was: null }),
  ]).toEqual([400, 400, 200, 409]);
  expect((await court.get('/api/protocols')).filter(({ id }) => id === 'code')).toMatchObject([
    { origin: 'own', hats: ['Planner', 'Builder', 'Critic', 'Finalizer'] },
  ]);
  await court.send('DELETE', '/api/protocols/code');
  expect((await court.get('/api/protocols/code')).origin).toBe('shipped');
});

test('a verdict that guidance overtakes is replaced, not sent beside the new one', async () => {
  let guided = false;
  const run = await startFlow(flow({ judge: ['go', ['passed', 'rejected']], b: [['passed', 'rejected'], 'DONE'] }), {
    judge: [() => waitFor(() => guided && publish('passed')), publish('rejected')],
    b: [publish('DONE')],
  });
  await waitFor(() => run.woken('judge').length);
  await run.court.post(`/api/edicts/${run.id}/guide`, { text: 'Be stricter' });
  guided = true;
  await run.end();
  expect(await run.topics()).toEqual(['go', 'rejected', 'DONE']);
});

test('events --follow prints the latest that match, then each as it happens, and says when the court stops', async () => {
  const run = await startFlow(flow({ a: [['go', 'tide.*'], 'DONE'] }, { persistent: true }), { a: [publish('DONE')] });
  const tide = (topic) => run.court.post('/api/topics', { topic, payload: topic });
  await tide('tide.old');
  await tide('tide.low');
  const args = [PROGRAM, 'events', '--follow', '--last', '1', '--topic', 'tide.*', '--json'];
  const child = spawn(process.execPath, args, { env: run.court.env });
  onTestFinished(() => void child.kill());
  const [closed, complaint] = [once(child, 'close'), readAll(child.stderr)];
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const next = async () => JSON.parse((await lines.next()).value).payload.topic;

  expect(await next()).toBe('tide.low');
  await tide('tide.high');
  expect(await next()).toBe('tide.high');
  await run.court.stop();
  expect([(await lines.next()).done, (await closed)[0], await complaint]).toEqual([
    true,
    1,
    expect.stringContaining('The court stopped'),
  ]);
});

test.each(['ended', 'pending'])('a fork at the issue of an edict that is %s follows its protocol', async (state) => {
  const court = await testCourt({
    script: byHat({ a: [publish('DONE', 'Mended')] }),
    files: { 'flow.yml': flow({ a: ['go', 'DONE'] }) },
  });
  if (state === 'pending') await court.post('/api/court/adjourn');
  const id = await court.issue('Repair the dyke', { protocol: 'flow.yml' });
  if (state === 'ended') await court.settled(id);
  court.write('flow.yml', 'hats: [');
  const [issued] = await court.events(id, 'edict_issued');
  const fork = await court.post(`/api/edicts/${id}/fork`, { eventId: issued.id });
  await court.post('/api/court/open');
  expect(await court.settled(fork.id)).toMatchObject({ status: 'completed', reply: 'Mended' });
  expect(await topicsOf(court, fork.id)).toEqual(['go', 'DONE']);
});

test('later hats are shown each answer beside its own question', async () => {
  const ask = (question) => call('ask_emperor', { question });
  const run = await startFlow(flow({ a: ['go', 'b'], b: ['b', 'DONE'] }), {
    a: [[ask('Clay?'), ask('Stone?')], publish('b')],
    b: [publish('DONE')],
  });
  await waitFor(async () => (await run.court.get('/api/questions')).length === 2);
  for (const { id, question } of await run.court.get('/api/questions')) {
    await run.court.post(`/api/questions/${id}`, { answer: question === 'Clay?' ? 'No' : 'Yes' });
  }
  await run.end();
  expect(run.woken('b')[0].transcript).toMatch(
    /"Clay\?", the emperor answered: No\n.*"Stone\?", the emperor answered: Yes/,
  );
});

test('a hat that is tried again publishes only what it asks for anew, and its question is put again', async () => {
  const run = await startFlow(flow({ a: ['go', 'a.done'], b: ['human.response', 'DONE'] }), {
    a: [publish('human.interact', 'Clay?'), publish('human.interact', 'Stone?')],
    b: [publish('DONE')],
  });
  await question(run);
  await run.court.post(`/api/edicts/${run.id}/cancel`);
  await run.court.post(`/api/edicts/${run.id}/retry`, {});
  expect((await question(run)).question).toBe('Stone?');
  await run.court.post('/api/topics', { topic: 'human.response', payload: 'Yes' });
  await run.end();
  expect(await run.topics()).toEqual(['go', 'human.interact', 'human.response', 'DONE']);
});

test('a hat that fails after another has kept the promise is listed as unfinished', async () => {
  const unwell = { error: { status: 400, message: 'unwell' } };
  const started = startFlow(flow({ quick: ['go', 'DONE'], slow: ['go', 'slow.done'] }), {
    quick: [publish('DONE')],
    slow: [() => waitFor(async () => (await (await started).topics()).includes('DONE') && unwell)],
  });
  expect(await (await started).end()).toMatchObject({
    status: 'completed_with_issues',
    issues: [expect.stringMatching(/^slow did not finish.*unwell/)],
  });
});
