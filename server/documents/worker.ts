import { Worker } from 'node:worker_threads';
import { messageOf } from '../errors.ts';

/** Each job loads only its own libraries. */
const jobs = {
  unpack: async () => (await import('./unpack.ts')).unpack,
  webPage: async () => (await import('./html.ts')).htmlText,
  query: async () => (await import('./tables/query.ts')).query,
  previewSheets: async () => (await import('./tables/preview.ts')).previewSheets,
};

export type Jobs = { [Name in keyof typeof jobs]: Awaited<ReturnType<(typeof jobs)[Name]>> };
export type Answer = { value: unknown } | { error: string };
export interface Request {
  job: keyof Jobs;
  args: unknown[];
  timeLimitMs: number;
  memoryLimitMb: number;
}

// On a thread of its own, it holds the limits while the job blocks this one, also if the server has died.
const WATCHDOG = `
  const { timeLimitMs, memoryLimitMb } = require('node:worker_threads').workerData;
  const end = () => process.kill(process.pid, 'SIGKILL');
  setTimeout(end, timeLimitMs);
  setInterval(() => process.memoryUsage.rss() > memoryLimitMb * 2 ** 20 && end(), 100);`;

process.on('message', async ({ job, args, ...limits }: Request) => {
  new Worker(WATCHDOG, { eval: true, execArgv: [], workerData: limits });
  const answer: Answer = await jobs[job]()
    .then(async (run) => ({ value: await (run as (...args: unknown[]) => unknown)(...args) }))
    .catch((error) => ({ error: messageOf(error) }));
  process.send?.(answer);
});
