import { Worker } from 'node:worker_threads';
import type { Sentence } from '../../shared/facts/index.ts';
import { causeOf } from '../errors.ts';

/** Each job loads only its own libraries. */
const jobs = {
  unpack: async () => (await import('./unpack.ts')).unpack,
  pictureIn: async () => (await import('./unpack.ts')).pictureIn,
  recognise: async () => (await import('./ocr.ts')).recognise,
  webPage: async () => (await import('./web-page.ts')).readWebPage,
  query: async () => (await import('./tables/query.ts')).query,
  select: async () => (await import('./tables/query.ts')).select,
  make: async () => (await import('./making/make.ts')).make,
  edit: async () => (await import('./editing/edit.ts')).edit,
  pageOf: async () => (await import('./pages.ts')).pageOf,
  previewSheets: async () => (await import('./tables/preview.ts')).previewSheets,
};

export type Jobs = { [Name in keyof typeof jobs]: Awaited<ReturnType<(typeof jobs)[Name]>> };
export type Answer = { value: unknown } | { error: Sentence };
export interface Request {
  job: keyof Jobs;
  args: unknown[];
  timeLimitMs: number;
  memoryLimitMb: number;
}

/** What a job leaves behind beyond this is collected at once, or it would count against the next job's limit. */
const MAX_GARBAGE_BYTES = 100 * 2 ** 20;

// On a thread of its own, it holds the limits while the job blocks this one, also if the server has died.
const WATCHDOG = `
  const end = () => process.kill(process.pid, 'SIGKILL');
  let timers = [];
  require('node:worker_threads').parentPort.on('message', (limits) => {
    timers.forEach(clearTimeout);
    timers = !limits ? [] : [
      setTimeout(end, limits.timeLimitMs),
      setInterval(() => process.memoryUsage.rss() > limits.memoryLimitMb * 2 ** 20 && end(), 100),
    ];
  });`;
const watchdog = new Worker(WATCHDOG, { eval: true, execArgv: [] });

function collectGarbage(): void {
  const { heapUsed, external } = process.memoryUsage();
  if (heapUsed + external > MAX_GARBAGE_BYTES) globalThis.gc?.();
}

process.on('disconnect', () => process.exit());
process.on('message', async ({ job, args, ...limits }: Request) => {
  watchdog.postMessage(limits);
  const answer: Answer = await jobs[job]()
    .then(async (run) => ({ value: await (run as (...args: unknown[]) => unknown)(...args) }))
    .catch((error) => ({ error: causeOf(error) }));
  watchdog.postMessage(null);
  process.send?.(answer, () => setImmediate(collectGarbage));
});
