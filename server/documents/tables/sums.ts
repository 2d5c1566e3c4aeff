import type Database from 'better-sqlite3';

interface Sum {
  sum: number;
  /** What rounding has lost so far (Neumaier's summation). */
  lost: number;
  count: number;
}

/** What is lost in adding two numbers. */
export function roundingOf(a: number, b: number): number {
  return Math.abs(a) >= Math.abs(b) ? a - (a + b) + b : b - (a + b) + a;
}

/**
 * SQLite's own count text as zero without a word. Where one row stands for several, each also takes how many times its
 * value counts, and how many values that makes.
 */
export function replaceSums(database: Database.Database): void {
  const add =
    (sign: number) =>
    (state: Sum, value: unknown, times = 1, count = 1): Sum => {
      if (value === null) return state;
      if (typeof value !== 'number') throw new Error(`"${value}" is text, so it cannot be added up`);
      const term = sign * value * times;
      return {
        sum: state.sum + term,
        lost: state.lost + roundingOf(state.sum, term),
        count: state.count + sign * count,
      };
    };
  const results: Record<string, (total: number, count: number) => number | null> = {
    sum: (total, count) => (count > 0 ? total : null),
    total: (total) => total,
    avg: (total, count) => (count > 0 ? total / count : null),
  };
  for (const [name, result] of Object.entries(results)) {
    const common = {
      start: () => ({ sum: 0, lost: 0, count: 0 }),
      result: ({ sum, lost, count }: Sum) => result(Number((sum + lost).toPrecision(15)), count),
      deterministic: true,
    };
    database.aggregate<Sum>(name, { ...common, step: add(1), inverse: add(-1) });
    database.aggregate<Sum>(`weighted_${name}`, { ...common, step: add(1), varargs: true });
  }
}
