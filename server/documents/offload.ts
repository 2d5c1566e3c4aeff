import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { fact } from '../../shared/facts/index.ts';
import { CourtError } from '../errors.ts';
import { moduleBeside } from '../package.ts';
import type { Answer, Jobs, Request } from './worker.ts';

const TIME_LIMIT_MS = 60_000;
const MEMORY_LIMIT_MB = 2048;
const MAX_AT_ONCE = 3;
/** Longer than a model takes over its next query, which then finds libraries and tables loaded. */
export const KEPT_IDLE_MS = 120_000;
const HEAP_OPTIONS = [
  '--expose-gc',
  // Garbage is then collected before the process as a whole reaches its limit.
  `--max-old-space-size=${MEMORY_LIMIT_MB * 0.75}`,
  // A table is millions of small values, which a larger nursery moves less often.
  '--max-semi-space-size=64',
];
const WORKER = moduleBeside(import.meta.url, 'worker');

let running = 0;
const waiting: (() => void)[] = [];
/** The one used last comes last. Each has the timer that will end it. */
const idle = new Map<ChildProcess, NodeJS.Timeout>();

function start(): ChildProcess {
  const child = fork(WORKER, {
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    execArgv: [...process.execArgv, ...HEAP_OPTIONS],
    // Dates in a workbook have no zone, and must not take on this machine's.
    env: { TZ: 'UTC', PATH: process.env.PATH, SYSTEMROOT: process.env.SYSTEMROOT },
  });
  return child.on('exit', () => idle.delete(child));
}

function hire(): ChildProcess {
  const child = [...idle.keys()].at(-1) ?? start();
  clearTimeout(idle.get(child));
  idle.delete(child);
  child.ref();
  child.channel?.ref();
  return child;
}

/** An idle worker does not keep the server from ending, and ends with it. */
function release(child: ChildProcess): void {
  child.unref();
  child.channel?.unref();
  const dismiss = (): boolean => idle.delete(child) && child.kill('SIGKILL');
  idle.set(child, setTimeout(dismiss, KEPT_IDLE_MS).unref());
}

async function ask(child: ChildProcess, request: Request, signal?: AbortSignal): Promise<Answer> {
  const answered = new AbortController();
  const listening = { signal: signal ? AbortSignal.any([signal, answered.signal]) : answered.signal };
  const overrun = once(child, 'exit', listening).then(() => {
    const limits = { seconds: request.timeLimitMs / 1000, mb: MEMORY_LIMIT_MB };
    throw new CourtError('bad_input', fact('documentTooHeavy', limits));
  });
  const outcome = Promise.race([once(child, 'message', listening), overrun]);
  child.send(request);
  try {
    return (await outcome)[0];
  } catch (error) {
    child.on('error', () => {}).kill('SIGKILL');
    throw error;
  } finally {
    answered.abort();
  }
}

/** Runs a job in another process, because a thread cannot be stopped while SQLite runs a query. */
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
    const deadline = Date.now() + timeLimitMs;
    const isUsed = idle.size > 0;
    let child = hire();
    const answer = await ask(child, request, signal).catch((error) => {
      if (!isUsed || signal?.aborted || Date.now() >= deadline) throw error;
      // Memory that earlier jobs left behind must not count against this one.
      child = start();
      return ask(child, request, signal);
    });
    release(child);
    if ('error' in answer) throw new CourtError('bad_input', answer.error);
    return answer.value as Awaited<ReturnType<Jobs[Name]>>;
  } finally {
    const next = waiting.shift();
    if (next) next();
    else running -= 1;
  }
}
