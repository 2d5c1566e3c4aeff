import type Database from 'better-sqlite3';

interface Sum {
  sum: number;
  /** What rounding has lost so far (Neumaier's summation). */
  lost: number;
  count: number;
}

/** SQLite's own count text as zero without a word. */
export function replaceSums(database: Database.Database): void {
  const add =
    (sign: number) =>
    (state: Sum, value: unknown): Sum => {
      if (value === null) return state;
      if (typeof value !== 'number') throw new Error(`"${value}" is text, so it cannot be added up`);
      const term = sign * value;
      const sum = state.sum + term;
      const lost = Math.abs(state.sum) >= Math.abs(term) ? state.sum - sum + term : term - sum + state.sum;
      return { sum, lost: state.lost + lost, count: state.count + sign };
    };
  const results: Record<string, (total: number, count: number) => number | null> = {
    sum: (total, count) => (count > 0 ? total : null),
    total: (total) => total,
    avg: (total, count) => (count > 0 ? total / count : null),
  };
  for (const [name, result] of Object.entries(results)) {
    database.aggregate<Sum>(name, {
      start: () => ({ sum: 0, lost: 0, count: 0 }),
      step: add(1),
      inverse: add(-1),
      result: ({ sum, lost, count }) => result(Number((sum + lost).toPrecision(15)), count),
      deterministic: true,
    });
  }
}
