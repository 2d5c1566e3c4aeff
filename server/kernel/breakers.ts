import { fact } from '../../shared/facts/index.ts';
import type { Assignment, TurnStep } from '../../shared/memorial.ts';
import { causeOf } from '../errors.ts';
import type { Deadline } from './effects.ts';
import type { Limits } from './ports.ts';
import { ModelError } from './ports.ts';
import {
  ATTEMPTS,
  FIRST_RETRY_MS,
  LONGEST_BACKOFF_MS,
  LONGEST_CALL_MINUTES,
  LONGEST_RETRY_AFTER_MS,
  LOOP_WINDOW,
} from './tuning.ts';

function sameCalls(a: TurnStep, b: TurnStep): boolean {
  return (
    a.calls.length === b.calls.length &&
    a.calls.every((call, index) => {
      const other = b.calls[index];
      return (
        call.name === other?.name &&
        call.output === other.output &&
        JSON.stringify(call.args) === JSON.stringify(other.args)
      );
    })
  );
}

/** How many recent turns made the latest turn's calls and got its results. Zero once anything has followed that turn. */
export function repetitions({ steps }: Assignment): number {
  let latest: TurnStep | undefined;
  let alike = 0;
  for (let index = steps.length - 1, turns = 0; index >= 0 && turns < LOOP_WINDOW; index -= 1) {
    const step = steps[index];
    if (step?.kind === 'input' && (!latest || step.from === 'emperor' || step.from === 'rework')) break;
    if (step?.kind !== 'turn') continue;
    latest ??= step;
    if (latest.calls.length === 0) break;
    turns += 1;
    if (sameCalls(latest, step)) alike += 1;
  }
  return alike;
}

export function asModelError(error: unknown): ModelError {
  const { kind, retryAfterMs } =
    error instanceof ModelError ? error : { kind: 'server_error' as const, retryAfterMs: undefined };
  const cause = causeOf(error);
  return new ModelError(kind, typeof cause === 'string' ? fact('modelFault', { text: cause }) : cause, retryAfterMs);
}

/** The wait before the next attempt, or undefined when there should be none. `failures` includes this one. */
export function retryDelay({ kind, retryAfterMs = 0 }: ModelError, failures: number): number | undefined {
  if (failures >= (ATTEMPTS[kind] ?? 1) || retryAfterMs > LONGEST_RETRY_AFTER_MS) return undefined;
  if (kind === 'context_too_long') return 0;
  // Jitter keeps officials who failed together from coming back together.
  const backoff = Math.min(FIRST_RETRY_MS * 2 ** (failures - 1), LONGEST_BACKOFF_MS) * (1 + Math.random() / 4);
  return Math.ceil(Math.max(retryAfterMs, backoff));
}

/** Ends a model call that falls silent, and one that never stops talking. */
export function modelDeadline({ modelSilenceSeconds, budget }: Limits, fail: (error: ModelError) => void): Deadline {
  const minutes = Math.max(budget.minutes, LONGEST_CALL_MINUTES);
  const endless = Date.now() + minutes * 60_000;
  return {
    ms: modelSilenceSeconds * 1000,
    renewedUntil: endless,
    passed() {
      const silent = fact('modelSilent', { n: modelSilenceSeconds });
      const unending = fact('modelEndless', { n: minutes });
      fail(Date.now() < endless ? new ModelError('timeout', silent) : new ModelError('bad_request', unending));
    },
  };
}
