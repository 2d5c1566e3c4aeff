import { mkdirSync, readdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call, commitAll, courtIn, fakeHome, gitIn, run, treeOf, waitFor, write } from './support.ts';

const concerned = ({ preview }) =>
  preview.files.filter(({ concern }) => concern).map(({ path, concern }) => `${concern} ${path}`);

test('a confined command runs unasked, compound or not, and the official hears what it changed', async () => {
  const court = await courtIn('draft', { files: { 'a.txt': 'a\n', 'b.txt': 'b' } });
  const { asked, outputs } = await court.perform(
    run('cat a.txt | tr a A > c.txt && echo more >> a.txt; mkdir d; mv b.txt d/'),
    run('cat c.txt a.txt d/*'),
  );
  expect(asked).toEqual([]);
  expect(outputs).toEqual([
    '(no output)\n[Files: a.txt (changed), c.txt (new), b.txt -> d/b.txt (moved)]',
    'A\na\nmore\nb',
  ]);
});

test.each([
  ['moving', 'mkdir -p x/y && mv notes.txt docs x/y/'],
  ['renaming in a ring', 'mv docs/2.md docs/3.md && mv docs/1.md docs/2.md'],
  ['a file that becomes its own folder', 'mv notes.txt t && mkdir notes.txt && mv t notes.txt/inner'],
  ['its own files', 'rm own.txt'],
  [
    'build output',
    'rm -r node_modules dist env/lib && mkdir -p node_modules/p/.github/workflows && touch node_modules/p/.github/workflows/a.yml node_modules/p/.npmrc',
  ],
  ['staging', 'echo more >> notes.txt && git add -A && git status && git diff --cached'],
])('nothing waits for %s', async (_, command) => {
  const files = { 'notes.txt': 'n', 'docs/1.md': '1', 'docs/2.md': '2', '.gitignore': 'dist\nnode_modules\nenv\n' };
  const court = await courtIn('draft', {
    files: { ...files, 'dist/a.js': 'a', 'node_modules/q/i.js': 'i', 'env/pyvenv.cfg': '', 'env/lib/x.py': 'x' },
  });
  commitAll(court.workspace);
  const { asked, outcomes } = await court.perform(run('echo own > own.txt'), run(command));
  expect([asked, outcomes]).toEqual([[], ['ok', 'ok']]);
});

test.each([
  ['rm notes.txt', ['deletes notes.txt']],
  ['rm -r docs && mkdir docs && echo new > docs/1.md', ['deletes docs/2.md']],
  ['mv docs/1.md notes.txt', ['deletes notes.txt']],
  ['mv notes.txt node_modules/', ['deletes notes.txt']],
  ['rm -r build env/mine.py', ['deletes build/plan.txt', 'deletes env/mine.py']],
  [
    'touch docs/CACHEDIR.TAG; echo build >> .gitignore; rm docs/1.md build/*',
    ['deletes build/plan.txt', 'deletes docs/1.md'],
  ],
  ['echo TOKEN=new-token-value > .env', ['keys .env']],
  ['mkdir -p .github/workflows && echo on > .github/workflows/a.yml', ['programs .github/workflows/a.yml']],
  ['ln -s docs .vscode', ['programs .vscode']],
  ['echo x > .git/hooks/pre-commit', ['programs .git/hooks/pre-commit']],
  ['git remote add origin https://example.com/a.git', ['programs .git/config']],
  ['git tag v1', ['history .git/refs/tags/v1']],
])('%s waits, and does nothing if rejected', async (command, expected) => {
  const files = {
    'notes.txt': 'n',
    'docs/1.md': '1',
    'docs/2.md': '2',
    'build/plan.txt': 'p',
    'node_modules/a': 'a',
    'env/pyvenv.cfg': '',
    'env/mine.py': 'm',
  };
  const court = await courtIn('draft', { files });
  commitAll(court.workspace);
  const before = treeOf(court.workspace);
  const id = await court.begin([run(`echo side > side.txt; ${command}`)]);
  const approval = await court.decide('reject', { reason: 'not now' });
  expect(concerned(approval)).toEqual(expected);
  expect(approval.preview.files).toContainEqual(expect.objectContaining({ path: 'side.txt', kind: 'created' }));
  await court.settled(id);
  expect(court.model.requests.at(-1).results[0]).toMatch(/None of this was applied.*: not now/);
  expect(treeOf(court.workspace)).toEqual(before);
  await expect.poll(() => readdirSync(join(court.home, 'memorials', id, 'drafts'))).toEqual([]);
});

