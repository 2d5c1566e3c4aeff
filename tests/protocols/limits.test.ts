import { expect, test } from 'vitest';
import { call, waitFor } from '../support/court.ts';
import { flow, publish, startFlow } from './support.ts';

const down = { error: { status: 500, message: 'down' } };
const failingAtMost = (most: number) => flow({ a: ['go', 'DONE'] }, { max_consecutive_failures: most });

/** Gives its answers one for each request, whatever the turn. */
const inOrder = (...answers) => Array(answers.length).fill(() => answers.shift());

test.each([1, 2, 5])('max_consecutive_failures %i ends the run after that many failed calls', async (most) => {
  const run = await startFlow(failingAtMost(most), { a: [down] });
  expect(await run.end()).toMatchObject({
    status: 'failed',
    issues: [expect.stringMatching(new RegExp(`max_consecutive_failures \\(${most}\\).*down`))],
  });
  expect(run.asked('a')).toHaveLength(most);
});

test('a call that succeeds ends the row of failures', async () => {
  const a = inOrder(down, down, down, down, call('list_files'), down, publish('DONE'));
  expect((await (await startFlow(failingAtMost(5), { a })).end()).status).toBe('completed');
});

test('a rate limit is waited out, however few failures are allowed', async () => {
  const a = inOrder({ error: { status: 429, message: 'slow down' } }, publish('DONE'));
  expect((await (await startFlow(failingAtMost(1), { a })).end()).status).toBe('completed');
});

test('cooldown_delay_seconds parts two iterations, also over a restart', async () => {
  const run = await startFlow(flow({ a: ['go', 'b'], b: ['b', 'DONE'] }, { cooldown_delay_seconds: 1 }), {
    a: [publish('b')],
    b: [publish('DONE')],
  });
  const settled = await waitFor(async () => (await run.court.events(run.id, 'hat_settled'))[0]);
  await run.court.restart();
  expect((await run.end()).status).toBe('completed');
  const [, woken] = await run.court.events(run.id, 'hat_activated');
  expect(woken.at).toBeGreaterThanOrEqual(settled.at + 1000);
});

test("a cooldown holds up neither the start, nor the emperor's answer, nor the end", async () => {
  const hats = { a: ['go', 'a.done'], b: ['human.response', 'DONE'] };
  const run = await startFlow(flow(hats, { cooldown_delay_seconds: 3600 }), {
    a: [publish('human.interact', 'Clay or stone?')],
    b: [publish('DONE')],
  });
  await waitFor(async () => (await run.court.get('/api/questions'))[0]);
  await run.court.post('/api/topics', { topic: 'human.response', payload: 'Stone' });
  expect((await run.end()).status).toBe('completed');
});

test('once the hat that takes task.resume is exhausted, a stalled run goes to the coordinator', async () => {
  const run = await startFlow(
    flow({ a: [['go', 'task.resume'], 'a.done', { max_activations: 1 }], b: ['a.exhausted', []] }),
    {
      a: ['Nothing to do.'],
      b: ['Noted.'],
      coordinator: [publish('DONE')],
    },
  );
  await run.end();
  expect(await run.topics()).toEqual(['go', 'task.resume', 'a.exhausted', 'task.resume', 'DONE']);
});
