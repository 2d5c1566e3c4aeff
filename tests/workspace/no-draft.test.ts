import { existsSync, readdirSync, rmSync, statfsSync, statSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { beyondRoom } from '../../server/workspace/history/survey.ts';
import { call, courtIn, filesHolding, run, treeOf, waitFor, write } from './support.ts';

const ALL = { unattributed: true };
const WHOSE = expect.stringContaining('may be your own work');
const listed = async (court, id: string) => (await court.get(`/api/edicts/${id}`)).unattributed;

/** Begins a command, and returns once it stands at its gate. */
async function paused(court, command: string, after = 'true') {
  const gate = court.gate();
  const id = await court.begin([run(`${command}; ${gate.pause}; ${after}`)]);
  await court.decide('approve');
  await waitFor(gate.reached);
  return { id, end: () => Promise.resolve(gate.open()).then(() => court.finish(id)) };
}

describe.each(['sandbox', 'unconfined'] as const)('with %s commands', (mode) => {
  test("what changes while a command runs is not called the edict's, and is undone only where the user says so", async () => {
    const court = await courtIn(mode, { files: { 'a.txt': 'a', 'mine.md': 'old' } });
    const { id, end } = await paused(court, 'printf b > a.txt; mkdir out; touch out/n');
    court.write('mine.md', 'saved');
    court.write('film.mp4', Buffer.alloc(2 ** 20, 3));
    await end();
    const paths = ['a.txt', 'film.mp4', 'mine.md', 'out/n'];
    expect(await court.get(`/api/edicts/${id}`)).toMatchObject({ files: [], unattributed: paths });
    const after = treeOf(court.workspace);
    expect(await court.undo(id)).toMatchObject({
      restored: [],
      skipped: paths.map((path) => ({ path, reason: WHOSE })),
    });
    expect(treeOf(court.workspace)).toEqual(after);
    await court.undo(id, { paths: ['a.txt'] });
    await court.undo(id, { unattributed: ['out/n'] });
    expect([readdirSync(court.workspace), court.read('a.txt'), court.read('mine.md')]).toEqual([
      ['a.txt', 'film.mp4', 'mine.md'],
      'a',
      'saved',
    ]);
    expect(await court.get(`/api/edicts/${id}`)).toMatchObject({ unattributed: ['film.mp4', 'mine.md'] });
  });

  test("another edict's file tools, commands and undo, and an upload, are never listed under a command", async () => {
    const court = await courtIn(mode, { files: { 'inner/x': 'x' } });
    const earlier = await court.perform(write('earlier', 'e'));
    const { id, end } = await paused(court, 'touch own');
    await court.perform(write('d/tool', 't'));
    await court.finish(await court.begin([write('nested', 'n')], { workspace: 'inner' }));
    await court.undo(earlier.id);
    await court.fetch('/api/attachments?name=up.txt', { method: 'POST', body: 'up' });
    const other = await court.perform(run('touch command'));
    await end();
    expect([await listed(court, id), await listed(court, other.id)]).toEqual([['own'], ['command']]);
    expect((await court.get(`/api/edicts/${id}/memorial`)).conversation).toContainEqual(
      expect.objectContaining({ text: expect.stringContaining('listed with that edict') }),
    );
    await court.undo(id, ALL);
    expect(Object.keys(treeOf(court.workspace))).toEqual([
      ...['attachments/', 'attachments/up.txt', 'command', 'd/', 'd/tool'],
      ...['inner/', 'inner/nested', 'inner/x'],
    ]);
  });
});

test('a file that a command and another edict write in turn goes back through each of its versions', async () => {
  const court = await courtIn('sandbox', { files: { a: '0' } });
  const { id, end } = await paused(court, 'printf 1 > a', 'printf 3 > a');
  const other = await court.perform(write('a', '2'));
  await end();
  const seen = [];
  for (const edict of [id, other.id, id]) {
    await court.undo(edict, ALL);
    seen.push(court.read('a'));
  }
  expect(seen).toEqual(['2', '1', '0']);
});

test("a file tool's change is undone as far as a command's, and a file that a command may have made is not the edict's to delete", async () => {
  const court = await courtIn('sandbox', { files: { a: '0' } });
  const { id, asked } = await court.perform(
    run('printf 1 > a; touch b'),
    write('a', '2'),
    call('delete_file', { path: 'b' }),
  );
  expect(asked.map(({ tool }) => tool)).toEqual(['run_command', 'delete_file']);
  await court.undo(id, { paths: ['a'] });
  expect(court.read('a')).toBe('1');
  await court.undo(id, ALL);
  expect([court.read('a'), court.read('b')]).toEqual(['0', undefined]);
});

test('the insides of node_modules are undone and redone', async () => {
  const court = await courtIn('sandbox', { files: { 'node_modules/p/i.js': '1', 'node_modules/q/patched.js': 'q' } });
  const before = treeOf(court.workspace);
  const { id } = await court.perform(
    run('cd node_modules; echo 2 > p/i.js; rm -r q; mkdir .bin; ln -s ../p/i.js .bin/p'),
  );
  const after = treeOf(court.workspace);
  expect((await court.undo(id)).skipped).toMatchObject([{ path: 'node_modules/', reason: WHOSE }]);
  expect((await court.undo(id, { paths: ['node_modules'] })).skipped).toEqual([]);
  expect(treeOf(court.workspace)).toEqual(before);
  await court.redo(id);
  expect(treeOf(court.workspace)).toEqual(after);
});

test('files that a build has hard-linked to each other are all undone', async () => {
  const court = await courtIn('sandbox', { files: { a: 'a', b: 'b', c: 'c' } });
  const before = treeOf(court.workspace);
  const { id } = await court.perform(run('echo built > a; ln -f a b; ln -f a c'));
  expect([(await court.undo(id, ALL)).skipped, treeOf(court.workspace)]).toEqual([[], before]);
});

test('no copy of a file of keys is in clear, during a command or after it, and undo puts the keys back', async () => {
  const court = await courtIn('unconfined', { files: { '.env': 'KEY=hunter22', 'live.txt': 'KEY=linked-secret' } });
  symlinkSync('live.txt', join(court.workspace, '.env.local'));
  const inClear = () => ['hunter22', 'linked-secret'].flatMap((key) => filesHolding(court.home, key));
  const { id, end } = await paused(court, 'rm .env');
  expect(inClear()).toEqual([]);
  await end();
  expect(inClear()).toEqual([]);
  await court.undo(id, ALL);
  expect(court.read('.env')).toBe('KEY=hunter22');
});

test('a large pack is not in clear in the mirror, and comes back even if it was overwritten in place', async () => {
  const pack = '.git/objects/pack/pack-1.pack';
  const court = await courtIn('unconfined', { files: { [pack]: 'committed-key '.repeat(200_000) } });
  const before = treeOf(court.workspace);
  const { id, end } = await paused(court, `echo spoilt > ${pack}`);
  expect(filesHolding(court.home, 'committed-key')).toEqual([]);
  await end();
  expect(filesHolding(court.home, 'committed-key')).toEqual([]);
  await court.undo(id, ALL);
  expect(treeOf(court.workspace)).toEqual(before);
});

test('only the room on the disk bounds what is copied, and a command runs beyond it only once the user is warned', async () => {
  const sized = (gigabytes: number) => ({ isFile: () => true, size: gigabytes * 2 ** 30 }) as never;
  const found = new Map([30, 20, 60].map((size) => [`${size}`, sized(size)]));
  expect(beyondRoom(found, 100 * 2 ** 30)).toEqual(['60']);

  const court = await courtIn('sandbox', { files: { 'disk.img': '' } });
  const id = await court.begin([run('touch a'), run('touch b')]);
  await court.approvals();
  const { bavail, bsize } = statfsSync(court.home);
  truncateSync(join(court.workspace, 'disk.img'), 2 * bavail * bsize);
  const { asked, outputs } = await court.finish(id);
  expect(outputs[0]).toContain('no room to copy disk.img');
  expect(asked.map(({ preview }) => preview.warning)).toEqual([undefined, expect.stringContaining('disk.img')]);
  expect([await listed(court, id), statSync(join(court.workspace, 'disk.img')).nlink]).toEqual([['b'], 1]);
});

test('no rule lets a command write without a draft', async () => {
  const court = await courtIn('sandbox');
  await court.begin([[run('npm test'), run('npm view', { readOnly: true, network: true })]]);
  const waiting = (await court.approvals(2)).toSorted((a, b) => a.call.localeCompare(b.call));
  expect(await Promise.all(waiting.map(({ id }) => court.get(`/api/approvals/${id}/rules`)))).toMatchObject([
    { grants: [], obstacle: 'no_draft' },
    { grants: { length: 2 } },
  ]);
});

test('what a cancelled command had changed can be undone', async () => {
  const court = await courtIn('sandbox', { files: { a: 'a' } });
  const { id } = await paused(court, 'printf b > a');
  await court.post(`/api/edicts/${id}/cancel`);
  await court.undo(id, ALL);
  expect(court.read('a')).toBe('a');
});

test("after a crash a command's changes are listed, and neither another edict's nor the user's later ones", async () => {
  const court = await courtIn('sandbox', { server: 'process', files: { 'a.txt': 'a', 'b.txt': 'b' } });
  const id = await court.begin([run('printf changed > a.txt; sleep 600')]);
  await court.decide('approve');
  await waitFor(() => court.read('a.txt') === 'changed');
  await court.perform(write('theirs', 't'));
  await court.stop('SIGKILL');
  // Longer than the half second within which a change may still be the command's.
  await sleep(700);
  court.write('b.txt', 'mine');
  await court.start();
  expect((await court.finish(id)).outcomes).toEqual(['unknown']);
  expect((await court.undo(id, ALL)).restored).toEqual(['a.txt']);
  expect([court.read('a.txt'), court.read('b.txt'), existsSync(join(court.home, 'mirrors'))]).toEqual([
    'a',
    'mine',
    false,
  ]);
});

test('undo still works after the mirrors were deleted to free space', async () => {
  const court = await courtIn('sandbox', { files: { 'a.txt': 'a' } });
  await court.perform(run('true'));
  rmSync(join(court.home, 'mirrors'), { recursive: true });
  const { id } = await court.perform(run('rm a.txt'));
  await court.undo(id, ALL);
  expect(court.read('a.txt')).toBe('a');
});