test("a file of the user's stays theirs however often the edict moves and edits it", async () => {
  const court = await courtIn('draft', { files: { a: 'mine' } });
  const { asked } = await court.perform(
    run('mv a b'),
    run('mv b c'),
    run('echo more >> c'),
    run('rm c'),
    write('own', 'x'),
    call('delete_file', { path: 'own' }),
  );
  expect(asked.map(concerned)).toEqual([['deletes c']]);
});

test('a waiting draft shows moves and diffs, survives a kill, and is applied without running again', async () => {
  const court = await courtIn('draft', { server: 'process', files: { 'old.txt': 'line\n', 'a.txt': 'a' } });
  const id = await court.begin([run('rm old.txt; mv a.txt b.txt; echo $RANDOM$RANDOM | tee stamp')]);
  const [approval] = await court.approvals();
  expect(approval.preview.files).toMatchObject([
    { path: 'old.txt', kind: 'deleted', diff: expect.stringContaining('-line') },
    { path: 'b.txt', kind: 'moved', from: 'a.txt' },
    { path: 'stamp', kind: 'created' },
  ]);
  const edited = await court.request('POST', `/api/approvals/${approval.id}`, {
    decision: 'approve',
    args: { command: 'true' },
  });
  expect(edited.status).toBe(400);
  await court.restart('SIGKILL');
  expect(court.read('old.txt')).toBe('line\n');
  const { asked, outputs } = await court.finish(id);
  expect(asked.map((again) => again.id)).toEqual([approval.id]);
  expect([court.read('old.txt'), court.read('b.txt'), court.read('stamp')]).toEqual([
    undefined,
    'a',
    `${outputs[0].split('\n')[0]}\n`,
  ]);
  expect(await court.events(id, 'tool_started')).toHaveLength(1);
});

test('a kill in the middle of applying is finished at the next start, even for a paused edict', async () => {
  const names = Array.from({ length: 1500 }, (_, n) => `in/${n}.txt`);
  const court = await courtIn('draft', {
    server: 'process',
    files: Object.fromEntries(names.map((name) => [name, name])),
  });
  const before = treeOf(court.workspace);
  const id = await court.begin([run('for f in in/*; do echo more >> $f; done; mkdir marker')]);
  await waitFor(() => court.read('in/0.txt') !== 'in/0.txt');
  await court.post(`/api/edicts/${id}/pause`);
  await court.stop('SIGKILL');
  const changed = () => names.filter((name) => court.read(name) === `${name}more\n`).length;
  expect(changed()).toBeLessThan(names.length);
  await court.start();
  await expect.poll(changed).toBe(names.length);
  await court.post(`/api/edicts/${id}/resume`);
  expect((await court.finish(id)).outcomes).toEqual(['ok']);
  expect(await court.events(id, 'file_changed')).toHaveLength(names.length);
  await court.undo(id);
  expect(treeOf(court.workspace)).toEqual(before);
});

test("what the user saves while a command runs is not the command's, and where both write, both versions stay", async () => {
  const court = await courtIn('draft', { files: { 'both.md': 'old', 'mine.md': 'old', 'dir/gone.md': 'old' } });
  const gate = court.gate();
  const id = await court.begin([run(`echo theirs > both.md; echo new > made.md; rm -r dir; ${gate.pause}`)]);
  await waitFor(gate.reached);
  for (const path of ['both.md', 'mine.md', 'dir/gone.md', 'dir/fresh.md']) court.write(path, 'saved');
  court.write('film.mp4', Buffer.alloc(60 * 2 ** 20, 1));
  gate.open();
  const { asked, outputs } = await court.finish(id);
  const aside = readdirSync(court.workspace).find((name) => name.startsWith('both.conflict-'));
  expect([asked, court.read(aside)]).toEqual([[], 'theirs\n']);
  expect(outputs[0]).toContain(
    `both.md (someone else changed it meanwhile and their version stays; yours is ${aside})`,
  );
  expect(JSON.stringify((await court.get(`/api/edicts/${id}/memorial`)).conversation)).toContain(
    `This edict's version is ${aside}`,
  );
  expect((await court.undo(id)).restored.sort()).toEqual([aside, 'made.md']);
  expect(['both.md', 'mine.md', 'dir/gone.md', 'dir/fresh.md'].map((path) => court.read(path))).toEqual(
    Array(4).fill('saved'),
  );
  expect(statSync(join(court.workspace, 'film.mp4')).size).toBe(60 * 2 ** 20);
});

