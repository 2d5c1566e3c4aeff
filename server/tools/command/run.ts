import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Effect } from '../../kernel/ports.ts';
import { commandEnvironment } from './environment.ts';
import { type Confinement, sandboxPrefix, sandboxProblem } from './sandbox.ts';
import { Transcript } from './transcript.ts';
import { endProcessGroup, endProcessTree } from './tree.ts';

/** How long to wait for the end of the output when a process that escaped still holds the pipe. */
const DRAIN_MS = 1000;
/** Nobody is at a terminal to answer a prompt, page through text or stop a watch mode. */
const UNATTENDED = { CI: '1', NO_COLOR: '1', TERM: 'dumb', PAGER: 'cat', GIT_PAGER: 'cat', GIT_TERMINAL_PROMPT: '0' };

/** Plain JSON, so that another machine can run it. */
export interface CommandJob {
  command: string;
  workspace: string;
  limits: { timeoutMs: number; outputLength: number };
  /** Null runs the command unconfined. Otherwise it runs in the sandbox or not at all. */
  sandbox: Omit<Confinement, 'workspace'> | null;
  /** Names of further environment variables to pass on. */
  variables: string[];
}

export interface CommandOutcome {
  /** Null if a signal ended it. */
  exitCode: number | null;
  timedOut: boolean;
  /** Standard output and standard error, in the order written. */
  output: string;
}

export type RunCommand = (job: CommandJob, effect: Effect) => Promise<CommandOutcome>;

/** Caches go to the temporary folder, since the home folder cannot be written to. */
function scratchVariables(scratch: string): Record<string, string> {
  const cache = join(scratch, 'cache');
  return {
    TMPDIR: scratch,
    XDG_CACHE_HOME: cache,
    npm_config_cache: join(cache, 'npm'),
    npm_config_update_notifier: 'false',
  };
}

function start({ command, workspace, sandbox, variables }: CommandJob, scratch: string) {
  const env = { ...UNATTENDED, ...commandEnvironment(variables), ...(sandbox && scratchVariables(scratch)) };
  const stdio: ['ignore', 'pipe', 'pipe'] = ['ignore', 'pipe', 'pipe'];
  if (process.platform === 'win32')
    return spawn(command, { cwd: workspace, env, stdio, shell: true, windowsHide: true });
  const shell = existsSync('/bin/bash') ? '/bin/bash' : '/bin/sh';
  const prefix = sandbox ? sandboxPrefix({ ...sandbox, workspace }, scratch) : [];
  // One pipe for both streams keeps their order.
  const line = ['-c', 'exec "$@" 2>&1', 'sh', ...prefix, shell, '-c', command];
  return spawn('/bin/sh', line, { cwd: workspace, env, stdio, detached: true });
}

async function supervise(job: CommandJob, scratch: string, effect: Effect): Promise<CommandOutcome> {
  effect.signal.throwIfAborted();
  const child = start(job, scratch);
  const transcript = new Transcript(job.limits.outputLength, (text) => effect.stream('text', text));
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', (text) => transcript.add(text));
  const closed = new Promise((resolve) => child.on('close', resolve));
  const end = (): void => void (child.pid && endProcessTree(child.pid));
  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    end();
  }, job.limits.timeoutMs);
  effect.signal.addEventListener('abort', end);
  try {
    const [exitCode] = (await once(child, 'exit')) as [number | null];
    if (child.pid) endProcessGroup(child.pid);
    await Promise.race([closed, delay(DRAIN_MS, undefined, { ref: false })]);
    return { exitCode, timedOut, output: transcript.finish() };
  } finally {
    clearTimeout(timer);
    effect.signal.removeEventListener('abort', end);
    child.stdout.destroy();
    child.stderr.destroy();
  }
}

/** Settles only once the command's processes have ended, also when the effect is aborted. */
export const runCommand: RunCommand = async (job, effect) => {
  if (!existsSync(job.workspace)) throw new Error(`The workspace ${job.workspace} does not exist.`);
  const problem = job.sandbox && sandboxProblem();
  if (problem) throw new Error(`The command needs a sandbox, but ${problem}.`);
  // Bubblewrap gives each command a /tmp of its own.
  if (!job.sandbox || process.platform !== 'darwin') return supervise(job, '/tmp', effect);
  const scratch = await mkdtemp(join(tmpdir(), 'vermilion-'));
  return supervise(job, scratch, effect).finally(() => rm(scratch, { recursive: true, force: true }));
};
