import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { HarnessOptions } from '../../../tests/support/harness.ts';
import type { Answer, Script } from '../../../tests/support/model-server.ts';
import type { GaugedCourt } from '../gauged-court.ts';

export const KB = 1024;
export const MB = KB * KB;

/** What is deferred runs when the trial ends, however it ends. */
export type TrialCourt = GaugedCourt & { defer(cleanUp: () => unknown): void };

export interface Trial {
  /** What must be thrown past the limit. */
  cause: RegExp;
  /** Gives the court input of that size. Throws its refusal, or says what was cut or held back. */
  send(court: TrialCourt, size: number): Promise<unknown>;
  options?: HarnessOptions;
  /** For a size that cannot be hit exactly: how far below and above the limit to try. */
  margin?: number;
  /** It spends its time waiting, so it runs beside the others. */
  waits?: boolean;
}

/** By the wording of their row in bench/limits.md. */
export type Trials = Record<string, Trial>;

export function trial(cause: RegExp, send: Trial['send'], more: Partial<Trial> = {}): Trial {
  return { cause, send, ...more };
}

export const xs = (length: number): string => 'x'.repeat(length);
export const nested = (levels: number): string => '['.repeat(levels) + ']'.repeat(levels);
export const countOf = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;
export const lastLine = (text: string): string => text.trimEnd().split('\n').at(-1) ?? '';
export const seconds = (count: number): Promise<void> => sleep(count * 1000, undefined, { ref: false });

/** `notice` is what the court said about the rest. */
export function requireAll(found: number, sent: number, notice = ''): void {
  if (found !== sent) throw new Error(`${found} of ${sent}. ${notice}`);
}

/** `notice` finds what the court put in place of a cut. */
export function requireWhole(found: string, sent: string, notice: RegExp): void {
  if (!found.includes(sent)) throw new Error(`Not whole. ${notice.exec(found)?.[0] ?? ''}`);
}

/** The count once it has reached `wanted`, or has stood still above zero for a while. */
export async function plateau(count: () => number | Promise<number>, wanted: number, stillMs = 2000): Promise<number> {
  for (let last = 0, since = Date.now(); ; await sleep(25)) {
    const now = await count();
    if (now !== last) [last, since] = [now, Date.now()];
    if (now >= wanted || (now > 0 && Date.now() - since > stillMs)) return now;
  }
}

/** Starts a server on loopback for this trial, and returns its host and port. */
export async function serve(court: TrialCourt, listener: RequestListener): Promise<string> {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  court.defer(() => server.close().closeAllConnections());
  return `127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export function set(court: TrialCourt, path: string[], value: unknown): Promise<unknown> {
  return court.send('PATCH', '/api/settings', { edits: [{ path, value }] });
}

/** Runs an edict of the official who has every tool. */
export function work(court: TrialCourt, script: Script): Promise<string> {
  court.model.script = script;
  return court.attend('Get to work', { official: 'works' });
}

/** What the model is shown after giving this answer. Throws the output of a call that fails. */
export async function resultOf(court: TrialCourt, answer: Answer): Promise<string> {
  const { script } = court.model;
  let result = '';
  court.model.script = (asked) => {
    result = asked.results[0] ?? result;
    return script(asked);
  };
  await court.perform(answer);
  return result;
}
