import { expect, test } from 'vitest';
import { chaos } from '../support/chaos.ts';
import { call, hang, testCourt, turns, UNCONFINED, waitFor } from '../support/court.ts';

test('a model call cut off by kill -9 is made again', async () => {
  const court = await testCourt({ server: 'process', script: hang });
  const id = await court.issue('Hello');
  await waitFor(() => court.model.requests.length);
  court.model.script = () => 'Back again';
  await court.restart('SIGKILL');
  expect(await court.settled(id)).toMatchObject({ status: 'completed', reply: 'Back again', usage: { modelCalls: 1 } });
});

test('an approval outlives kill -9, and a command cut off by it is reported as unknown, not repeated', async () => {
  const court = await testCourt({
    settings: UNCONFINED,
    server: 'process',
    script: turns({
      works: [call('run_command', { command: 'echo once >> log.txt; sleep 20' }), ({ results }) => results[0]],
      chancellor: ['Hello'],
    }),
  });
  const id = await court.issue('Go', { official: 'works' });
  const before = await court.approvals();
  await court.restart('SIGKILL');
  expect(await court.approvals()).toEqual(before);
  await court.decide('approve');
  await waitFor(() => court.read('log.txt'));
  await court.restart('SIGKILL');

  expect((await court.settled(id)).reply).toContain('outcome of this call is unknown');
  expect(court.read('log.txt')).toBe('once\n');
  expect((await court.run('Hello')).status).toBe('completed');
});

test('killed at random, the court loses nothing acknowledged and runs nothing twice', {
  timeout: 300_000,
}, async () => {
  const { edicts, draftsApplied } = await chaos(25, 1420);
  expect(Math.min(edicts, draftsApplied)).toBeGreaterThan(0);
});
