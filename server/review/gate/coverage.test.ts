import { expect, it } from 'vitest';
import { coverageIn } from './coverage.ts';

it.each([
  ['\u001b[31mAll files\u001b[0m |   54.32 |    40 |', 54.32],
  ['# all files |  71.05 |   100.00 |', 71.05],
  ['app.py   10   2   80%\r\nTOTAL    120     66    45%\r\n', 45],
  ['ok  example/pkg 0.01s coverage: 12.5% of statements', 12.5],
  ['100% of 12 tests passed', undefined],
])('reads the coverage in %j', (output, percentage) => {
  expect(coverageIn(output)).toBe(percentage);
});
