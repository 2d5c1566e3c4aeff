import { expect, test } from 'vitest';
import { linkedPath } from './linked.ts';

const WORKSPACE = '/home/me/漕运 R&D';

test.each([
  ['报告.md', '', '报告.md'],
  ['./a%20b.md#top', '', 'a b.md'],
  ['../data/q1.csv', 'reports/q1.md', 'data/q1.csv'],
  ['q2.md', 'reports #1/q1.md', 'reports #1/q2.md'],
  [`${WORKSPACE}/a.md`, '', 'a.md'],
  ['../a.md', '', undefined],
  [`${WORKSPACE} 2/a.md`, '', undefined],
  [`//example.invalid${WORKSPACE}/a.md`, '', undefined],
  ['javascript:alert(1)', '', undefined],
  ['100%.md', '', undefined],
  ['#top', '', undefined],
])('a link to %s in "%s" names %s', (address, from, path) => {
  expect(linkedPath(address, WORKSPACE, from)).toBe(path);
});
