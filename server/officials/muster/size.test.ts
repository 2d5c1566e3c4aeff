import { expect, it } from 'vitest';
import { needsIn } from './needs.ts';
import { guessSize } from './size.ts';

it.each([
  ['simple', 'Hello'],
  ['simple', 'compare Q1 revenue with last year and write a report'],
  ['simple', 'Make one calendar file for the meeting'],
  ['simple', 'Give me a plain summary of the distributed systems PDF'],
  ['simple', `Translate the following:\n${'Our bank-wide platform meets PCI, with failover, and queues. '.repeat(99)}`],
  ['standard', '做一个图书借阅系统，读者可以预约、续借，管理员能导出报表。'],
  ['complex', 'Rewrite this whole repository in Rust'],
  ['complex', 'Migrate our production database'],
  ['enterprise', 'One records system for our 40 hospitals, HIPAA compliant, with failover between two regions.'],
])('guesses %s for: %s', (tier, text) => {
  expect(guessSize(text).tier).toBe(tier);
});

it.each([
  ['Make a notes site with no database, login or payments', ['frontend']],
  ['做個網站，存進資料庫。不需要支付。', ['frontend', 'database']],
  ['Upgrade with no downtime for the Postgres cluster', ['database']],
])('finds what "%s" asks for, and not what it rules out', (text, needs) => {
  expect([...needsIn(text, 'simple').keys()]).toEqual(needs);
});
