import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Ledger } from '../../server/workspace/history/ledger.ts';
import { Retention } from '../../server/workspace/history/retention.ts';
import { delegate, testCourt, turns } from '../support/court.ts';
import { toolCourt } from '../tools/support.ts';
import { call, commitAll, courtIn, fakeHome, filesHolding, run, treeOf, waitFor, write } from './support.ts';

const DAY_MS = 24 * 3600_000;
const GBK_NAME = Buffer.from([0xb1, 0xa8, 0xb8, 0xe6, 0x2e, 0x74, 0x78, 0x74]);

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
  expect(await court.undo(id)).toMatchObject({ restored: [], skipped: [] });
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
  const { files } = await court.get(`/api/edicts/${id}/memorial`);
  expect(files.filter(({ path }) => path === 'c.txt').map(({ undone }) => undone)).toEqual([undefined, true]);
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

describe.each(['draft', 'sandbox'] as const)('in a %s', (mode) => {
  /** Without a draft, the user must say that the changes were the edict's. */
  const ALL = { unattributed: true };

  async function untidyCourt() {
    const files = {
      'a.txt': 'aaa',
      'b.txt': 'bbb',
      'data/raw.bin': Buffer.from([0, 1, 2]),
      'env/pyvenv.cfg': '',
      'env/mine.py': 'mine',
      'proj/src/x.js': 'x',
    };
    const court = await courtIn(mode, { files });
    const at = (path: string) => join(court.workspace, path);
    commitAll(at('proj'));
    mkdirSync(at('empty/inner'), { recursive: true, mode: 0o750 });
    symlinkSync('a.txt', at('link'));
    writeFileSync(Buffer.concat([Buffer.from(at('data/')), GBK_NAME]), 'gbk');
    chmodSync(at('b.txt'), 0o751);
    for (const path of Object.keys(files)) utimesSync(at(path), 1e9, 1e9 + 0.123);
    return court;
  }

  test.each([
    'printf new > a.txt; rm -r data link empty; echo file > data; mkdir -p out/deep/empty; echo n > out/deep/n; exit 3',
    'mkdir moved; mv data/* env/mine.py link moved/',
    'mv a.txt t; mv b.txt a.txt; mv t b.txt',
    'mv a.txt t; mkdir a.txt; mv t a.txt/a.txt',
    'chmod 600 a.txt; chmod 700 data; echo edit >> env/mine.py; ln -sfn b.txt link',
    'rm -rf proj',
    'mv proj renamed',
    'chmod 555 data; cp -a data copy; chmod 755 data; rm data/raw.bin',
  ])('undo and redo are exact for: %s', async (command) => {
    const court = await untidyCourt();
    const before = treeOf(court.workspace);
    const { id } = await court.perform(run(command));
    const after = treeOf(court.workspace);
    expect(after).not.toEqual(before);
    for (let round = 0; round < 2; round += 1) {
      expect((await court.undo(id, ALL)).skipped).toEqual([]);
      expect(treeOf(court.workspace)).toEqual(before);
      expect((await court.redo(id)).skipped).toEqual([]);
      expect(treeOf(court.workspace)).toEqual(after);
    }
    await court.undo(id, ALL);
  });

  test('a large file is moved back as the same file, and one that was overwritten is restored', async () => {
    const court = await courtIn(mode, {
      files: { 'film.mp4': Buffer.alloc(60 * 2 ** 20, 1), 'db.bin': Buffer.alloc(60 * 2 ** 20, 2) },
    });
    const [before, { ino }] = [treeOf(court.workspace), statSync(join(court.workspace, 'film.mp4'))];
    const { id } = await court.perform(run('mkdir videos && mv film.mp4 videos/; echo small > db.bin'));
    expect(await court.undo(id, ALL)).toMatchObject({
      moved: [{ from: 'videos/film.mp4', to: 'film.mp4' }],
      skipped: [],
    });
    expect([treeOf(court.workspace), statSync(join(court.workspace, 'film.mp4')).ino]).toEqual([before, ino]);
  });

  test('thirty moves are undone as thirty moves, and one alone by either of its names', async () => {
    const court = await courtIn(mode, {
      files: Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`${n}.txt`, `${n % 7}`])),
    });
    const before = treeOf(court.workspace);
    const { id } = await court.perform(run('mkdir a; mv *.txt a/'), run('mv a b'));
    expect((await court.undo(id, { paths: ['b/3.txt'] })).moved).toEqual([{ from: 'b/3.txt', to: '3.txt' }]);
    expect(await court.undo(id, ALL)).toMatchObject({ restored: { length: 29 }, moved: { length: 29 } });
    expect(treeOf(court.workspace)).toEqual(before);
  });

  test('a moved file stays where it is if its old place is taken', async () => {
    const court = await courtIn(mode, { files: { a: 'only copy' } });
    const { id } = await court.perform(run('mv a b'));
    court.write('a', 'newer');
    expect((await court.undo(id, ALL)).skipped.map(({ path }) => path).sort()).toEqual(['a', 'b']);
    expect([court.read('a'), court.read('b')]).toEqual(['newer', 'only copy']);
  });

  test('a commit is undone with its files, but not once the user has built on it', async () => {
    fakeHome();
    const court = await courtIn(mode, { files: { a: 'a' } });
    commitAll(court.workspace);
    const state = () => court.git('log', '--format=%s') + court.git('status', '--porcelain');
    const { id } = await court.perform(run('echo b > a; git commit -qam Second'));
    expect(state()).toBe('Second\nFirst\n');
    await court.undo(id, ALL);
    expect([state(), court.read('a')]).toEqual(['First\n', 'a']);
    await court.redo(id);
    court.git('commit', '-q', '--allow-empty', '-m', 'Mine');
    expect((await court.undo(id, ALL)).skipped).toMatchObject([
      { path: '.git/', reason: expect.stringContaining('changed since') },
    ]);
    expect([state(), court.git('fsck')]).toEqual(['Mine\nSecond\nFirst\n M a\n', '']);
  });

  test("another edict's write during a command is not undone with the command, and undo waits its turn", async () => {
    const court = await courtIn(mode, { settings: { commands: { ask: 'always' } } });
    const gate = court.gate();
    const id = await court.begin([run(`touch ours; ${gate.pause}`)]);
    await court.decide('approve');
    await waitFor(gate.reached);
    await court.perform(write('theirs', 'kept'));
    expect((await court.request('POST', `/api/edicts/${id}/undo`)).status).toBe(409);
    gate.open();
    await court.settled(id);
    expect([(await court.undo(id, ALL)).restored, court.read('theirs')]).toEqual([['ours'], 'kept']);
  });

  test('erasing an edict leaves no copy of its files', async () => {
    const court = await courtIn(mode, { files: { 'old.txt': 'private' } });
    const { id } = await court.perform(run('true'), run('cp old.txt a.txt; rm old.txt; echo more >> a.txt'));
    expect(filesHolding(court.home, 'private')).not.toEqual([]);
    await court.fetch(`/api/edicts/${id}`, { method: 'DELETE' });
    await expect.poll(() => filesHolding(court.home, 'private')).toEqual([]);
  });
});

