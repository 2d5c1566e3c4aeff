// Latency-bound work on 1, 2 and 4 workers, then work without latency, which shows where the one kernel is the limit.
import { setTimeout as sleep } from 'node:timers/promises';
import { Harness } from '../tests/support/harness.ts';
import { QUEUE_PROGRAM, startFleet } from '../tests/support/queue.ts';
import { edictRunner } from './support/api.ts';
import { timeRuns } from './support/contest.ts';
import { FIGURES, FILE, flowAnswer, REQUEST, SYNTHESIS } from './support/work.ts';

if (!QUEUE_PROGRAM) throw new Error('This benchmark needs valkey-server or redis-server on PATH.');
let latencyMs = 200;
const court = await Harness.create({
  server: 'none',
  files: { [FILE]: FIGURES },
  script: ({ official, turn }) => sleep(latencyMs).then(() => flowAnswer(official, turn)),
});
court.model.keepRequests = false;
const fleet = await startFleet(court);
court.options.server = 'process';
await court.start();
const api = edictRunner(court);
const rows: object[] = [];

async function measure(workers: number, runs: number): Promise<void> {
  const seconds = await timeRuns({ runs, atOnce: 40 }, () => api.run(REQUEST, SYNTHESIS));
  rows.push({
    'workers (8 calls each)': workers,
    'model latency, ms': latencyMs,
    'model calls/s': Math.round((8 * runs) / seconds),
  });
}

let started = 0;
for (const workers of [1, 2, 4]) {
  for (; started < workers; started += 1) await fleet.startWorker();
  await measure(workers, 40 * workers);
}
latencyMs = 0;
await measure(started, 1000);
console.log('\nThe flow through the queue');
console.table(rows);
await api.close();
await court.close();
await fleet.close();
