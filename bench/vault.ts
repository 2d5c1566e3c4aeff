// Recall@10 through the HTTP API with default settings, one fresh vault for each set.
// npx tsx bench/vault.ts FOLDER [--no-source] [--only PREFIX] [--modes fused,reranked] [--shuffle] [--models FOLDER]
import { hash } from 'node:crypto';
import { parseArgs } from 'node:util';
import { SEARCH_MODES } from '../shared/vault.ts';
import { benchCourt, machine, mean, modelsReady, p95, readSets, timedSearch } from './vault-data.ts';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    'no-source': { type: 'boolean' },
    only: { type: 'string', default: '' },
    models: { type: 'string' },
    shuffle: { type: 'boolean' },
    modes: { type: 'string', default: SEARCH_MODES.join() },
    tuned: { type: 'string', default: 'locomo-01,locomo-02,locomo-03' },
  },
});

const results = new Map<string, { recall: number; ms: number }[]>();
for (const { name, memories, queries } of readSets(positionals[0]).filter((set) => set.name.startsWith(values.only))) {
  const court = await benchCourt({ embeddings: undefined }, values.models);
  // A fixed order in which no memory follows on from the one before.
  if (values.shuffle) memories.sort((a, b) => hash('sha1', a.id).localeCompare(hash('sha1', b.id)));
  try {
    const start = performance.now();
    // `D3:7` is the seventh passage of the source `D3`.
    const items = memories.map(({ id, text }) => ({
      text,
      source: values['no-source'] ? undefined : id.split(':')[0],
    }));
    const saved: { id: string }[] = await court.post('/api/memories', items);
    await modelsReady(court);
    console.error(
      `${name}: ${memories.length} memories searchable in ${((performance.now() - start) / 1000).toFixed(1)} s`,
    );

    const idOf = new Map(memories.map(({ id }, i) => [id, saved[i].id]));
    for (const mode of values.modes.split(',')) {
      const group = values.tuned.split(',').includes(name) ? ' (tuned on)' : '';
      const row = `${name.replace(/-\d+$/, '')}${group} ${mode}`;
      results.set(row, results.get(row) ?? []);
      for (const { query, relevant } of queries) {
        const { ids, ms } = await timedSearch(court, { q: query, mode });
        results.get(row)?.push({ recall: mean(relevant.map((id) => Number(ids.includes(idOf.get(id) ?? '')))), ms });
      }
    }
  } finally {
    await court.close();
  }
}

console.log('| Set and mode | Queries | Recall@10 | p95 ms |\n|---|---|---|---|');
for (const [row, runs] of results) {
  const [recall, ms] = [mean(runs.map((run) => run.recall)), p95(runs.map((run) => run.ms))];
  console.log(`| ${row} | ${runs.length} | ${recall.toFixed(3)} | ${ms.toFixed(1)} |`);
}
console.log(machine());
