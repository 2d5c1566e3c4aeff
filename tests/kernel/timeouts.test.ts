// The times in bench/limits.md that are too long for the benchmark to wait out.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { persevere, Setback } from '../../server/channels/persevere.ts';
import { Pairing } from '../../server/channels/telegram/pairing.ts';
import { documentText } from '../../server/documents/text.ts';
import { scriptedAgent } from '../integrations/support/programs.ts';
import { call, testCourt, UNCONFINED, waitFor } from '../support/court.ts';
import type { Harness } from '../support/harness.ts';
import { toolCourt } from '../tools/support.ts';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const waits = vi.hoisted(() => ({ skipped: undefined as number[] | undefined }));

vi.mock('../../server/documents/text.ts', { spy: true });
// The fake clock does not reach this module.
vi.mock('node:timers/promises', async (original) => {
  const real = await original<typeof import('node:timers/promises')>();
  return { ...real, setTimeout: async (ms, ...rest) => waits.skipped?.push(ms) ?? real.setTimeout(ms, ...rest) };
});

afterEach(() => {
  vi.useRealTimers();
  waits.skipped = undefined;
});

const fake = (...toFake) => vi.useFakeTimers({ toFake, shouldAdvanceTime: true });

/** The result of the edict's one call, which must still be running a minute before the hour is up. */
async function resultAfterAnHour(court: Harness, id: string) {
  const recorded = (type: string) => {
    court.court.kernel.writer.flush();
    return court.court.journal.eventsOf(id).find((event) => event.type === type);
  };
  await waitFor(() => recorded('tool_started'));
  await vi.advanceTimersByTimeAsync(HOUR - MINUTE);
  expect(recorded('tool_finished')).toBeUndefined();
  await vi.advanceTimersByTimeAsync(2 * MINUTE);
  return (await waitFor(() => recorded('tool_finished'))).payload.output;
}

test('a model that never stops answering is cut off after four hours, and not asked again', async () => {
  const script = () => ({ text: 'more '.repeat(100_000), wordMs: 20 });
  const court = await testCourt({ script, settings: { modelSilenceSeconds: 5 } });
  const id = await court.issue('Hello');
  await waitFor(() => court.model.requests.length);
  fake('Date');
  vi.setSystemTime(Date.now() + 4 * HOUR);
  expect(await court.settled(id)).toMatchObject({
    status: 'failed',
    issues: [expect.stringContaining('after 240 minutes')],
  });
  expect(court.model.requests).toHaveLength(1);
});

test('a command that asks for a day is stopped after an hour', async () => {
  const court = await toolCourt({ settings: UNCONFINED });
  fake('setTimeout', 'clearTimeout');
  const id = await court.begin([call('run_command', { command: 'touch begun; sleep 86400', seconds: 86_400 })]);
  await court.decide('approve');
  await waitFor(() => court.read('begun') === '');
  expect(await resultAfterAnHour(court, id)).toContain('Stopped after 3600 s');
});

test("an outside agent's tool call fails after an hour", async () => {
  const court = await testCourt({ settings: UNCONFINED });
  // Writing to a pipe that nobody reads never ends.
  execFileSync('mkfifo', [join(court.root, 'pipe')]);
  const agent = scriptedAgent(court, [
    [{ tools: [{ kind: 'other', title: 'Wait', ask: true, write: ['../pipe', 'text'] }] }],
  ]);
  await court.send('PUT', '/api/agents/coder', agent.settings);
  await court.send('PUT', '/api/officials/works', { model: 'agent/coder' });
  fake('setTimeout', 'clearTimeout');
  const id = await court.issue('Wait', { official: 'works' });
  await court.decide('approve');
  expect(await resultAfterAnHour(court, id)).toContain('deadline of 3600 seconds');
});

test('a chat message is tried 30 times over about two hours', async () => {
  waits.skipped = [];
  const send = vi.fn(() => Promise.reject(new Setback('The network is down.')));
  await expect(persevere(send, new AbortController().signal, () => {})).rejects.toThrow('network is down');
  expect(send).toHaveBeenCalledTimes(30);
  expect(waits.skipped.reduce((sum, ms) => sum + ms) / HOUR).toBeCloseTo(2, 0);
});

test.each([
  [10 * MINUTE, true],
  [10 * MINUTE + 1, false],
])('a pairing code that is %i ms old pairs: %s', (age, pairs) => {
  const pairing = new Pairing();
  expect(pairing.redeem(pairing.offer(0), age)).toBe(pairs);
});

test.each([
  ['08:04', 1],
  ['08:06', 0],
])('a run that is due at 08:00, may not be made up and is noticed at %s is issued %i times', async (time, count) => {
  fake('Date');
  vi.setSystemTime(new Date('2027-03-01T07:00Z'));
  const court = await testCourt();
  await court.send('PUT', '/api/schedules/Morning', { cron: '0 8 * * *', timeZone: 'UTC', text: 'Go', missed: 'skip' });
  await court.get('/api/schedules');
  await court.stop();
  vi.setSystemTime(new Date(`2027-03-01T${time}Z`));
  await court.start();
  await court.get('/api/schedules');
  await expect.poll(async () => (await court.get('/api/edicts')).summaries).toHaveLength(count);
});

test('after 20 s a search passes over documents, says so, and still reads plain files', async () => {
  const court = await toolCourt({ files: { 'a.pdf': '1', 'b.pdf': '2', 'c.pdf': '3', 'd.txt': 'unicorn' } });
  fake('Date');
  vi.mocked(documentText).mockImplementation(async () => {
    vi.setSystemTime(Date.now() + 12_000);
    return [{ text: 'unicorn' }];
  });
  const [found] = (await court.perform(call('search_files', { query: 'unicorn' }))).outputs;
  expect(found.match(/pdf:\d+: unicorn/g)).toHaveLength(2);
  expect(found).toMatch(/d\.txt:1: unicorn[\s\S]*not searched, such as \w\.pdf/);
});

test('the vault takes no part of a scan that OCR could not finish in 4 minutes', async () => {
  const court = await testCourt();
  vi.mocked(documentText).mockResolvedValueOnce([{ text: 'Page one' }, { text: 'Not reached', unread: true }]);
  const response = await court.fetch('/api/knowledge?name=a.pdf', { method: 'POST', body: 'scan' });
  expect(vi.mocked(documentText).mock.lastCall[3]).toEqual({ ocrMs: 4 * MINUTE });
  expect([response.status, await court.get('/api/knowledge')]).toEqual([413, []]);
});