test('a command that takes the workspace past 50,000 files is undone', { timeout: 300_000 }, async () => {
  const court = await courtIn('draft', { files: { a: 'a' } });
  for (let folder = 0; folder < 50; folder += 1) {
    mkdirSync(join(court.workspace, `d${folder}`));
    for (let file = 0; file < 1000; file += 1) writeFileSync(join(court.workspace, `d${folder}/${file}`), '');
  }
  const { id } = await court.perform(run('echo b > a; mkdir more; touch more/{1..100}'));
  expect(await court.undo(id)).toMatchObject({ restored: { length: 101 }, skipped: [] });
  expect([court.read('a'), existsSync(join(court.workspace, 'more'))]).toEqual(['a', false]);
});

test('the conversation and the officials, old and new, are told of an undo', async () => {
  const court = await testCourt({
    script: turns({
      chancellor: [delegate('works', 'Write'), 'Written.', delegate('war', 'Check'), 'Checked.'],
      works: [write('plan.md', 'x'), 'Done'],
      war: ['Done'],
    }),
  });
  const { id } = await court.run('Write a plan', { tier: 'simple' });
  await court.post(`/api/edicts/${id}/undo`);
  expect((await court.get(`/api/edicts/${id}/memorial`)).conversation.at(-1)).toMatchObject({
    kind: 'notice',
    text: 'You undid the change to `plan.md`.',
  });
  await court.post(`/api/edicts/${id}/follow-up`, { text: 'Check it' });
  await court.settled(id);
  const told = court.model.requests.filter(({ transcript }) =>
    transcript.includes("undid this edict's changes to: plan.md"),
  );
  expect(told.map(({ official }) => official)).toEqual(['chancellor', 'war', 'chancellor']);
});

