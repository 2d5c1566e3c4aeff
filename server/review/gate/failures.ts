import { excerpt } from '../../../shared/summary.ts';

const FAILING = /\bnot ok\b|\bfail|error|assert|panic|traceback|expected|[✖✗✕×●]/i;
/** The name of a test that passed may well speak of errors. */
const PASSING = /^\s*(ok\b|pass|[✔✓√]|# subtest)|\bPASSED\b/i;
/** What follows a failing line usually says what was expected, and where. */
const LINES_AFTER = 6;
const CLOSING_LINES = 5;
const GAP = '[…]';

/** Cuts a check's output to about `length`, keeping the exit code, the failures wherever they stand, and the totals. */
export function failuresIn(output: string, length: number): string {
  if (output.length <= length) return output;
  const lines = output
    .trimEnd()
    .split('\n')
    .map((line) => excerpt(line, length / 2));
  const failing = lines.flatMap((line, index) => (FAILING.test(line) && !PASSING.test(line) ? [index] : []));
  const details = failing
    .flatMap((index) => Array.from({ length: LINES_AFTER + 1 }, (_, offset) => index + offset))
    .filter((index) => index < lines.length && !PASSING.test(lines[index] as string));
  const fromEnd = [...lines.keys()].reverse();

  const kept = new Set<number>();
  let room = length;
  for (const index of new Set([0, ...details, ...(details.length > 0 ? fromEnd.slice(0, CLOSING_LINES) : fromEnd)])) {
    room -= (lines[index] as string).length + 1;
    if (room < 0) break;
    kept.add(index);
  }
  return lines.flatMap((line, index) => (kept.has(index) ? [line] : kept.has(index - 1) ? [GAP] : [])).join('\n');
}
