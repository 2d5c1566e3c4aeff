import { expect, test } from 'vitest';
import { nextDue } from './cron.ts';

function runs(cron: string, from: string, count: number) {
  let time = Date.parse(from);
  return Array.from({ length: count }, () => {
    time = nextDue({ cron, timeZone: 'America/New_York' }, time);
    return new Date(time).toISOString().slice(5, 16);
  });
}

test('a time that the clocks skip still runs, and one that they repeat runs once', () => {
  expect(runs('30 2,14 * * *', '2027-03-14T00:00Z', 2)).toEqual([expect.stringMatching(/^03-14T07:/), '03-14T18:30']);
  expect(runs('30 1,14 * * *', '2027-11-07T00:00Z', 2)).toEqual(['11-07T05:30', '11-07T19:30']);
});

test.each(['0 0 * * 0', '0 0 * * 7', '0  0\t* * sun', '@weekly'])('%s is Sunday at midnight', (cron) => {
  expect(runs(cron, '2027-01-01T00:00Z', 1)).toEqual(['01-03T05:00']);
});
