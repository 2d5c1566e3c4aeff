import { expect, test } from 'vitest';
import { ASKING, testCourt, waitFor } from '../support/court.ts';
import { byHat, flow, publish, startFlow } from './support.ts';

const complete = publish('CODE_COMPLETE', 'The tests pass.');
const script = byHat({
  Planner: [publish('step.ready')],
  Builder: ['Built.'],
  Critic: [publish('step.accepted')],
  Finalizer: [complete],
  coordinator: [complete],
});
const failing = { 'package.json': '{"scripts":{"test":"exit 1"}}' };

test('code is not completed while the tests that it finds fail, and their rounds are on record', async () => {
  const court = await testCourt({ script, files: failing, settings: { budget: { modelCalls: 7 } } });
  const { id, status } = await court.run('Mend', { protocol: 'code' });
  expect(status).not.toBe('completed');
  expect((await court.events(id, 'call_ordered'))[0].payload.args).toEqual({ command: 'npm test' });
  expect((await court.events(id, 'gate_judged'))[0].payload.outcome).toBe('failed');
});

test('code does not take a test run that was rejected for a pass', async () => {
  const court = await testCourt({ script, files: failing, settings: { ...ASKING, budget: { modelCalls: 4 } } });
  const id = await court.issue('Mend', { protocol: 'code' });
  await court.decide('reject');
  expect((await court.settled(id)).status).not.toBe('completed');
  expect((await court.events(id, 'topic_refused'))[0].payload.topic).toBe('CODE_COMPLETE');
});

test.each([
  [() => 'echo fine', 1],
  [({ options }) => options[0], 0],
])('code asks for a test command that it cannot find', async (answerTo, rounds) => {
  const court = await testCourt({ script });
  const id = await court.issue('Mend', { protocol: 'code' });
  const question = await waitFor(async () => (await court.get('/api/questions'))[0]);
  await court.post(`/api/questions/${question.id}`, { answer: answerTo(question) });
  expect((await court.settled(id)).status).toBe('completed');
  expect(await court.events(id, 'gate_judged')).toHaveLength(rounds);
});

test.each([
  ['its writer is out of activations', 'draft.again', ['go', 'draft.again']],
  ['nobody takes it up', 'draft.rejected', 'go'],
])('a rejection stands when %s', async (_how, topic, triggers) => {
  const hats = { writer: [triggers, 'draft.ready', { max_activations: 1 }], checker: ['draft.ready', [topic, 'DONE']] };
  const run = await startFlow(flow(hats), {
    writer: [publish('draft.ready')],
    checker: [publish(topic, 'The sum is wrong')],
    coordinator: [publish('DONE')],
  });
  expect(await run.end()).toMatchObject({
    status: 'completed_with_issues',
    issues: [expect.stringContaining('The sum is wrong')],
  });
});
