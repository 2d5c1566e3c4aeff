import { execFileSync } from 'node:child_process';
import {
  chmodSync,
  readdirSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { draftOf } from '../../server/tools/history/disk.ts';
import { call, toolCourt, waitFor } from './support.ts';

const write = (path: string, content: string) => call('write_file', { path, content });
const run = (command: string) => call('run_command', { command });

test('undo takes back creations, edits and deletions, also after a restart, and can be repeated', async () => {
  const court = await toolCourt({ files: { 'a.txt': 'a', 'gone.sh': 'script' } });
  chmodSync(join(court.workspace, 'gone.sh'), 0o755);
  const { id } = await court.perform(
    [write('a.txt', 'b'), write('new/deep/n.txt', 'n'), write('new/m.txt', 'm')],
    [write('a.txt', 'c'), call('delete_file', { path: 'gone.sh' })],
  );
  await court.restart();
  expect((await court.undo(id)).restored.sort()).toEqual(['a.txt', 'gone.sh', 'new/deep/n.txt', 'new/m.txt']);
  expect(readdirSync(court.workspace).sort()).toEqual(['a.txt', 'gone.sh']);
  expect([court.read('a.txt'), court.read('gone.sh')]).toEqual(['a', 'script']);
  expect(statSync(join(court.workspace, 'gone.sh')).mode & 0o777).toBe(0o755);
  court.write('a.txt', 'c');
  expect(await court.undo(id)).toEqual({ restored: [], skipped: [] });
  expect(court.read('a.txt')).toBe('c');
});

test('undo never overwrites what the user changed afterwards, or in between', async () => {
  const court = await toolCourt({ files: { 'a.txt': 'a', 'b.txt': 'b', 'c.txt': 'c' } });
  const { id } = await court.perform(
    [write('a.txt', '1'), call('delete_file', { path: 'b.txt' }), write('c.txt', '1'), write('d.txt', '1')],
    () => {
      court.write('c.txt', 'between');
      return call('read_file', { path: 'c.txt' });
    },
    write('c.txt', '2'),
  );
  for (const path of ['a.txt', 'b.txt', 'd.txt']) court.write(path, 'mine');
  const { restored, skipped } = await court.undo(id);
  expect(restored).toEqual(['c.txt']);
  expect(skipped.map(({ path }) => path).sort()).toEqual(['a.txt', 'b.txt', 'c.txt', 'd.txt']);
  expect(['a.txt', 'b.txt', 'c.txt', 'd.txt'].map((path) => court.read(path))).toEqual([
    'mine',
    'mine',
    'between',
    'mine',
  ]);
});

test('edicts that changed one file are undone newest first, and single files can be chosen', async () => {
  const court = await toolCourt({ files: { 'a.txt': '0' } });
  const first = await court.perform([write('a.txt', '1'), write('b.txt', '1')]);
  const second = await court.perform(write('a.txt', '2'));
  expect((await court.undo(first.id, { paths: ['a.txt'] })).restored).toEqual([]);
  await court.undo(second.id);
  await court.undo(first.id, { paths: ['a.txt'] });
  expect([court.read('a.txt'), court.read('b.txt')]).toEqual(['0', '1']);
});

test('undo covers what a command changed, ignored files and links too, and leaves git alone', async () => {
  const court = await toolCourt({
    files: { 'a.txt': 'aaa', '.gitignore': 'data\n', 'data/raw.bin': Buffer.from([0, 1, 2]), 'dir/x': 'x' },
  });
  symlinkSync('a.txt', join(court.workspace, 'link'));
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: court.workspace,
      encoding: 'utf8',
    });
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    ['commit', '-qm', 'First'],
  ])
    git(...args);
  const state = () => git('status', '--porcelain') + git('for-each-ref') + git('count-objects');
  const before = state();
  const { id, outputs } = await court.perform(
    run('printf bbb > a.txt; rm -r data dir link; echo file > dir; mkdir -p out/deep; echo n > out/deep/n; exit 3'),
    run('printf ccc > a.txt'),
  );
  expect(outputs[0]).toContain('a.txt (changed), data/raw.bin (deleted)');
  expect((await court.get(`/api/edicts/${id}/files/diff?path=a.txt`)).diff).toMatch(/-aaa[\s\S]*\+ccc/);
  expect((await court.undo(id)).skipped).toEqual([]);
  expect(state()).toBe(before);
  expect(court.read('data/raw.bin')).toBe('\0\x01\x02');
  expect(readlinkSync(join(court.workspace, 'link'))).toBe('a.txt');
  expect(readdirSync(court.workspace)).not.toContain('out');
});

test("another edict's write during a command is not undone with the command", async () => {
  const court = await toolCourt();
  const id = await court.begin([run('touch started; until [ -e theirs ]; do sleep 0.02; done')]);
  await court.decide('approve');
  await waitFor(() => court.read('started') === '');
  await court.perform(write('theirs', 'kept'));
  await court.settled(id);
  expect((await court.undo(id)).restored).toEqual(['started']);
  expect(court.read('theirs')).toBe('kept');
});

