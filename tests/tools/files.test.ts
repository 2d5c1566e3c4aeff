import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { call, toolCourt } from './support.ts';

const read = (path: string, more = {}) => call('read_file', { path, ...more });
const write = (path: string, content: string) => call('write_file', { path, content });
const edit = (path: string, old: string, text: string, more = {}) =>
  call('edit_file', { path, old, new: text, ...more });

describe('reading', () => {
  test('lists, searches and reads, passing over generated folders', async () => {
    const court = await toolCourt({
      files: {
        'notes/奏折.md': '\uFEFF# 漕运\r\n粮草告急 (a+b)\r\n',
        '.gitignore': 'out/\n',
        'out/built.txt': '粮草',
        'node_modules/x/index.js': '粮草',
      },
    });
    const { outputs, asked } = await court.perform(
      call('list_files'),
      call('search_files', { query: '粮草告急 (A+B' }),
      call('search_files', { query: '奏折' }),
      read('notes/奏折.md'),
      read('奏折.MD'),
      read('notes'),
    );
    const closed = '[2 folders were not entered, such as node_modules/, out/. Give one as path to search it.]';
    expect(outputs).toEqual([
      '.gitignore (5 B)\nnode_modules/ (not listed)\nnotes/\nnotes/奏折.md (33 B)\nout/ (not listed)',
      `notes/奏折.md:2: 粮草告急 (a+b)\n${closed}`,
      `notes/奏折.md\n${closed}`,
      '# 漕运\r\n粮草告急 (a+b)\r\n',
      '奏折.MD does not exist. Did you mean notes/奏折.md?',
      'notes is a folder, not a file.',
    ]);
    expect(asked).toEqual([]);
  });

  test('pages through a long file without losing a line', async () => {
    const text = Array.from({ length: 3000 }, (_, line) => `第 ${line} 行\n`).join('');
    const court = await toolCourt({ files: { 'long.txt': text } });
    const next = ({ results }) => read('long.txt', { offset: Number(/offset (\d+)/.exec(results[0])?.[1]) });
    const { outputs } = await court.perform(read('long.txt'), next);
    expect(outputs.join('').replace(/\[Lines .*?\]/, '')).toBe(text);
  });

  test('cuts a huge result, and read_output gives the rest', async () => {
    const text = `${'朱批'.repeat(6000)}end`;
    const court = await toolCourt({ files: { 'line.txt': text } });
    const rest = ({ results }) => call('read_output', JSON.parse(/read_output (\{.*?\})/.exec(results[0])?.[1] ?? ''));
    const { outputs } = await court.perform(read('line.txt'), rest, call('read_output', { id: '../../court' }));
    expect(Buffer.byteLength(outputs[0])).toBeLessThanOrEqual(24_000);
    expect(outputs[0]).toMatch(/朱批end$/);
    expect(text.startsWith(outputs[0].split('\n')[0] + outputs[1].split('\n')[0])).toBe(true);
    expect(outputs[1].length).toBeGreaterThan(7000);
    expect(outputs[2]).toContain('No output was cut');
  });

  test('refuses text that is not UTF-8 instead of garbling it', async () => {
    const court = await toolCourt({ files: { 'gbk.txt': Buffer.from([0xc4, 0xe3, 0xba, 0xc3, 0x61]) } });
    const { outputs } = await court.perform(read('gbk.txt'), edit('gbk.txt', 'a', 'b'));
    for (const output of outputs) expect(output).toContain('is not UTF-8 text');
  });
});

