// Search time, start-up and vector recall at 1,000, 10,000 and 100,000 memories, through the HTTP API.
// npx tsx bench/vault-scale.ts FOLDER [--sizes 1000,10000] [--models FOLDER]
// The stored vectors are hashed words from a server on loopback: embedding 100,000 texts would measure only patience.
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import Database from 'better-sqlite3';
import { EMBEDDER } from '../server/vault/encoder/published.ts';
import { FACT_CATEGORIES } from '../shared/vault.ts';
import { hashedVector, startEmbeddingServer } from '../tests/support/embedding-server.ts';
import type { Harness } from '../tests/support/harness.ts';
import { benchCourt, machine, mean, modelsReady, p95, readSets, timedSearch } from './vault-data.ts';

const DIMENSIONS = 384;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { sizes: { type: 'string', default: '1000,10000,100000' }, models: { type: 'string' } },
});
const sets = readSets(positionals[0]);
const sentences = sets.flatMap(({ memories }) => memories.map(({ text }) => text));
const queries = sets.flatMap((set) => set.queries.map(({ query }) => query)).filter((_, i) => i % 6 === 0);

/** The first half of one sentence and the second half of another near it. One in a hundred is a decision. */
function memoryAt(i: number) {
  const [a, b] = [i, i + Math.floor(i / sentences.length)].map((n) => sentences[n % sentences.length]);
  const text = `${a.slice(0, a.length / 2)}${b.slice(b.length / 2)} #${i}`;
  return { text, category: i % 100 === 0 ? 'decision' : FACT_CATEGORIES[i % 3] };
}

function unitVector(text: string) {
  const vector = hashedVector(text, DIMENSIONS);
  const length = Math.hypot(...vector) || 1;
  return Float32Array.from(vector, (value) => value / length);
}

async function searchP95(court: Harness, parameters: Record<string, string> = {}) {
  const times: number[] = [];
  for (const q of queries) times.push((await timedSearch(court, { q, ...parameters })).ms);
  return p95(times).toFixed(1);
}

/** The share of the true ten nearest, by 32-bit cosine, that the vault returns. */
async function vectorRecall(
  court: Harness,
  stored: { id: string; category: string; vector: Float32Array }[],
  category = '',
) {
  const shares: number[] = [];
  for (const q of queries.filter((_, i) => i % 4 === 0)) {
    const query = unitVector(q);
    const scored = stored
      .filter((memory) => !category || memory.category === category)
      .map(({ id, vector }) => {
        let cosine = 0;
        for (let i = 0; i < DIMENSIONS; i++) cosine += vector[i] * query[i];
        return { id, cosine };
      });
    const exact = scored.sort((a, b) => b.cosine - a.cosine).slice(0, 10);
    const { ids } = await timedSearch(court, { q, category, mode: 'vector' });
    shares.push(mean(exact.map(({ id }) => Number(ids.includes(id)))));
  }
  return mean(shares).toFixed(3);
}

/** The slowest answer to a request that needs only the main thread, while `work` runs. */
async function longestStall(court: Harness, work: Promise<unknown>) {
  let [longest, done] = [0, false];
  const stop = () => {
    done = true;
  };
  for (work.then(stop, stop); !done; await new Promise((resolve) => setTimeout(resolve, 20))) {
    const start = performance.now();
    await court.get('/api/health');
    longest = Math.max(longest, performance.now() - start);
  }
  await work;
  return longest.toFixed(0);
}

async function measure(court: Harness, size: number) {
  const items = Array.from({ length: size }, (_, i) => memoryAt(i));
  const ids: string[] = [];
  const fill = async () => {
    for (let start = 0; start < size; start += 1000) {
      ids.push(...(await court.post('/api/memories', items.slice(start, start + 1000))).map(({ id }) => id));
    }
  };
  const stall = await longestStall(court, fill());

  await court.stop();
  const start = performance.now();
  await court.start();
  const ready = performance.now() - start;
  await timedSearch(court, { q: queries[0] });
  const firstHit = performance.now() - start;

  const stored = items.map(({ text, category }, i) => ({ id: ids[i], category, vector: unitVector(text) }));
  const row = {
    memories: size,
    'p95 ms': await searchP95(court),
    'p95 ms, 1% filter': await searchP95(court, { category: 'decision' }),
    'vector recall': await vectorRecall(court, stored),
    'vector recall, 1% filter': await vectorRecall(court, stored, 'decision'),
    'start-up ms': ready.toFixed(0),
    'first search ms': firstHit.toFixed(0),
    'longest stall ms': stall,
  };

  // The stored vectors are passed off as the embedded model's, which then embeds and reranks each query for real.
  await court.stop();
  const db = new Database(join(court.home, 'vault.db'));
  db.prepare("UPDATE marks SET value = ? WHERE name = 'model'").run(EMBEDDER.name);
  db.close();
  court.configure({ embeddings: 'embedded' });
  await court.start();
  for (const text of ['Load the English reranker', '载入多语种模型']) await court.post('/api/memories', [{ text }]);
  await modelsReady(court);
  return { ...row, 'p95 ms with models': await searchP95(court) };
}

const server = await startEmbeddingServer((text) => hashedVector(text, DIMENSIONS));
const rows: object[] = [];
for (const size of values.sizes.split(',').map(Number)) {
  const settings = { providers: { hashed: server.provider }, model: undefined, embeddings: 'hashed/words' };
  const court = await benchCourt(settings, values.models);
  rows.push(await measure(court, size).finally(() => court.close()));
}
server.close();
console.table(rows);
console.log(machine());