test('redo also brings back the memories that undo removed', async () => {
  const court = await courtIn('draft');
  const { id } = await court.perform(call('save_memory', { text: 'The user lives in Suzhou', category: 'personal' }));
  const texts = async () => (await court.get('/api/memories')).map(({ text }) => text);
  await court.undo(id);
  await expect.poll(texts).toEqual([]);
  await court.redo(id);
  await expect.poll(texts).toEqual(['The user lives in Suzhou']);
});

test("trying again from one part's step leaves a part that finished beside it alone", async () => {
  let mended = false;
  const court = await testCourt({
    script: turns({
      chancellor: [[delegate('war', 'Draft'), delegate('revenue', 'Count')], 'All done.'],
      war: [
        () =>
          waitFor(() => court.model.requests.some(({ official }) => official === 'revenue')).then(() =>
            write('war.md', 'drafted'),
          ),
        'Drafted.',
      ],
      revenue: [() => (mended ? 'Counted.' : { error: { status: 400, message: 'No.' } })],
    }),
  });
  const { id } = await court.run('Draft and count', { tier: 'simple' });
  court.write('war.md', 'edited');
  mended = true;
  const step = (await court.events(id, 'model_started')).find(({ source }) => source === 'revenue');
  const asked = court.model.requests.length;
  const fork = await court.post(`/api/edicts/${id}/fork`, { eventId: step.id });
  expect([(await court.settled(fork.id)).status, court.read('war.md')]).toEqual(['completed', 'edited']);
  expect(court.model.requests.slice(asked)).toMatchObject([
    { official: 'revenue' },
    { official: 'chancellor', results: ['Drafted.', 'Counted.'] },
  ]);
});

test('kept versions have a size, stay by default, and lapse no sooner than three days after the user is told', async () => {
  const court = await courtIn('draft', { files: { a: 'x'.repeat(1000) } });
  const { id } = await court.perform(run('rm a'));
  const retention = new Retention(court.court, new Ledger(court.court));
  const after = (days: number) => retention.sweep(Date.now() + days * DAY_MS).then(() => retention.describe());
  expect(await after(1000)).toEqual({ bytes: 1000, edicts: 1, lapsing: [] });
  await court.send('PATCH', '/api/settings/workspace', { keepDays: 7 });
  expect(await court.get('/api/kept-versions')).toEqual({ bytes: 1000, edicts: 1, lapsing: [] });
  expect(await after(100)).toMatchObject({ bytes: 1000, lapsing: [{ id }] });
  expect((await court.get(`/api/edicts/${id}/memorial`)).conversation.at(-1).text).toContain('can no longer be undone');
  expect(await after(102.9)).toMatchObject({ bytes: 1000 });
  expect(await after(103.1)).toEqual({ bytes: 0, edicts: 0, lapsing: [] });
  expect((await court.undo(id)).skipped).toMatchObject([{ path: 'a' }]);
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
