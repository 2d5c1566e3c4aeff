import { hash, randomBytes } from 'node:crypto';
import {
  appendFileSync,
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { inflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { Application } from '../../server/workspace/history/apply.ts';
import { inOpenFolder } from '../../server/workspace/history/placing.ts';
import { Store } from '../../server/workspace/history/store.ts';
import { commitAll, courtIn, fakeHome, gitIn, run, scratchFolder, treeOf, waitFor } from './support.ts';

const dotenv = (version: string) => `PORT=3000\nAPI_KEY=madeup-${version}-0123456789\n`;
const LOCKED = expect.stringContaining("another machine's versions.key");
const OPENED = { open: ['.git', '.env'] };

/** The kept files that are packs, or that show a key as they are or inflated. */
function leaksOf({ home }) {
  const inflated = (bytes: Buffer) =>
    bytes[0] === 0x78 && bytes[1] === 1 && bytes.length < 500 ? inflateSync(bytes) : bytes;
  return readdirSync(join(home, 'memorials'), { recursive: true, encoding: 'utf8' }).filter((name) => {
    const file = join(home, 'memorials', name);
    if (!statSync(file).isFile()) return false;
    const bytes = readFileSync(file);
    return /^PACK|madeup/.test(`${bytes}`) || (!name.endsWith('.sealed') && inflated(bytes).includes('madeup'));
  });
}

/** A restored backup has all that the data folder had but this. Returns what brings the key over. */
function loseKey({ home }) {
  const file = join(home, 'versions.key');
  const key = readFileSync(file);
  rmSync(file);
  return () => appendFileSync(file, key);
}

async function repository(mode = 'draft', folder = '.') {
  fakeHome();
  const court = await courtIn(mode, { files: { [`${folder}/.env`]: dotenv('old'), [`${folder}/a`]: 'one\n' } });
  commitAll(join(court.workspace, folder));
  return court;
}

test('a commit of keys waits encrypted, and is undone and redone without the key', async () => {
  const court = await repository();
  court.write('.env', dotenv('new'));
  court.write('.git/COMMIT_EDITMSG', `First\n+${dotenv('old')}`);
  const id = await court.begin([run('git commit -qam Rotate', OPENED)]);
  await court.post(`/api/approvals/${(await court.approvals())[0].id}`, { decision: 'approve' });
  await waitFor(async () => (await court.get('/api/approvals'))[0]?.preview.files);
  expect(leaksOf(court)).toEqual([]);
  await court.finish(id);
  expect([court.git('show', 'HEAD:.env'), leaksOf(court)]).toEqual([dotenv('new'), []]);

  loseKey(court);
  expect(await court.undo(id)).toMatchObject({ restored: ['.git'], skipped: [] });
  expect(court.git('log', '--format=%s')).toBe('First\n');
  expect((await court.redo(id)).skipped).toEqual([]);
  expect([court.git('log', '--format=%s'), court.git('fsck', '--strict')]).toEqual(['Rotate\nFirst\n', '']);
});

test('a waiting commit whose key is gone is not applied at all', async () => {
  const court = await repository();
  const before = treeOf(court.workspace);
  const id = await court.begin([run('echo two > a; git commit -qam Two')]);
  await court.approvals();
  loseKey(court);
  expect([(await court.finish(id)).outputs, treeOf(court.workspace)]).toEqual([[LOCKED], before]);
});

test.each([
  ['draft', 'git gc -q', '.', '.git'],
  ['draft', 'rm -rf inner', 'inner', 'inner/.git'],
  ['unconfined', 'rm -rf inner', 'inner', 'inner/.git'],
])(
  'in %s mode, what `%s` removes is encrypted, and comes back whole or not at all',
  async (mode, command, folder, git) => {
    const court = await repository(mode, folder);
    const top = join(court.workspace, folder);
    // A pack of several pieces, and a loose object.
    writeFileSync(join(top, 'noise'), randomBytes(2.5 * 2 ** 20));
    for (const step of ['add noise', 'commit -qm Noise', 'gc -q']) gitIn(top, ...step.split(' '));
    court.write(`${folder}/.env`, dotenv('new'));
    gitIn(top, 'commit', '-qam', 'Rotate');
    const stateOf = () => existsSync(join(top, '.git')) && treeOf(join(top, '.git'));
    const before = stateOf();
    const { id } = await court.perform(run(command, { open: [git] }));
    const after = stateOf();
    expect([after, leaksOf(court)]).toEqual([expect.not.objectContaining(before), []]);

    const bringKey = loseKey(court);
    const undo = () => court.undo(id, { unattributed: true });
    expect((await undo()).skipped).toContainEqual(expect.objectContaining({ path: `${git}/`, reason: LOCKED }));
    expect(stateOf()).toEqual(after);
    bringKey();
    expect((await undo()).skipped).toEqual([]);
    expect([stateOf(), court.read(`${folder}/.env`)]).toEqual([expect.objectContaining(before), dotenv('new')]);
    expect([gitIn(top, 'fsck', '--strict'), leaksOf(court)]).toEqual(['', []]);
  },
);

test('a bare repository is encrypted too, and is not half undone', async () => {
  const court = await repository();
  court.git('clone', '-q', '--bare', '--no-hardlinks', '.', 'store');
  const { id } = await court.perform(run('git -C store gc -q', { open: ['store', '.git'] }));
  const packed = treeOf(join(court.workspace, 'store'));
  expect(leaksOf(court)).toEqual([]);
  loseKey(court);
  expect((await court.undo(id)).skipped[0].reason).toEqual(LOCKED);
  expect(treeOf(join(court.workspace, 'store'))).toMatchObject(packed);
  expect(gitIn(join(court.workspace, 'store'), 'fsck')).toBe('');
});

test('a repository that cannot get a new pack keeps its old objects and refs', async () => {
  const root = scratchFolder({ '.git/objects/pack/old.pack': 'old', '.git/HEAD': 'one' });
  const kept = new Store(scratchFolder(), () => Buffer.alloc(32));
  await kept.write(hash('sha256', 'two'), Buffer.from('two'));
  const change = (path: string, ...sides: (string | null)[]) => {
    const [before, after] = sides.map((text) => text && hash('sha256', text));
    return { path: `.git/${path}`, before, after, bulk: { path: '.git', kind: 'repository' } };
  };
  const changes = [
    change('objects/pack/old.pack', 'old', null),
    change('objects/pack/new.pack', null, 'new'),
    change('HEAD', 'one', 'two'),
  ];
  const before = treeOf(root);
  const { refused } = await new Application({ root, kept }, changes, { id: '', begun: new Set(), note() {} }).run();
  expect([refused.length, treeOf(root)]).toEqual([3, before]);
});

test('a read-only folder stays open until its last change is made', async () => {
  const root = scratchFolder();
  const modeOf = () => statSync(root).mode & 0o777;
  chmodSync(root, 0o500);
  const first = inOpenFolder(root, 'a', async () => {});
  await inOpenFolder(root, 'b', async () => {
    await first;
    expect(modeOf()).toBe(0o700);
  });
  expect(modeOf()).toBe(0o500);
});

test("a background command's draft does not stop the sweep of kept versions", async () => {
  const court = await courtIn('draft');
  const { id } = await court.perform(run('echo one > a'));
  const drafts = join(court.home, 'memorials', id, 'drafts');
  const [{ payload }] = await court.events(id, 'tool_finished');
  await court.stop();
  for (const name of ['0b7e-background', payload.call]) mkdirSync(join(drafts, name), { recursive: true });
  await court.start();
  await court.get('/api/kept-versions');
  expect(readdirSync(drafts)).toEqual(['0b7e-background']);
});

test('the copies that Git LFS keeps of keys are closed until opened, and no placeholder is committed', async () => {
  fakeHome();
  const court = await courtIn('draft', { files: { '.env': dotenv('old'), a: 'one\n', 'b.bin': 'A picture\n' } });
  for (const step of ['init -q', 'lfs install --local', 'lfs track .env *.bin', 'add -A', 'commit -qm First'])
    court.git(...step.split(' '));
  court.write('.env', dotenv('gone'));
  court.git('diff');
  court.write('.env', dotenv('new'));
  court.git('commit', '-qam', 'Rotate');
  const reading = 'find .git/lfs/objects -type f -exec cat {} + 2>&1 | tr a-z A-Z';
  const { outputs } = await court.perform(
    run(reading),
    run(reading, { readOnly: true }),
    run(reading, { open: ['.git'] }),
    run('echo two > a; echo Another > b.bin; git commit -qam Two'),
    run('echo three > a; git commit -qam Three', { open: ['.git'] }),
    run('git checkout HEAD~3 -- .env'),
  );
  expect(outputs.slice(0, 3).map((output) => output.match(/MADEUP|A PICTURE/g).length)).toEqual([1, 1, 4]);
  expect(court.git('show', '--name-only', '--format=', 'HEAD', 'HEAD~')).toBe('a\na\nb.bin\n');
  expect([outputs[5], court.read('.env')]).toEqual([
    expect.stringContaining('name that folder in open'),
    dotenv('new'),
  ]);
  expect([court.git('status', '--short'), court.git('ls-files', '-v')]).toEqual(['', expect.not.stringMatching(/^h/m)]);
  expect(court.git('lfs', 'fsck')).toContain('OK');
});

test.each(['big', '../store'])('the copies of keys are closed and sealed where lfs.storage is %s', async (storage) => {
  fakeHome();
  const court = await courtIn('draft', { files: { '.env': dotenv('old'), 'b.bin': 'A picture\n' } });
  const steps = ['init -q', `config lfs.storage ${storage}`, 'lfs install --local', 'lfs track .env *.bin'];
  for (const step of [...steps, 'add .env b.bin .gitattributes', 'commit -qm First']) court.git(...step.split(' '));
  court.write('.env', dotenv('new'));
  const objects = join('.git', storage, 'objects');
  const reading = `find ${objects} -type f -exec cat {} + 2>&1 | tr a-z A-Z`;
  const { outputs } = await court.perform(
    run(reading),
    run(reading, { open: ['.git'] }),
    run(`rm -r ${objects}`, { open: ['.git'] }),
  );
  expect(outputs.slice(0, 2).map((output) => output.match(/MADEUP|A PICTURE/g).length)).toEqual([1, 2]);
  expect([existsSync(join(court.workspace, objects)), leaksOf(court)]).toEqual([false, []]);
});

test("git-crypt's key is closed where it unlocks a file of keys", async () => {
  fakeHome();
  const court = await courtIn('draft', { files: { '.env': '\0GITCRYPT\0scrambled' } });
  commitAll(court.workspace);
  court.write('.git/git-crypt/keys/default', 'madeup');
  const reading = 'cat .git/git-crypt/keys/default';
  const { outputs } = await court.perform(run(reading), run(reading, { open: ['.git'] }));
  expect(outputs).toEqual([expect.stringContaining('Permission denied'), 'madeup']);
});
