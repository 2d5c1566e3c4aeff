import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { retrieve } from './retrieve.ts';
import { followOn } from './search/order.ts';
import { IndexService } from './search/service.ts';

function indexOf(memories: object[]) {
  const folder = mkdtempSync(join(tmpdir(), 'vermilion-'));
  const index = new IndexService(join(folder, 'vault.db'));
  onTestFinished(() => {
    index.close();
    rmSync(folder, { recursive: true });
  });
  const base = { category: 'project', author: 'emperor', createdAt: 0 };
  index.apply(
    memories.map((memory, i) => ({
      seq: i + 1,
      at: 0,
      type: 'memory_saved',
      payload: { id: `m${i}`, ...base, ...memory },
    })),
  );
  return index;
}

test('the reranker reorders what it has judged, and its failure costs only its own stage', async () => {
  const index = indexOf(
    ['tea', 'tea or coffee', 'tea, coffee or water', 'tea, coffee, water or wine'].map((text) => ({ text })),
  );
  const failures: unknown[] = [];
  const order = async (rerank) => {
    const embedder = { name: 'test', embed: async () => [Float32Array.of(1)], rerank };
    const hits = await retrieve('which tea', {}, { index, embedder, failed: (error) => void failures.push(error) });
    return hits.map(({ id }) => id);
  };
  expect(await order(async () => [-3, 1, 5])).toEqual(['m2', 'm1', 'm0', 'm3']);
  expect(await order(() => Promise.reject('broken'))).toEqual(['m0', 'm1', 'm2', 'm3']);
  expect(failures).toEqual(['broken']);
});

test('a word that is everywhere still finds memories, also when a filter rules out the rare word', async () => {
  const index = indexOf([
    { text: 'ledger of old', category: 'decision' },
    { text: 'ledger with a heron' },
    ...Array.from({ length: 12_100 }, (_, i) => ({ text: `ledger ${i}` })),
  ]);
  const first = async (query: string, search = {}) => (await retrieve(query, search, { index }))[0]?.text;
  expect(await first('heron ledger')).toBe('ledger with a heron');
  expect(await first('ledger')).toBe('ledger 12099');
  expect(await first('heron ledger', { categories: ['decision'] })).toBe('ledger of old');
});

test.each([
  ['both models are against it', 'volcano', 0.55, [-1, -2], undefined],
  ['the reranker makes up for the vector', 'beverage', 0.55, [-1, 1], ['red car', true]],
  ['the vector makes up for the reranker', 'beverage', 0.7, [-1, -1], ['green tea', true]],
  ['the reranker is sure', 'automobile', 0.55, [-1, 5], ['red car', undefined]],
  ['a memory holds the word', 'tea', 0.55, [-1, -1], ['green tea', undefined]],
  ['random letters lie close', 'zzzqqq', 0.62, [1, 5], undefined],
  ['there is no reranker, and a vector is fairly close', 'beverage', 0.55, [], ['green tea', true]],
  ['there is no reranker, and no vector is close', 'volcano', 0.4, [], undefined],
  ['there is no reranker, and random letters lie close', 'zzzqqq', 0.8, [], undefined],
])('a search answers, doubts or finds nothing when %s', async (_, query, cosine, logits, expected) => {
  const index = indexOf([{ text: 'green tea' }, { text: 'red car' }]);
  index.useModel('test');
  const vector = Float32Array.of(cosine, Math.sqrt(1 - cosine ** 2));
  index.storeVectors(
    'test',
    [1, 2].map((key) => ({ key, seq: key, vector })),
  );
  const embedder = {
    name: 'test',
    relevantFrom: 0.58,
    unrelatedBelow: 0.53,
    embed: async () => [Float32Array.of(1, 0)],
    rerank: async () => logits,
    isGibberish: async (text: string) => text === 'zzzqqq',
  };
  const [first] = await retrieve(query, {}, { index, embedder });
  expect(first && [first.text, first.doubtful]).toEqual(expected);
});

test('texts follow on when those beside each other share words, and not once they are mixed', () => {
  const texts = Array.from({ length: 60 }, (_, i) => `note${i} on topic${Math.floor(i / 4)}`);
  expect([followOn(texts), followOn(texts.map((_, i) => texts[(i * 23) % 60])), followOn([])]).toEqual([
    true,
    false,
    false,
  ]);
});
