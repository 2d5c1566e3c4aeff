import { ModelError } from '../kernel/ports.ts';
import type { Adapter } from './adapter.ts';

/**
 * Servers of one format differ in what they take, and say so only by refusing. `refusals` holds the words with which
 * each concession is asked for. It is made at once and kept, so it costs one refused request.
 */
export function conceding<Name extends string>(
  refusals: Partial<Record<Name, RegExp>>,
  adapterFor: (conceded: ReadonlySet<Name>) => Adapter,
): Adapter {
  const conceded = new Set<Name>();
  return async function attempt(request, effect) {
    const before = new Set(conceded);
    try {
      return await adapterFor(before)(request, effect);
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      const names = Object.keys(refusals) as Name[];
      const asked = names.find((name) => !before.has(name) && refusals[name]?.test(error.message));
      if (!asked) throw error;
      conceded.add(asked);
      return attempt(request, effect);
    }
  };
}

/** Claude's thinking is signed for the prompt before it, which a compaction, a new date or a new tool changes. */
export const STALE_THINKING = /bound to a different conversation/;
