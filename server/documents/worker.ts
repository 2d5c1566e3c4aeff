import { Worker } from 'node:worker_threads';
import { messageOf } from '../errors.ts';
import type { Passage } from './passages.ts';

const jobs = {
  unpack: async (bytes: Uint8Array, name: string): Promise<Passage[]> =>
    (await import('./unpack.ts')).unpack(bytes, name),
  webPage: async (html: string, url: string): Promise<string> => (await import('./html.ts')).htmlText(html, url),
};

export type Jobs = typeof jobs;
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
  const answer: Answer = await (jobs[job] as (...args: unknown[]) => Promise<unknown>)(...args).then(
    (value) => ({ value }),
    (error) => ({ error: messageOf(error) }),
  );
  process.send?.(answer);
});