describe('confinement', () => {
  test('no path or link leads out of the workspace', async () => {
    const court = await toolCourt({ files: { 'in.txt': 'inside' } });
    const outside = join(court.root, 'workspace2');
    mkdirSync(outside);
    writeFileSync(join(outside, 'x.txt'), 'private words');
    symlinkSync(outside, join(court.workspace, 'door'));
    symlinkSync(join(outside, 'new.txt'), join(court.workspace, 'dangling'));
    symlinkSync('in.txt', join(court.workspace, 'alias'));
    const { outputs, asked } = await court.perform(
      [read('../workspace2/x.txt'), read(join(outside, 'x.txt')), read('door/x.txt'), read('C:\\court2\\x')],
      [write('door/a/b.txt', 'x'), write('dangling', 'x'), call('delete_file', { path: 'door/x.txt' })],
      [call('list_files', { path: 'door' }), call('query_table', { sql: "SELECT * FROM '../a.csv'" })],
      call('search_files', { query: 'private words' }),
      [read('alias'), read(join(court.workspace, 'in.txt'))],
    );
    for (const output of outputs.slice(0, 9)) expect(output).toContain('outside the workspace');
    expect(outputs.slice(9)).toEqual([
      expect.stringMatching(/^No matches.*\n.*alias, dangling, door/),
      'inside',
      'inside',
    ]);
    expect(asked).toEqual([]);
    expect(readdirSync(outside)).toEqual(['x.txt']);
  });

  test("the court's data is out of reach in a workspace that contains it", async () => {
    const court = await toolCourt();
    const steps = [
      read('home/court.yaml'),
      write('home/court.yaml', ''),
      call('list_files'),
      write('home/workspace/a', 'a'),
    ];
    const { outputs } = await court.finish(await court.begin(steps, { workspace: court.root }));
    expect(outputs.slice(0, 2)).toEqual(Array(2).fill(expect.stringContaining("the court's own data")));
    expect(outputs[2]).toBe('workspace/');
    expect(outputs[3]).toBe('Created home/workspace/a.');
  });
});

describe('writing', () => {
  test('keeps line endings, the byte order mark and permissions', async () => {
    const court = await toolCourt({ files: { 'a.sh': '\uFEFFone\r\ntwo\r\nthree\r\n', 'b.txt': 'x\r\n' } });
    chmodSync(join(court.workspace, 'a.sh'), 0o755);
    const { asked } = await court.perform(edit('a.sh', 'one\ntwo', '$& 1\n2'), write('b.txt', 'y\nz\n'));
    expect(court.read('a.sh')).toBe('\uFEFF$& 1\r\n2\r\nthree\r\n');
    expect(court.read('b.txt')).toBe('y\r\nz\r\n');
    expect(statSync(join(court.workspace, 'a.sh')).mode & 0o777).toBe(0o755);
    expect(asked).toEqual([]);
  });

  test('an edit that is missing or ambiguous changes nothing and says why', async () => {
    const court = await toolCourt({ files: { 'a.js': 'let a;\n\tlet b = 1;\nlet a;\n' } });
    const { outputs } = await court.perform(
      edit('a.js', 'let a', 'x'),
      edit('a.js', '  let b=1;', 'x'),
      edit('a.js', 'let a', 'var a', { all: true }),
    );
    expect(outputs[0]).toContain('lines 1 and 3');
    expect(outputs[1]).toContain('Line 2 has it with other spacing:\n\tlet b = 1;');
    expect(court.read('a.js')).toBe('var a;\n\tlet b = 1;\nvar a;\n');
  });

  test('a file that changed since it was read is not written until it is read again', async () => {
    const court = await toolCourt({ files: { 'a.txt': 'first' } });
    const { outputs } = await court.perform(
      read('a.txt'),
      () => {
        court.write('a.txt', "the user's");
        return [write('./a.txt', 'mine'), call('delete_file', { path: 'a.txt' })];
      },
      read('a.txt'),
      [edit('a.txt', 'user', 'emperor'), edit('a.txt', 'the', 'an')],
    );
    expect(outputs.slice(1, 3)).toEqual(Array(2).fill('a.txt has changed since you read it. Read it again first.'));
    expect(court.read('a.txt')).toBe("an emperor's");
  });

  test('a deletion waits for approval and shows what goes', async () => {
    const court = await toolCourt({ files: { '奏折.md': 'one\ntwo\n' } });
    const id = await court.begin([call('delete_file', { path: '奏折.md' })]);
    const approval = await court.decide('reject');
    await court.settled(id);
    expect(approval.preview).toEqual({
      kind: 'diff',
      text: '--- 奏折.md\n+++ /dev/null\n@@ -1,2 +0,0 @@\n-one\n-two\n',
    });
    expect(court.read('奏折.md')).toBe('one\ntwo\n');
  });

  test('writes to .git, .env and the like are high risk, also through a link', async () => {
    const court = await toolCourt({ files: { '.git/config': '[core]\n' } });
    symlinkSync('.git', join(court.workspace, 'plain'));
    const paths = ['.git/hooks/pre-commit', 'app/.ENV.local', 'plain/config', '.github/workflows/ci.yml'];
    const { asked } = await court.perform(
      ...[...paths, '.env.example', '.gitignore'].map((path) => write(path, 'x\n')),
    );
    expect(asked.map(({ args, risk }) => [args.path, risk])).toEqual(paths.map((path) => [path, 'high']));
  });
});

