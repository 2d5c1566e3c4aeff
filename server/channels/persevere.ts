import { setTimeout as sleep } from 'node:timers/promises';
import type { Sentence } from '../../shared/facts/index.ts';
import { ToldError } from '../errors.ts';

/** With the waits below, about two hours. */
const ATTEMPTS = 30;
const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 5 * 60_000;

/** A failure that may pass, such as a 429 or a dead network. Any other error is final. */
export class Setback extends ToldError {
  constructor(
    sentence: Sentence,
    readonly waitMs?: number,
  ) {
    super(sentence);
  }
}

export async function persevere<Result>(
  work: () => Promise<Result>,
  signal: AbortSignal,
  report: (problem: Sentence) => void,
): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Setback) || attempt >= ATTEMPTS || signal.aborted) throw error;
      report(error.sentence);
      const backoff = Math.min(FIRST_WAIT_MS * 2 ** (attempt - 1), LONGEST_WAIT_MS);
      await sleep(error.waitMs ?? backoff, undefined, { signal, ref: false });
    }
  }
}
