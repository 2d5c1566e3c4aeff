import { readFileSync, writeFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { journalPath } from '../../server/home.ts';
import { verifyJournal } from '../../server/journal/verify.ts';
import { DEFAULT_TOOL_TIMEOUT_MS } from '../../server/kernel/tuning.ts';
import { ASKING, call, testCourt, turns, waitFor } from '../support/court.ts';
import { filesHolding } from '../support/traces.ts';

const WRITING_COMMAND = call('run_command', { command: 'echo Hi > a.txt; echo written' });

async function closedCourt() {
  const court = await testCourt();
  await court.run('First');
  await court.post('/api/court/adjourn');
  await court.stop();
  const change = (sql: string) => new Database(journalPath(court.home)).exec(sql).close();
  return { court, change, path: journalPath(court.home) };
}

test.each([
  ['a changed payload', `UPDATE events SET payload = '{"x":1}' WHERE seq = 2`, 2],
  ['a changed source', "UPDATE events SET source = 'emperor' WHERE seq = 4", 4],
  ['a removed event', 'DELETE FROM events WHERE seq = 3', 3],
  ['a cut end', 'DELETE FROM events WHERE seq >= 6', 6],
  [
    'an erasure that nobody ordered',
    `UPDATE events SET payload = NULL, digest = x'44136fa355b3678a1146ad16f7e8649e94fb4fc21fe77e8310c060f61caaff8a' WHERE seq = 2`,
    2,
  ],
])('verify finds %s', async (_name, sql, seq) => {
  const { change, path } = await closedCourt();
  expect(verifyJournal(path).ok).toBe(true);
  change(sql);
  expect(verifyJournal(path)).toMatchObject({ ok: false, seq });
});

test('vermilion verify names the first bad event', async () => {
  const { court, change } = await closedCourt();
  change('UPDATE events SET at = 0 WHERE seq IN (3, 5)');
  expect(await court.cli('verify')).toMatchObject({ code: 1, stderr: expect.stringContaining('e3 (seq 3)') });
});

test('the archive and the session are rebuilt from the journal', async () => {
  const { court, change } = await closedCourt();
  change('DELETE FROM memorials; DELETE FROM head');
  await court.start();
  expect((await court.get('/api/edicts')).summaries).toMatchObject([{ title: 'First', status: 'completed' }]);
  expect((await court.get('/api/court')).open).toBe(false);
});

test('a newer database is refused untouched', async () => {
  const { court, change, path } = await closedCourt();
  change('PRAGMA user_version = 99');
  const before = readFileSync(path);
  await expect(court.start()).rejects.toThrow(/newer Vermilion \(format 99/);
  expect(readFileSync(path).equals(before)).toBe(true);
});

test.each([0, 4096])('a database damaged from byte %i is refused with the way out, and left as it is', async (from) => {
  const { court, path } = await closedCourt();
  const damaged = readFileSync(path).fill(0x55, from);
  writeFileSync(path, damaged);
  await expect(court.start()).rejects.toThrow(/is damaged.*vermilion restore/);
  expect(readFileSync(path).equals(damaged)).toBe(true);
});

test('a full disk stops the work with a clear message; once there is room, nothing is lost', async () => {
  let open = false;
  const content = 'x'.repeat(200_000);
  const court = await testCourt({
    script: turns({ works: [() => waitFor(() => open && call('write_file', { path: 'a.txt', content })), 'Done'] }),
  });
  const id = await court.issue('Write', { official: 'works' });
  // SQLite reports a page limit exactly as it reports a full disk.
  const { db } = court.court.journal;
  db.pragma('max_page_count = 1');
  open = true;
  await waitFor(async () => (await court.request('GET', '/api/health')).status === 503);
  expect(await court.request('POST', '/api/edicts', { text: 'More' })).toMatchObject({
    status: 503,
    body: { error: { message: expect.stringContaining('disk is full') } },
  });
  expect(court.read('a.txt')).toBeUndefined();

  db.pragma('max_page_count = 1000000');
  expect((await court.settled(id)).status).toBe('completed');
  expect(court.read('a.txt')).toBe(content);
});

/** The disk fills just as the first event of this type is recorded. */
async function courtThatFillsAt(type: string, answer) {
  const court = await testCourt({ settings: ASKING, script: turns({ works: [answer, ({ results }) => results[0]] }) });
  const { journal } = court.court;
  const commit = journal.commit.bind(journal);
  const full = vi.spyOn(journal, 'commit').mockImplementation((batch) => {
    if (batch.rows.some((row) => row.type === type)) throw new Error('The disk is full.');
    commit(batch);
  });
  const id = await court.issue('Write', { official: 'works' });
  if (answer === WRITING_COMMAND) await court.decide('approve');
  await waitFor(async () => (await court.request('GET', '/api/health')).status === 503);
  return { court, id, makeRoom: () => full.mockRestore() };
}

test.each([
  ['starts', 'tool_started', call('write_file', { path: 'a.txt', content: 'Hi\n' }), 'Created a.txt'],
  ['changes a file', 'file_changed', call('write_file', { path: 'a.txt', content: 'Hi\n' }), 'Created a.txt'],
  ['ends as a command', 'file_changed', WRITING_COMMAND, 'written'],
])('a call that %s just as the disk fills waits for room', async (_when, type, answer, output) => {
  const { court, id, makeRoom } = await courtThatFillsAt(type, answer);
  makeRoom();
  expect(await court.settled(id)).toMatchObject({ status: 'completed', reply: expect.stringContaining(output) });
  expect(court.read('a.txt')).toBe('Hi\n');
});

test('the wait for room does not run out the deadline of a call', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const { court, id, makeRoom } = await courtThatFillsAt(
    'file_changed',
    call('write_file', { path: 'a.txt', content: 'Hi' }),
  );
  vi.advanceTimersByTime(2 * DEFAULT_TOOL_TIMEOUT_MS);
  makeRoom();
  expect(await court.settled(id)).toMatchObject({ status: 'completed', reply: expect.stringContaining('Created') });
});

test('a court whose command waits for room can be stopped, and the change can be undone afterwards', async () => {
  const { court, id } = await courtThatFillsAt('file_changed', WRITING_COMMAND);
  await court.restart();
  await court.settled(id);
  expect((await court.post(`/api/edicts/${id}/undo`)).restored).toEqual(['a.txt']);
});

test('deleting a memorial removes its text from the files, and the chain still holds', async () => {
  const court = await testCourt({ script: ({ brief }) => `Noted: ${brief}` });
  const kept = await court.run('An ordinary matter');
  const { id } = await court.run('The treasure lies under the plum tree');
  const holders = () => filesHolding(court.home, 'plum tree');
  expect(holders()).not.toEqual([]);
  await court.send('DELETE', `/api/edicts/${id}`);
  expect(holders()).toEqual([]);
  expect((await court.request('GET', `/api/edicts/${id}`)).status).toBe(404);
  expect((await court.get('/api/edicts')).summaries.map((summary) => summary.id)).toEqual([kept.id]);
});

test('damage to any one page is named as such wherever it is met, and never ends the server', async () => {
  const court = await testCourt({ script: () => 'A long reply. '.repeat(100) });
  const paths = ['/api/edicts', '/api/treasury'];
  for (const text of ['First', 'Second', 'Third']) paths.push(`/api/edicts/${(await court.run(text)).id}`);
  await court.stop();
  const path = journalPath(court.home);
  const sound = readFileSync(path);
  const complaints = { atStart: [], whileServing: [] };
  for (let end = 2 * 4096; end <= sound.length; end += 4096) {
    for (const length of [200, 4096]) {
      writeFileSync(path, Buffer.from(sound).fill('A', end - length, end));
      await court.start().catch(({ message }) => complaints.atStart.push(message));
      const answers = await Promise.all(court.inside ? paths.map((one) => court.request('GET', one)) : []);
      complaints.whileServing.push(...answers.flatMap(({ body }) => body.error?.message ?? []));
      await court.stop();
    }
  }
  expect(Math.min(complaints.atStart.length, complaints.whileServing.length)).toBeGreaterThan(0);
  const unclear = Object.values(complaints)
    .flat()
    .filter((message) => !/is damaged.*vermilion restore/.test(message));
  expect(unclear).toEqual([]);
});
