import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { journalPath } from '../../server/home.ts';
import { mentionOf } from '../../shared/mentions.ts';
import { call, testCourt, turns } from '../support/court.ts';

const at = (route: string, query: object) => `/api/project/files${route}?${new URLSearchParams(query)}`;
const pathsOf = ({ entries }) => entries.map(({ path }) => path);

test('the chooser names folders only, to the signed-in user only, and makes one without taking another’s place', async () => {
  const court = await testCourt({ files: { 'b 10/x': '', 'B 9/x': '', '.cache/x': '', 'secret.txt': '' } });
  const { workspace, root, home } = court;
  const list = async (query) => (await court.get(`/api/folders?${new URLSearchParams(query)}`)).folders;
  expect(await list({ path: workspace })).toEqual([join(workspace, 'B 9'), join(workspace, 'b 10')]);
  expect(await list({ path: workspace, q: '.c' })).toEqual([join(workspace, '.cache')]);
  expect(await list({ path: root })).toEqual([workspace]);
  expect((await court.request('GET', `/api/folders?path=${home}`)).status).toBe(403);
  expect((await fetch(`${court.url}/api/folders`)).status).toBe(401);

  const make = (name) => court.request('POST', '/api/folders', { parent: root, name });
  expect((await make('年报 2026')).body).toEqual({ path: join(root, '年报 2026'), name: '年报 2026' });
  const refused = await Promise.all(['年报 2026', '..', '../up', ' '].map(make));
  expect(refused.map(({ status }) => status)).toEqual([409, 400, 400, 400]);
});

test('memorials fall into the project of their workspace, also those whose line in the archive names none', async () => {
  const court = await testCourt({ files: { 'south/x': '' } });
  const south = join(court.workspace, 'south');
  await court.run('At home');
  await court.run('In the south', { workspace: 'south' });
  await court.stop();
  const db = new Database(journalPath(court.home));
  db.exec("UPDATE memorials SET summary = json_remove(summary, '$.workspace')").close();
  rmSync(south, { recursive: true });
  await court.start();
  expect((await court.get('/api/edicts?workspace=south')).summaries).toMatchObject([
    { title: 'In the south', workspace: south },
  ]);
  expect((await court.get('/api/edicts')).summaries).toHaveLength(2);
  expect(await court.get('/api/projects')).toMatchObject([{ name: 'south', missing: true }, { path: court.workspace }]);
});

test('a folder is paged in natural order with its folders first, and a file that comes meanwhile shifts nothing', async () => {
  const court = await testCourt({ files: { '.git/HEAD': '' } });
  const [folders, files] = [120, 230].map((n, i) => Array.from({ length: n }, (_, j) => `${'za'[i]} ${j + 1}`));
  for (const name of folders) mkdirSync(join(court.workspace, name));
  for (const name of files) court.write(name, 'x');
  const seen = [];
  for (let after = ''; after !== null; ) {
    const page = await court.get(at('', after ? { after } : {}));
    seen.push(...pathsOf(page));
    if (seen.length === 200) court.write('a 0', '');
    after = page.next;
  }
  expect(seen).toEqual([...folders, ...files]);
});

test('keys are hidden as in a memorial, also behind a link, and nothing outside the project is shown', async () => {
  const files = { '.env': 'API_KEY=sk-0123456789abc\n', id_rsa: 'PRIVATE', 'log.txt': 'used sk-0123456789abc' };
  const court = await testCourt({ files });
  writeFileSync(join(court.root, 'outside.txt'), 'outside');
  for (const [name, target] of Object.entries({ env: '.env', key: 'id_rsa', out: '../outside.txt' }))
    symlinkSync(target, join(court.workspace, `${name}.txt`));
  for (const path of ['.env', 'env.txt', 'log.txt'])
    expect((await court.get(at('/preview', { path }))).text).toContain('[key hidden]');
  expect(await (await court.fetch(at('/content', { path: 'env.txt' }))).text()).toBe('API_KEY=[key hidden]\n');
  for (const path of ['id_rsa', 'key.txt', 'out.txt', '../outside.txt'])
    for (const route of ['/preview', '/content']) expect((await court.fetch(at(route, { path }))).status).toBe(403);
  expect((await court.fetch(at('', { path: '..' }))).status).toBe(403);
  expect(pathsOf(await court.get(at('', { workspace: court.root })))).toEqual(['workspace', 'outside.txt']);
  expect((await court.fetch(at('/content', { workspace: court.root, path: 'home/token' }))).status).toBe(403);
});

test('a file lists the edicts that changed it, with the versions that each found and left', async () => {
  const court = await testCourt({ files: { 'plan.md': 'first', 'south/plan.md': 'first' } });
  async function write(content, more = {}) {
    const steps = [call('read_file', { path: 'plan.md' }), call('write_file', { path: 'plan.md', content }), 'Done'];
    court.model.script = turns({ works: steps });
    return (await court.run(`Make it ${content}`, { official: 'works', ...more })).id;
  }
  const second = await write('second');
  await write('southern', { workspace: 'south' });
  const third = await write('third');
  await court.post(`/api/edicts/${third}/undo`);
  expect((await court.get(at('/history', { path: 'plan.md' }))).revisions).toMatchObject([
    { edict: third, undone: true },
    { edict: second, title: 'Make it second', kind: 'changed', undone: false, kept: ['before', 'after'] },
  ]);
  const text = async (query) => (await court.get(at('/preview', { path: 'plan.md', ...query }))).text;
  const versions = [{}, { edict: third }, { edict: second, side: 'before' }];
  expect(await Promise.all(versions.map(text))).toEqual(['second', 'third', 'first']);

  rmSync(join(court.home, 'memorials', second), { recursive: true });
  expect((await court.fetch(at('/preview', { path: 'plan.md', edict: second }))).status).toBe(404);
});

test('files are found by any part of their name, and a text names those that are there', async () => {
  const names = ['Q1 revenue.csv', '报告/年度 总结.md', '报告.md', 'deep/er/revenue.md', 'cafe\u0301.txt', 'a"b.txt'];
  const others = ['node_modules/revenue.js', 'id_rsa', 'example.com'];
  const court = await testCourt({ files: Object.fromEntries([...names, ...others].map((name) => [name, ''])) });
  const find = async (q) => pathsOf(await court.get(at('/search', { q })));
  expect(await find('REV')).toEqual(['deep/er/revenue.md', 'Q1 revenue.csv']);
  expect(await find('ｑ１ rev')).toEqual(['Q1 revenue.csv']);
  expect(await find('总结')).toEqual(['报告/年度 总结.md']);
  expect(await find('café')).toEqual([names[4]]);
  expect(await find('q1csv')).toEqual(['Q1 revenue.csv']);
  court.write('fresh.md', '');
  await expect.poll(() => find('fresh')).toEqual(['fresh.md']);

  const named = async (text) => (await court.post('/api/project/files/named', { text })).paths;
  expect(await named(names.map(mentionOf).join(', '))).toEqual(names);
  expect(await named('请看＠报告.md并总结，再看@fresh.md.')).toEqual(['报告.md', 'fresh.md']);
  expect(await named('me@example.com @fresh.md.bak @id_rsa @../home/token @deep @ nobody')).toEqual([]);
});
