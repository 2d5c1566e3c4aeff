import { stripVTControlCharacters } from 'node:util';

/** The total line of each common coverage report. */
const TOTALS = [
  // Istanbul's table, which Jest, Vitest, nyc and c8 print, and Node's own test runner.
  /^[^\w\n]{0,4}all files *\| *(\d+(?:\.\d+)?)/im,
  // coverage.py and pytest-cov.
  /^TOTAL(?: +\d+){2,4} +(\d+(?:\.\d+)?)%/m,
  // go test -cover.
  /\bcoverage: (\d+(?:\.\d+)?)%/i,
];

/** The percentage that a check's output reports, if it reports one. */
export function coverageIn(output: string): number | undefined {
  const plain = stripVTControlCharacters(output);
  const figure = TOTALS.map((total) => total.exec(plain)?.[1]).find((found) => found !== undefined);
  return figure === undefined ? undefined : Number(figure);
}
