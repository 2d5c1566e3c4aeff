import { expect, onTestFinished, test, vi } from 'vitest';
import { Follower } from '../../server/vault/follower.ts';
import { testCourt, waitFor } from '../support/court.ts';
import { add, search } from './support.ts';

test('what a shutdown cuts off while the vault opens is neither printed nor journaled as a fault', async () => {
  const court = await testCourt();
  await add(court, 'The cellar holds seven jars.');
  await court.stop();
  const printed = vi.spyOn(console, 'error').mockImplementation(() => {});
  const asked = vi.spyOn(Follower.prototype, 'catchUp');
  onTestFinished(() => void vi.restoreAllMocks());
  await court.start();
  const before = asked.mock.calls.length;
  const cutOff = search(court, 'jars').catch(() => undefined);
  await waitFor(() => asked.mock.calls.length > before);
  await court.restart();
  await cutOff;
  expect(printed.mock.calls).toEqual([]);
  expect(court.court.journal.courtEvents(['handler_error'])).toEqual([]);
});
