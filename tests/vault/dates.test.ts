import { expect, test } from 'vitest';
import { periodIn } from '../../server/vault/periods.ts';
import { dayOf } from '../../shared/vault.ts';
import { testCourt } from '../support/court.ts';
import { add, contextFor, texts } from './support.ts';

test.each([
  ['What broke Last Week?', '2026-02-23', '2026-03-01'],
  ['我上个月去了哪里', '2026-02-01', '2026-02-28'],
  ['上個星期的會議', '2026-02-23', '2026-03-01'],
  ["yesterday's notes", '2026-03-03', '2026-03-03'],
  ['11 days ago', '2026-02-21', '2026-02-21'],
  ['costs in December 2025', '2025-12-01', '2025-12-31'],
  ['2025年11月的账', '2025-11-01', '2025-11-30'],
  ['去年', '2025-01-01', '2025-12-31'],
  ['the last weekend', undefined, undefined],
  ['上上周', undefined, undefined],
])('on Wednesday 4 March 2026, "%s" is from %s to %s', (query, first, last) => {
  expect(periodIn(query, new Date(2026, 2, 4))?.days).toEqual(first && [first, last]);
});

test('a query that names a period finds its memories first, and officials get the date', async () => {
  const court = await testCourt();
  const lastWeek = dayOf(new Date().setDate(new Date().getDate() - 7));
  await add(court, { text: 'A long meeting with the miller', asOf: lastWeek }, { text: 'Meeting', asOf: '2019-05-01' });
  expect(await texts(court, 'meeting')).toEqual(['Meeting', 'A long meeting with the miller']);
  expect(await texts(court, 'meeting last week')).toEqual(['A long meeting with the miller', 'Meeting']);
  expect(await texts(court, '上周发生了什么')).toEqual(['A long meeting with the miller']);
  expect(await contextFor(court, 'Plan a meeting')).toContain('asOf="2019-05-01">Meeting');
  expect((await court.request('POST', '/api/memories', [{ text: 'a', asOf: '1/2/2026' }])).status).toBe(400);
});
