import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { testCourt } from '../support/court.ts';
import { databasesHolding } from '../support/traces.ts';
import { add, followUp, search, texts, upload, useTool } from './support.ts';

test('a document is split, cited by file and place, replaced by name and erased', async () => {
  const court = await testCourt();
  const manual = `\uFEFF# Granary\r\n\r\n## Pests\r\n\r\n${'Sweep the floor daily. '.repeat(60)}\r\n\r\nKeep xqzcats.\r\n\r\n## Roof\r\n\r\nTiles.\r\n`;
  expect(await upload(court, 'name=手册.md', manual)).toMatchObject({ status: 201, body: { passages: 3 } });
  const { result } = await useTool(court, 'search_memory', { query: 'xqzcats' });
  expect(result).toMatch(
    /^.*\n<memory id="\w+" category="knowledge" source="手册.md, Granary › Pests"[^<]*Keep xqzcats/,
  );
  expect((await search(court, 'pests')).filter(({ foundBy }) => foundBy.includes('words'))).toHaveLength(2);

  await upload(court, 'name=手册.md', 'Keep xqzowls instead.');
  expect([await texts(court), await court.get('/api/knowledge')]).toMatchObject([
    ['Keep xqzowls instead.'],
    [{ source: '手册.md', passages: 1 }],
  ]);
  await court.send('DELETE', '/api/knowledge?name=手册.md');
  expect([await texts(court), databasesHolding(court.home, 'xqzowls')]).toEqual([[], []]);
});

test("one official's document is theirs alone, and plain text is cited by line", async () => {
  const court = await testCourt();
  await upload(court, 'name=drill.txt&official=war', `${'March on. '.repeat(79)}\n\nThe password is heron.`);
  expect((await useTool(court, 'search_memory', { query: 'password' }, { official: 'war' })).result).toContain(
    'drill.txt, line 3',
  );
  expect((await useTool(court, 'search_memory', { query: 'password' })).result).toBe('Nothing in the vault matches.');
});

test('a file that cannot be read is refused by name, and the one it would replace stays', async () => {
  const court = await testCourt();
  await upload(court, 'name=a.txt', 'Kept');
  for (const [name, content] of [
    ['a.txt', ' \n'],
    ['a.txt', ''],
    ['a.txt', Uint8Array.of(255, 0)],
    ['b.pdf', 'no PDF'],
    ['c.doc', 'old'],
  ] as const) {
    expect(await upload(court, `name=${name}`, content)).toMatchObject({
      status: 400,
      body: { error: { message: expect.stringContaining(name) } },
    });
  }
  expect(await texts(court)).toEqual(['Kept']);
});

test('deleting a document erases its earlier versions too, and a follow-up is sent none', async () => {
  const court = await testCourt();
  await upload(court, 'name=gate.txt', 'The gate opens to xqzwkfirst');
  const { id } = await court.run('What opens the gate?');
  await upload(court, 'name=gate.txt', 'The gate opens to xqzwksecond');
  expect(databasesHolding(court.home, 'xqzwkfirst')).not.toEqual([]);
  await court.send('DELETE', '/api/knowledge?name=gate.txt');
  expect([await followUp(court, id, 'And the gate?'), databasesHolding(court.home, 'xqzwk')]).toEqual([
    expect.not.stringContaining('xqzwk'),
    [],
  ]);
});

test('a different document of the same name can be refused or kept beside it, and the same one is no clash', async () => {
  const court = await testCourt();
  await upload(court, 'name=README.md', 'About the mill');
  expect((await upload(court, 'name=README.md&taken=refuse', 'About the mill')).status).toBe(201);
  expect((await upload(court, 'name=README.md&taken=refuse', 'About the kiln')).status).toBe(409);
  expect((await upload(court, 'name=README.md&taken=rename', 'About the kiln')).body.source).toBe('README (2).md');
  expect(await texts(court)).toEqual(['About the kiln', 'About the mill']);
});

test('an import does not double a document that has been uploaded again', async () => {
  const court = await testCourt();
  await upload(court, 'name=a.md', '# One\nsame\n# Two\nold');
  const file = await court.get('/api/vault/export');
  await upload(court, 'name=a.md', '# One\nsame\n# Two\nnew');
  expect(await court.post('/api/vault/import', file)).toEqual({ added: 0, skipped: 2 });
  expect(await texts(court)).toEqual(['# Two\nnew', '# One\nsame']);
});

test('memories can be listed without passages, and a heading is searched but a line number is not', async () => {
  const court = await testCourt();
  await add(court, 'A fact');
  await upload(court, 'name=a.txt', 'Plain words');
  await upload(court, 'name=b.md', `# line 7\n${'Filler. '.repeat(150)}`);
  expect(await texts(court, '', { passages: false })).toEqual(['A fact']);
  expect((await search(court, 'line')).map(({ source, foundBy }) => `${source} ${foundBy}`)).toEqual([
    'b.md words',
    'b.md words',
  ]);
});

test('a followed folder: new, changed and deleted files are picked up, also after a restart', async () => {
  const files = { 'notes/a.md': 'Alpha', 'notes/in/a.md': 'Beta', 'notes/.keys.txt': 'Hidden', 'notes/bad.pdf': 'no' };
  const court = await testCourt({ files });
  const path = join(court.workspace, 'notes');
  const follow = (typed = 'notes') => court.request('POST', '/api/knowledge/folders', { path: typed });
  const held = async () => (await texts(court)).sort();
  await follow();
  await expect.poll(held).toEqual(['Alpha', 'Beta']);
  expect(await court.get('/api/knowledge/folders')).toMatchObject([
    { path, files: 2, problems: [expect.stringContaining('bad.pdf')] },
  ]);
  expect([(await follow('notes/in')).status, (await follow('nowhere')).status]).toEqual([409, 400]);

  await court.stop();
  court.write('notes/a.md', 'Alpha again');
  court.write('notes/c.txt', 'Gamma');
  rmSync(join(path, 'in'), { recursive: true });
  await court.start();
  await expect.poll(held).toEqual(['Alpha again', 'Gamma']);

  renameSync(path, `${path}-unplugged`);
  await court.restart();
  await expect
    .poll(() => court.get('/api/knowledge/folders'))
    .toMatchObject([{ files: 2, problems: [expect.stringContaining('no folder')] }]);
  await court.post('/api/vault/forget', { folder: path });
  expect([await held(), await court.get('/api/knowledge/folders'), databasesHolding(court.home, 'Gamma')]).toEqual([
    [],
    [],
    [],
  ]);
});