test("one edict's command is never credited with another's, and both hear of a file that both wrote", async () => {
  const court = await courtIn('draft', { files: { shared: 'old' } });
  const [idle, rival] = [court.gate(), court.gate()];
  const [a, c] = [
    await court.begin([run(`touch a; ${idle.pause}`)]),
    await court.begin([run(`echo c > shared; ${rival.pause}`)]),
  ];
  await waitFor(() => idle.reached() && rival.reached());
  const b = await court.perform(run('echo b > b; echo b > shared'));
  await court.post(`/api/edicts/${a}/cancel`);
  expect((await court.undo(a)).restored).toEqual([]);
  rival.open();
  await court.settled(c);
  expect([court.read('a'), court.read('b'), court.read('shared')]).toEqual([undefined, 'b\n', 'b\n']);
  expect((await court.get(`/api/edicts/${b.id}/memorial`)).conversation.at(-1).text).toContain(
    'Another edict changed shared',
  );
  expect((await court.undo(b.id)).restored).toEqual(['b', 'shared']);
});

test.each([
  ['a command deleting', run('rm plan.md'), { 'plan.md': 'old' }, undefined],
  ['delete_file', call('delete_file', { path: 'plan.md' }), { 'plan.md': 'old' }, undefined],
  ['write_file creating', write('.vscode/plan.md', 'theirs'), {}, 'theirs'],
])('new work in a file for which %s waits is asked about afresh', async (_, step, files, after) => {
  const court = await courtIn('draft', { files });
  const path = (step.args as { path?: string }).path ?? 'plan.md';
  const id = await court.begin([step]);
  const [first] = await court.approvals();
  court.write(path, 'new work');
  await court.post(`/api/approvals/${first.id}`, { decision: 'approve' });
  const [second] = await court.approvals();
  expect([second.id === first.id, court.read(path)]).toEqual([false, 'new work']);
  expect([second.reason, JSON.stringify(second.preview)]).toEqual([
    expect.stringContaining('asked again'),
    expect.stringContaining('-new work'),
  ]);
  await court.finish(id);
  expect(court.read(path)).toBe(after);
  await court.undo(id);
  expect(court.read(path)).toBe('new work');
});

test('a commit that waits is not disturbed by git status, and is dropped whole if the user commits first', async () => {
  fakeHome();
  const court = await courtIn('draft', { files: { a: 'a', b: 'b' } });
  commitAll(court.workspace);
  const first = await court.begin([run('echo 1 >> a; git commit -qam One')]);
  await court.approvals();
  court.write('b', 'b');
  court.git('status');
  expect(await court.finish(first)).toMatchObject({ asked: { length: 1 }, outcomes: ['ok'] });
  const second = await court.begin([run('echo 2 >> a; git commit -qam Two')]);
  await court.approvals();
  court.git('commit', '-q', '--allow-empty', '-m', 'Mine');
  expect((await court.finish(second)).outputs[0]).toContain('someone else changed the repository');
  expect([court.git('log', '--format=%s %an'), court.git('status', '--porcelain')]).toEqual([
    'Mine Test\nOne Lin Mo\nFirst Test\n',
    '',
  ]);
});

