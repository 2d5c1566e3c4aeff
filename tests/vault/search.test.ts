import { copyFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { testCourt } from '../support/court.ts';
import { add, search, texts } from './support.ts';

test('Chinese is found by a word of two characters, of four, and of one', async () => {
  const court = await testCourt();
  await add(court, '江南漕运粮草告急', '北疆战马充足', '草原上的数据库');
  for (const query of ['粮草', '漕运粮草', '漕', '江南的粮草怎么样？']) {
    expect((await texts(court, query))[0], query).toBe('江南漕运粮草告急');
  }
});

test('what would be query syntax is taken literally', async () => {
  const court = await testCourt();
  const wanted = {
    '2026-03-14': 'The audit is on 2026-03-14 at noon, in the great hall',
    "don't": "Please don't deploy on Fridays",
    '"': 'He said "later"',
    NOT: 'Cats are NOT allowed',
    'a*b OR (c': 'The formula a*b OR (c is broken',
  };
  await add(court, 'Due 2026-14-03', 'Don Quixote', ...Object.values(wanted));
  for (const [query, text] of Object.entries(wanted)) expect((await texts(court, query))[0], query).toBe(text);
  for (const query of ['*', '^', 'NEAR(', '\0', '%', 'terms:', '\u0301'])
    expect(await search(court, query)).toBeInstanceOf(Array);
});

test('letter case, accents, width and word endings do not matter, nor an unfinished word while typing', async () => {
  const court = await testCourt();
  await add(court, 'Zoë paints at the Café', 'Something else');
  for (const query of ['ZOE', 'ｃａｆｅ', 'painting'])
    expect(await texts(court, query)).toEqual(['Zoë paints at the Café']);
  expect(await texts(court, 'pai')).toEqual([]);
  expect(await texts(court, 'pai', { typing: true })).toEqual(['Zoë paints at the Café']);
});

test('the passage after a match is found with it, but not one from another source', async () => {
  const court = await testCourt();
  await add(court, { text: 'Which instrument do you play?', source: 'chat' }, { text: 'Unrelated', source: 'other' });
  await add(court, { text: 'The cello, since school.', source: 'chat' });
  expect(await search(court, 'instrument')).toMatchObject([
    { text: 'Which instrument do you play?', foundBy: ['words'] },
    { text: 'The cello, since school.', foundBy: ['neighbour'] },
  ]);
});

test('filters and limits apply before the best are chosen, and a listing pages from the newest', async () => {
  const court = await testCourt();
  const ids = await add(
    court,
    { text: 'A long note that mentions tea only in passing', category: 'Decision', official: 'rites' },
    ...Array.from({ length: 600 }, (_, i) => `tea ${i}`),
  );
  expect(new Set(ids).size).toBe(601);
  expect(await search(court, 'tea', { category: 'decision' })).toMatchObject([{ id: ids[0], category: 'decision' }]);
  expect(await search(court, 'tea', { official: 'rites' })).toMatchObject([{ id: ids[0] }]);
  expect(await search(court, 'tea', { limit: 300 })).toHaveLength(300);
  expect(await texts(court, '', { limit: 2, before: ids[600] })).toEqual(['tea 598', 'tea 597']);
});

test('the same statement is saved once, while a source may repeat itself', async () => {
  const court = await testCourt();
  const [first, second, ...others] = await add(
    court,
    'Use C++.',
    'use  c++',
    'Use C#',
    { text: 'Yes', source: 's' },
    { text: 'Yes', source: 's' },
  );
  expect([second, ...(await add(court, 'USE C++!'))]).toEqual([first, first]);
  expect(new Set([first, ...others]).size).toBe(4);
});

test('an edit changes only what it names, and a retired memory is listed but not found', async () => {
  const court = await testCourt();
  const [id] = await add(court, { text: 'Drill at dawn', category: 'decision', official: 'war' });
  const change = (body: object) => court.send('PATCH', `/api/memories/${id}`, body);
  expect(await change({ text: 'Drill at dusk' })).toMatchObject({ id, category: 'decision', official: 'war' });
  expect(await change({ official: null, retired: true })).not.toHaveProperty('official');
  expect([await texts(court), await texts(court, 'drill')]).toEqual([['Drill at dusk'], []]);
});

test('bad input is refused with its cause, and nothing of the batch is saved', async () => {
  const court = await testCourt();
  const [id] = await add(court, 'Kept');
  const refusals: [string, string, unknown, number, RegExp][] = [
    ['POST', '/api/memories', [{ text: 'Fine' }, { text: ' ' }], 400, /1\.text: is empty/],
    ['POST', '/api/memories', { text: 'Not a list' }, 400, /array/],
    ['POST', '/api/memories', [{ text: 'a', category: 'gossip' }], 400, /category.*personal/],
    ['POST', '/api/memories', [{ text: 'a', official: 'jester' }], 400, /jester/],
    ['POST', '/api/memories', [{ text: 'a'.repeat(100_001) }], 413, /longer than/],
    ['GET', '/api/memories?limit=0', undefined, 400, /limit/],
    ['PATCH', `/api/memories/${id}`, {}, 400, /Give text/],
    ['PATCH', '/api/memories/nobody', { text: 'a' }, 404, /nobody/],
    ['DELETE', '/api/memories/nobody', undefined, 404, /nobody/],
  ];
  for (const [method, path, body, status, message] of refusals) {
    expect(await court.request(method, path, body)).toMatchObject({
      status,
      body: { error: { message: expect.stringMatching(message) } },
    });
  }
  expect(await texts(court)).toEqual(['Kept']);
});

test('an index that is missing, damaged, behind or from another journal is made right from the journal', async () => {
  const [court, stranger] = [await testCourt(), await testCourt()];
  const [index, saved] = [join(court.home, 'vault.db'), join(court.root, 'behind.db')];
  const ids = await add(court, ...['one apple', 'two', 'three', 'four apples'].map((text) => ({ text, source: 's' })));
  await court.stop();
  copyFileSync(index, saved);
  await court.start();
  await court.send('PATCH', `/api/memories/${ids[0]}`, { text: 'one pear' });
  await court.send('DELETE', `/api/memories/${ids[3]}`);
  await add(stranger, 'a pear of theirs');
  await stranger.stop();

  const mishaps = [
    () => copyFileSync(saved, index),
    () => rmSync(index),
    () => writeFileSync(index, 'This is no database, and long enough to be read as one. '.repeat(99)),
    () => copyFileSync(join(stranger.home, 'vault.db'), index),
  ];
  for (const mishap of mishaps) {
    await court.stop();
    mishap();
    await court.start();
    expect(await texts(court, 'pear apple')).toEqual(['one pear', 'two', 'three']);
  }
});

test('an export brings everything into another vault, once', async () => {
  const [court, other] = [await testCourt(), await testCourt()];
  await add(
    court,
    { text: '江南 "粮草"\n告急', category: 'decision', official: 'war', always: true },
    { text: 'p', source: 'a.pdf', place: 'page 2' },
  );
  const file = await court.get('/api/vault/export');
  expect(await other.post('/api/vault/import', file)).toEqual({ added: 2, skipped: 0 });
  expect(await other.post('/api/vault/import', file)).toEqual({ added: 0, skipped: 2 });
  expect(await search(other, '')).toEqual(await search(court, ''));
  expect((await other.request('POST', '/api/vault/import', { memories: [] })).status).toBe(400);
});
