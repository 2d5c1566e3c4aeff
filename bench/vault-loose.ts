// How often a search loses the answer to a loose query, and how often it answers what nothing answers.
// npx tsx bench/vault-loose.ts [--models FOLDER]
import { parseArgs } from 'node:util';
import type { Hit } from '../shared/vault.ts';
import { LOOSE_SETS } from './support/loose-queries.ts';
import { benchCourt, machine, modelsReady } from './vault-data.ts';

const { values } = parseArgs({ options: { models: { type: 'string' } } });

/** Clear, doubtful and empty results. */
function tally(results: Hit[][]): string {
  const kinds = results.map(([first]) => (first ? Number(first.doubtful === true) : 2));
  return [0, 1, 2].map((kind) => kinds.filter((one) => one === kind).length).join(' / ');
}

console.log('Clear / doubtful / nothing.\n');
console.log('| Set | With an answer | Answer in the ten | Without an answer | Nonsense |\n|---|---|---|---|---|');
for (const { name, answered, unanswered, nonsense } of LOOSE_SETS) {
  const court = await benchCourt({ embeddings: undefined }, values.models);
  const searchAll = async (queries: string[]): Promise<Hit[][]> => {
    const results: Hit[][] = [];
    for (const q of queries) results.push(await court.get(`/api/memories?${new URLSearchParams({ q })}`));
    return results;
  };
  try {
    await court.post(
      '/api/memories',
      answered.map(([text]) => ({ text })),
    );
    await modelsReady(court);
    const pairs = answered.flatMap(([answer, ...queries]) => queries.map((query) => ({ query, answer })));
    const results = await searchAll(pairs.map(({ query }) => query));
    const found = pairs.filter(({ answer }, i) => results[i].some(({ text }) => text === answer)).length;
    const others = [tally(await searchAll(unanswered)), tally(await searchAll(nonsense))];
    console.log(`| ${[name, tally(results), `${found} of ${pairs.length}`, ...others].join(' | ')} |`);
  } finally {
    await court.close();
  }
}
console.log(machine());