test.each(['subfolder', 'worktree'])(
  'git mv, a commit and a new remote work in a %s, and can be undone',
  async (kind) => {
    const home = fakeHome({
      'repo/app/src/a.js': 'a',
      'repo/other/b.js': 'b',
      'repo/other/.env': 'KEY=sibling-secret',
    });
    const repo = join(home, 'repo');
    commitAll(repo);
    if (kind === 'worktree') gitIn(repo, 'worktree', 'add', '-q', '../tree');
    const workspace = join(home, kind === 'worktree' ? 'tree' : 'repo/app');
    const court = await courtIn('draft');
    const moved = kind === 'worktree' ? 'git -C app mv src lib' : 'git mv src lib';
    const steps = [
      run(`${moved} && git status --short`),
      run('git commit -qam Moved && git remote add origin https://example.com/a.git'),
    ];
    const { id, asked, outcomes } = await court.finish(await court.begin(steps, { workspace }));
    expect([outcomes, asked.length]).toEqual([['ok', 'ok'], 1]);
    expect(gitIn(workspace, 'show', '--name-status', '--format=%an').trim()).toBe(
      'Lin Mo\n\nR100\tapp/src/a.js\tapp/lib/a.js',
    );
    expect([gitIn(workspace, 'status', '--porcelain'), gitIn(workspace, 'remote')]).toEqual(['', 'origin\n']);
    expect((await court.undo(id)).skipped).toEqual([]);
    expect([
      gitIn(workspace, 'log', '--format=%s'),
      gitIn(workspace, 'status', '--porcelain'),
      gitIn(workspace, 'remote'),
    ]).toEqual(['First\n', '', '']);
  },
);

test("the constitution's rules about paths and file tools hold for what a command does", async () => {
  const court = await courtIn('draft', { files: { 'contracts/a.txt': 'a' } });
  const rules = [
    {
      id: 'sealed',
      when: { path: 'contracts', tool: ['write_file', 'edit_file'] },
      action: 'block',
      message: 'Signed.',
    },
    { id: 'notes', when: { path: '*.md' }, action: 'approve' },
  ];
  await court.send('PUT', '/api/constitution', { text: JSON.stringify({ rules }) });
  const { asked, outputs } = await court.perform(
    run('cat contracts/*'),
    run('touch x; sed -i s/a/b/ contracts/*'),
    run('touch n.md'),
  );
  expect(outputs[1]).toContain('None of this was applied. Blocked by the rule "sealed"');
  expect([court.read('contracts/a.txt'), court.read('x'), court.read('n.md')]).toEqual(['a', undefined, '']);
  expect(asked.map(({ reason }) => reason)).toEqual([expect.stringContaining('Rule notes')]);
});

test('with commands.ask set to always, each command is asked for, and its effects still are', async () => {
  const court = await courtIn('draft', { files: { a: 'a' } });
  await court.send('PATCH', '/api/settings/workspace', { ask: 'always' });
  const { asked } = await court.perform(run('ls', { readOnly: true }), run('rm a'));
  expect(asked.map(({ args, preview }) => [args.command, preview.files?.length])).toEqual([
    ['ls', undefined],
    ['rm a', undefined],
    ['rm a', 1],
  ]);
});

test('a workspace that is renamed in mid-edict gives a clear failure, and is not made again', async () => {
  const court = await courtIn('draft');
  mkdirSync(join(court.workspace, 'project'));
  const rename = () => {
    renameSync(join(court.workspace, 'project'), join(court.workspace, 'renamed'));
    return [write('a/b.txt', 'x'), run('touch y')];
  };
  const { outputs } = await court.finish(await court.begin([rename], { workspace: 'project' }));
  expect(outputs).toEqual(Array(2).fill(expect.stringContaining('is no longer there')));
  expect(readdirSync(court.workspace)).toEqual(['renamed']);
});

test('without a draft, commands ask first unless they only read, and then they cannot write', async () => {
  const court = await courtIn('sandbox', { files: { a: 'a' } });
  const { asked, outputs } = await court.perform(
    run('cat a', { readOnly: true }),
    run('rm a', { readOnly: true }),
    run('touch b'),
  );
  expect(asked.map(({ args, reason }) => [args.command, reason])).toEqual([
    ['touch b', expect.stringContaining('older than 0.11')],
  ]);
  expect(outputs).toEqual([
    'a',
    expect.stringContaining('readOnly command change nothing'),
    expect.stringMatching(/^\(no output\)\n\[Files: b \(new\)\]\n.*The user may have changed/),
  ]);
  expect((await court.cli('doctor', '--offline')).stdout).toMatch(/Sandbox.*no drafts.*older than 0\.11/);
});