test('keys reach neither the model nor the journal', async () => {
  const [own, project] = ['sk-court-0123456789abcdef', 'pk_project_0123456789'];
  const dotenv = `# keys\nSTRIPE_KEY=${project}\nPORT=3000\nPEM="line one\nline two"\n`;
  const court = await toolCourt({
    env: { OPENAI_API_KEY: own },
    files: { '.env': dotenv, 'copy.txt': `${own} ${project}` },
  });
  const { id, outputs } = await court.perform(
    read('.env'),
    read('copy.txt'),
    call('search_files', { query: 'STRIPE' }),
    call('run_command', { command: 'cat .env copy.txt' }),
    ({ transcript }) => write('.env', /# keys[\s\S]*?PEM=.*/.exec(transcript)?.[0] ?? ''),
    edit('.env', 'PORT=3000', 'PORT=4000'),
  );
  expect(outputs[0]).toBe('# keys\nSTRIPE_KEY=[key hidden]\nPORT=3000\nPEM=[key hidden]\n');
  expect(outputs[4]).toContain('in place of a real key');
  expect(court.read('.env')).toBe(dotenv.replace('3000', '4000'));
  const shown = await Promise.all(
    ['diff', 'preview'].map((view) => court.get(`/api/edicts/${id}/files/${view}?path=.env`)),
  );
  const everything = JSON.stringify([await court.events(id), court.model.requests.at(-1)?.messages, shown]);
  for (const key of [own, project]) expect(everything).not.toContain(key);
});

test('ordinary values of a .env file are not hidden in other files', async () => {
  const text = 'http://localhost:3000 The Authors';
  const court = await toolCourt({
    files: { '.env': 'AUTH_URL=http://localhost:3000\nAUTHOR=The Authors', 'a.txt': text },
  });
  expect((await court.perform(read('a.txt'))).outputs).toEqual([text]);
});

describe("a memorial's files", () => {
  test('are previewed, compared and downloaded as the edict left them', async () => {
    const court = await toolCourt({ files: { 'a.md': '# Old\n', 'other.txt': 'x' } });
    const { id } = await court.perform([
      write('a.md', '# New\n'),
      write('表.csv', 'a;b\n1;2\n'),
      write('p.html', '<b>'),
    ]);
    court.write('a.md', 'later');
    const route = (view: string, path: string) => `/api/edicts/${id}/files/${view}?path=${encodeURIComponent(path)}`;
    expect(await court.get(route('preview', 'a.md'))).toMatchObject({ kind: 'markdown', text: '# New\n' });
    expect((await court.get(route('preview', '表.csv'))).sheets).toMatchObject([
      { columns: ['a', 'b'], rows: [['1', '2']] },
    ]);
    expect(await court.get(route('diff', 'a.md'))).toMatchObject({
      added: 1,
      removed: 1,
      diff: expect.stringContaining('-# Old\n+# New'),
    });
    const page = await court.fetch(route('content', 'p.html'));
    expect([page.headers.get('content-disposition'), await page.text()]).toEqual([
      expect.stringMatching(/^attachment;.*p\.html/),
      '<b>',
    ]);
    for (const path of ['other.txt', '../home/court.yaml'])
      expect((await court.fetch(route('content', path))).status).toBe(404);
  });

  test('an attachment stays in its folder and replaces nothing', async () => {
    const court = await toolCourt();
    const upload = async (name: string, body: string) =>
      (await court.fetch(`/api/attachments?name=${encodeURIComponent(name)}`, { method: 'POST', body })).json();
    expect(await upload('../../报表.csv', 'one')).toEqual({ path: 'attachments/报表.csv' });
    expect(await upload('报表.csv', 'two')).toEqual({ path: 'attachments/报表-2.csv' });
    expect(await upload('报表.csv', 'one')).toEqual({ path: 'attachments/报表.csv' });
    expect(await upload('empty', '')).toEqual({ path: 'attachments/empty' });
    expect(await upload('..', 'x')).toMatchObject({ error: { code: 'bad_input' } });
    expect(readFileSync(join(court.workspace, 'attachments/报表.csv'), 'utf8')).toBe('one');
    expect(existsSync(join(court.root, '报表.csv'))).toBe(false);
  });
});
