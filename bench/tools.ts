// What undo and the sandbox add to a command, and how long a query of a large table takes.
import { setTimeout as sleep } from 'node:timers/promises';
import { CLOCK_GRAIN_MS } from '../server/tools/history/disk.ts';
import { Harness } from '../tests/support/harness.ts';
import { call, type ScriptedCall, turns } from '../tests/support/model-server.ts';

const REPEATS = 5;

/** The milliseconds from start to result of each call, made one after the other. */
async function time(files: Record<string, string>, make: (round: number) => ScriptedCall): Promise<number[]> {
  const calls = Array.from({ length: REPEATS + 1 }, (_, round) => make(round));
  const settings = { officials: { works: { tools: ['*'] } } };
  const court = await Harness.create({
    server: 'process',
    files,
    settings,
    script: turns({ works: [...calls, 'Done.'] }),
  });
  try {
    await sleep(CLOCK_GRAIN_MS);
    const id = await court.issue('Measure', { official: 'works' });
    for (const { name } of calls) if (name === 'run_command') await court.decide('approve');
    await court.get(`/api/edicts/${id}?wait=45`);
    const [started, finished] = [await court.events(id, 'tool_started'), await court.events(id, 'tool_finished')];
    return calls.map((_, index) => {
      if (finished[index]?.payload.outcome !== 'ok')
        throw new Error(`Call ${index}: ${finished[index]?.payload.output}`);
      return finished[index].at - started[index].at;
    });
  } finally {
    await court.close();
  }
}

function report(label: string, [first, ...later]: number[]): void {
  console.log(`${label}: first ${first} ms, then median ${later.sort((a, b) => a - b)[Math.floor(REPEATS / 2)]} ms`);
}

for (const count of [100, 10_000]) {
  const files = Array.from({ length: count }, (_, n) => [`folder${n % 100}/${n}.txt`, String(n).padEnd(4096, '.')]);
  const change = (round: number): ScriptedCall => call('run_command', { command: `echo ${round} > changed.txt` });
  report(`A command among ${count} files of 4 kB`, await time(Object.fromEntries(files), change));
}

for (const count of [100, 100_000]) {
  const rows = Array.from(
    { length: count },
    (_, n) => `2026-03-${10 + (n % 20)},region ${n % 7},item ${n},${n % 50},${n}.25`,
  );
  const files = { 'sales.csv': ['day,region,item,units,amount', ...rows].join('\n') };
  const sum = (round: number): ScriptedCall =>
    call('query_table', { sql: `SELECT region, sum(amount) FROM 'sales.csv' WHERE units > ${round} GROUP BY 1` });
  report(`A grouped sum over ${count} rows`, await time(files, sum));
}
