import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { modelsFolder } from '../server/models/embedded/files.ts';
import { Harness } from '../tests/support/harness.ts';

export interface RetrievalSet {
  name: string;
  memories: { id: string; text: string }[];
  queries: { query: string; relevant: string[] }[];
}

/** Reads each NAME.memories.jsonl in `folder` with its NAME.queries.jsonl. */
export function readSets(folder: string | undefined): RetrievalSet[] {
  if (!folder) throw new Error('Name a folder that holds NAME.memories.jsonl and NAME.queries.jsonl files.');
  const lines = (file: string) =>
    readFileSync(join(folder, file), 'utf8')
      .split('\n')
      .filter((line) => line.trim())
      .map((line) => JSON.parse(line));
  return readdirSync(folder)
    .flatMap((file) => /^(.+)\.memories\.jsonl$/.exec(file)?.[1] ?? [])
    .map((name) => ({ name, memories: lines(`${name}.memories.jsonl`), queries: lines(`${name}.queries.jsonl`) }));
}

/** The built program in a fresh data folder, but for the models, which are fetched once for all runs. */
export async function benchCourt(settings: Record<string, unknown>, models = join(tmpdir(), 'vermilion-bench-models')) {
  const court = await Harness.create({ server: 'none', settings });
  mkdirSync(models, { recursive: true });
  symlinkSync(resolve(models), modelsFolder(court.home), 'junction');
  court.options.server = 'process';
  await court.start();
  return court;
}

export async function timedSearch(court: Harness, parameters: Record<string, string>) {
  const start = performance.now();
  const hits: { id: string }[] = await court.get(
    `/api/memories?${new URLSearchParams({ limit: '10', ...parameters })}`,
  );
  return { ids: hits.map(({ id }) => id), ms: performance.now() - start };
}

export const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const p95 = (values: number[]) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * 0.95) - 1];
export const machine = () =>
  `${cpus().length} x ${cpus()[0].model}, Node ${process.versions.node}, load ${loadavg()[0].toFixed(1)}`;

/** A save gives up waiting for models that are slow to arrive; one that returns at once shows that all have. */
export async function modelsReady(court: Harness) {
  for (let waited = Number.POSITIVE_INFINITY; waited > 3000; ) {
    const start = performance.now();
    await court.post('/api/memories', []);
    waited = performance.now() - start;
  }
  const { model } = await court.get('/api/vault');
  if (model.state !== 'ready') throw new Error(`The model is ${model.state}: ${model.error}`);
}
