import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export interface Round {
  runs: number;
  atOnce: number;
  /** One long assignment of this many steps, in place of the flow. */
  steps?: number;
}

export interface Score {
  seconds: number;
  /** What the round added to the store. */
  bytes: number;
}

export interface Contender {
  name: string;
  play(round: Round): Promise<Score>;
  close(): unknown;
}

export async function timeRuns({ runs, atOnce }: Round, run: () => Promise<unknown>): Promise<number> {
  let started = 0;
  const begin = performance.now();
  const lane = async (): Promise<void> => {
    while (started++ < runs) await run();
  };
  await Promise.all(Array.from({ length: atOnce }, lane));
  return (performance.now() - begin) / 1000;
}

/** The size of a SQLite file once its log is written back, indexes included. */
export function storedBytes(db: { name: string; pragma(source: string): unknown }): number {
  db.pragma('wal_checkpoint(TRUNCATE)');
  return statSync(db.name).size;
}

export function mustEqual(actual: unknown, expected: unknown): void {
  if (actual !== expected) throw new Error(`The run gave ${actual}, not ${expected}`);
}

/** Runs in a contender's own process, and plays the rounds that it is sent. */
export function enter(run: (round: Round) => Promise<unknown>, bytes: () => number): void {
  process.on('message', async (round: Round) => {
    const before = bytes();
    const seconds = await timeRuns(round, () => run(round));
    process.send?.({ seconds, bytes: bytes() - before } satisfies Score);
  });
  process.once('disconnect', () => process.exit());
  process.send?.('ready');
}

/** Each contender has a process and a folder to itself, so that none pays for another's heap. */
export async function spawnContender(name: string, file: string, ...args: string[]): Promise<Contender> {
  const folder = mkdtempSync(join(tmpdir(), 'vermilion-bench-'));
  const env = {
    ...process.env,
    LANGSMITH_TRACING: 'false',
    LANGCHAIN_TRACING_V2: 'false',
    OPENAI_AGENTS_DISABLE_TRACING: '1',
  };
  const child = fork(join(import.meta.dirname, '..', file), [folder, ...args], { env });
  const answer = async (): Promise<unknown> => (await once(child, 'message'))[0];
  child.once('exit', (code) => {
    rmSync(folder, { recursive: true, force: true });
    if (code) throw new Error(`${name} failed`);
  });
  await answer();
  return {
    name,
    play(round) {
      child.send(round);
      return answer() as Promise<Score>;
    },
    close: () => child.kill(),
  };
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? Number.NaN;
}

/** A warm-up each, then rounds in turn. Gives each contender's median round. */
export async function alternate(contenders: Contender[], round: Round, rounds = 5): Promise<Score[]> {
  const scores = contenders.map((): Score[] => []);
  for (let played = 0; played <= rounds; played += 1) {
    for (const [index, contender] of contenders.entries()) scores[index]?.push(await contender.play(round));
  }
  return scores.map(([_warmUp, ...counted]) => ({
    seconds: median(counted.map(({ seconds }) => seconds)),
    bytes: median(counted.map(({ bytes }) => bytes)),
  }));
}

/** Prints runs per second, with the first contender's lead over each of the others. */
export async function race(title: string, contenders: Contender[], rounds: Round[]): Promise<void> {
  const rows = [];
  for (const round of rounds) {
    const scores = await alternate(contenders, round);
    for (const [index, { seconds, bytes }] of scores.entries()) {
      rows.push({
        'at once': round.atOnce,
        contender: contenders[index]?.name,
        'runs/s': Math.round(round.runs / seconds),
        'kB a run': Number((bytes / round.runs / 1000).toFixed(1)),
        'our lead': Number((seconds / (scores[0]?.seconds ?? 0)).toFixed(2)),
      });
    }
  }
  console.log(`\n${title}`);
  console.table(rows);
  for (const contender of contenders) await contender.close();
}
