import { expect, test } from 'vitest';
import { testCourt } from '../support/court.ts';
import { filesHolding } from '../support/traces.ts';
import { search, texts, useTool } from './support.ts';

async function upload(court, query: string, body: string | Uint8Array) {
  const response = await court.fetch(`/api/knowledge?${query}`, { method: 'POST', body });
  return { status: response.status, body: await response.json() };
}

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
  expect([await texts(court), filesHolding(court, 'xqzowls')]).toEqual([[], []]);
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
