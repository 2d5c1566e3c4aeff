import { fork } from 'node:child_process';
import { extname, join } from 'node:path';
import { CourtError } from '../errors.ts';
import type { Answer, Jobs, Request } from './worker.ts';

const TIME_LIMIT_MS = 60_000;
const MEMORY_LIMIT_MB = 2048;
const MAX_AT_ONCE = 3;
const WORKER = join(import.meta.dirname, `worker${extname(import.meta.filename)}`);

let running = 0;
const waiting: (() => void)[] = [];

function inProcess(request: Request, signal?: AbortSignal): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const child = fork(WORKER, {
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      // Dates in a workbook have no zone, and must not take on this machine's.
      env: { TZ: 'UTC', PATH: process.env.PATH, SYSTEMROOT: process.env.SYSTEMROOT },
      killSignal: 'SIGKILL',
      signal,
    });
    child.on('error', reject);
    child.on('message', (answer: Answer) => {
      if ('error' in answer) reject(new CourtError('bad_input', answer.error));
      else resolve(answer.value);
      child.kill('SIGKILL');
    });
    child.on('close', () => {
      const limits = `${request.timeLimitMs / 1000} s or ${MEMORY_LIMIT_MB} MB of memory`;
      reject(new CourtError('bad_input', `Stopped: it needs more than ${limits}.`));
    });
    child.send(request, (error) => error && reject(error));
  });
}

/** Runs a job in a process of its own, because a thread cannot be stopped while SQLite runs a query. */
export async function offload<Name extends keyof Jobs>(
  job: Name,
  args: Parameters<Jobs[Name]>,
  signal?: AbortSignal,
  timeLimitMs: number = TIME_LIMIT_MS,
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  if (running === MAX_AT_ONCE) await new Promise<void>((resolve) => waiting.push(resolve));
  else running += 1;
  try {
    signal?.throwIfAborted();
    const request = { job, args, timeLimitMs, memoryLimitMb: MEMORY_LIMIT_MB };
    return (await inProcess(request, signal)) as Awaited<ReturnType<Jobs[Name]>>;
  } finally {
    const next = waiting.shift();
    if (next) next();
    else running -= 1;
  }
}
