import { expect, test } from 'vitest';
import { askTables } from '../../server/documents/tables/ask.ts';
import { briefTable } from '../../server/documents/tables/large/brief.ts';
import { query } from '../../server/documents/tables/query.ts';

const rows = Array.from({ length: 21_000 }, (_, n) => {
  const region = ['North', 'north', ' South', '"East, ""far"""'][n % 4];
  return `${1 + Math.floor(n / 800)}/02/2026,${region},Consignment number ${n},${n % 5},${n % 11 === 0 ? '' : `${(n % 997) - 30}.10`}`;
});
const fileOf = (lines: string[], name: string) => {
  const bytes = Buffer.from(['Ledger', 'day,region,item,units,amount', ...lines, ''].join('\r\n'));
  return { table: 't.csv', path: 't.csv', bytes, hash: name };
};
const plain = fileOf(rows, 'plain');
const result = async (sql: string, source = plain, more = {}) =>
  (await query({ sql, sources: [source], workspace: '.', ...more })).replace(/\n\[.*/g, '');

test.each([
  'SELECT * FROM "t.csv" LIMIT 3',
  'SELECT count(*), count(), count(amount), count(*) / 11, total(amount) FROM "t.csv"',
  'SELECT region, sum(amount), avg( "amount" ), min(amount), max(amount) AS most FROM "t.csv" GROUP BY 1',
  `SELECT strftime('%d', day) d, round(sum(units * amount), 2), avg(units + 1) FROM "t.csv" WHERE region LIKE 'n%' GROUP BY d HAVING count(*) > 3`,
  `SELECT count(DISTINCT region), sum(DISTINCT units), sum(amount) FILTER (WHERE units = 2), sum(region = 'NORTH') FROM "t.csv"`,
  'SELECT sum(amount), count(*) FROM "t.csv" WHERE amount > 5000',
  'SELECT DISTINCT region FROM "t.csv"',
])('%s gives the same without loading every row', async (sql) => {
  expect(briefTable(sql, plain, {})).toBeDefined();
  // A file with an encoding is always loaded whole.
  expect(await result(sql)).toBe(await result(sql, plain, { encoding: 'utf-8' }));
});

test.each([
  'SELECT * FROM "t.csv" WHERE units = 1 LIMIT 3',
  'SELECT group_concat(units) FROM "t.csv"',
  'SELECT sum(units) OVER () FROM "t.csv"',
  'SELECT count(*) FROM "t.csv" a, "t.csv" b',
  'SELECT *, max(amount) FROM "t.csv"',
])('%s needs every row', (sql) => expect(briefTable(sql, plain, {})).toBeUndefined());

test('a plain table that is loaded whole has the same rows and notes as any other', async () => {
  const asked = { sql: 'SELECT * FROM "t.csv" ORDER BY amount DESC, item', sources: [plain], workspace: 'whole' };
  expect(await query(asked)).toBe(await query({ ...asked, encoding: 'utf-8' }));
});

test.each([
  ['a total', [...rows, ',Total,,42000,']],
  ['a total in any words', [...rows, '28/02/2026,Yhteensä,kaikki,42000,']],
  ['a repeated header', rows.toSpliced(9000, 0, 'day,region,item,units,amount')],
  ['a remark', [...rows, '', 'Source: the ledger']],
])('%s far down is still left out', async (name, lines) => {
  expect(await result('SELECT count(*) n FROM "t.csv"', fileOf(lines, name))).toBe('n\n21000');
});

test('a word far down among the figures is still found', async () => {
  const source = fileOf(rows.with(9000, '12/02/2026,North,x,1,about 3'), 'word');
  await expect(result('SELECT sum(amount) FROM "t.csv"', source)).rejects.toThrow(
    '"about 3" in row 9003 is not a number',
  );
});

test('code gets rows, whether or not the other process still has the file', async () => {
  for (const sql of ['SELECT max(units) n FROM "t.csv"', 'SELECT units n FROM "t.csv" ORDER BY 1 DESC LIMIT 1'])
    expect(await askTables('select', { sql, sources: [plain], workspace: '.' })).toMatchObject({
      columns: ['n'],
      rows: [[4]],
    });
});