test('undo waits its turn: refused while a command runs, complete right after a cancel', async () => {
  const court = await toolCourt({ files: { 'a.txt': 'a' } });
  const id = await court.begin([run('printf b > a.txt; sleep 600')]);
  await court.decide('approve');
  await waitFor(() => court.read('a.txt') === 'b');
  expect((await court.request('POST', `/api/edicts/${id}/undo`)).status).toBe(409);
  await court.post(`/api/edicts/${id}/cancel`);
  expect((await court.undo(id)).restored).toEqual(['a.txt']);
  expect(court.read('a.txt')).toBe('a');
});

test('erasing an edict leaves no copy of its files', async () => {
  const court = await toolCourt();
  const { id } = await court.perform(write('a.txt', 'private'), run('true'));
  const copies = () =>
    readdirSync(court.home, { recursive: true }).filter((path) => /[0-9a-f]{64}$/.test(String(path)));
  expect(copies()).toHaveLength(2);
  await court.fetch(`/api/edicts/${id}`, { method: 'DELETE' });
  await expect.poll(copies).toEqual([]);
});

test('undo leaves a file of which no copy is kept', async () => {
  const court = await toolCourt({ files: { 'film.mp4': '' } });
  truncateSync(join(court.workspace, 'film.mp4'), 60 * 2 ** 20);
  const { id } = await court.perform(run('mkdir videos && mv film.mp4 videos/'));
  expect((await court.undo(id)).skipped.map(({ path }) => path).sort()).toEqual(['film.mp4', 'videos/film.mp4']);
  expect(statSync(join(court.workspace, 'videos/film.mp4')).size).toBe(60 * 2 ** 20);
});

test('a file too large to keep is named, and left as it is', async () => {
  const court = await toolCourt({ files: { big: '' } });
  truncateSync(join(court.workspace, 'big'), 51 * 2 ** 20);
  const { id, outputs } = await court.perform(run('true'), run('echo small > big'));
  expect(outputs).toEqual(['(no output)', expect.stringContaining('big (changed, too large to undo)')]);
  expect((await court.undo(id)).skipped).toEqual([
    { path: 'big', reason: expect.stringContaining('too large'), facts: { reason: { code: 'copyGone', params: {} } } },
  ]);
});

test("after a crash, a command's changes are undone and the user's later ones are not", async () => {
  const court = await toolCourt({ server: 'process', files: { 'a.txt': 'a', 'b.txt': 'b' } });
  const id = await court.begin([run('printf changed > a.txt; sleep 600')]);
  await court.decide('approve');
  await waitFor(() => court.read('a.txt') === 'changed');
  await court.stop('SIGKILL');
  // Longer than the half second within which a change still counts as the command's.
  await sleep(700);
  court.write('b.txt', 'mine');
  await court.start();
  expect((await court.finish(id)).outcomes).toEqual(['unknown']);
  expect((await court.undo(id)).restored).toEqual(['a.txt']);
  expect([court.read('a.txt'), court.read('b.txt')]).toEqual(['a', 'mine']);
});

test('a write that was journaled but never made does not keep earlier ones from being undone', async () => {
  const court = await toolCourt({ files: { 'a.txt': 'a' } });
  const { id } = await court.perform(write('a.txt', 'b'), write('a.txt', 'c'));
  // The disk as a crash leaves it just before the second write's rename.
  court.write('a.txt', 'b');
  writeFileSync(draftOf(join(court.workspace, 'a.txt'), 'a.txt'), 'c');
  expect(await court.undo(id)).toEqual({ restored: ['a.txt'], skipped: [] });
  expect([readdirSync(court.workspace), court.read('a.txt')]).toEqual([['a.txt'], 'a']);
});

test.each([1, 6])('a crash around write %i leaves whole files, and undo restores them all', async (count) => {
  const files = { 'a.txt': 'a', 'b.txt': 'b' };
  const court = await toolCourt({ server: 'process', files });
  const writes = Array.from({ length: 12 }, (_, n) => write(n % 2 ? 'a.txt' : 'b.txt', `${n % 10}`.repeat(2000)));
  const id = await court.begin([writes]);
  await waitFor(async () => (await court.events(id, 'file_changed')).length >= count);
  await court.stop('SIGKILL');
  for (const path of Object.keys(files)) expect([1, 2000]).toContain(court.read(path)?.length);
  await court.start();
  await court.finish(id);
  await court.undo(id);
  expect(Object.fromEntries(readdirSync(court.workspace).map((path) => [path, court.read(path)]))).toEqual(files);
});

test('undo still works after the mirrors were deleted to free space', async () => {
  const court = await toolCourt({ files: { 'a.txt': 'a' } });
  await court.perform(run('true'));
  rmSync(join(court.home, 'mirrors'), { recursive: true });
  const { id } = await court.perform(run('rm a.txt'));
  await court.undo(id);
  expect(court.read('a.txt')).toBe('a');
});
