import { describe, expect, test } from 'vitest';
import type { Reading } from './columns.ts';
import { query } from './query.ts';
import { referencesIn } from './references.ts';

const source = (path: string, csv: string) => ({ table: path, path, bytes: Buffer.from(csv), hash: csv });
const ask = (csv: string, sql: string, reading: Reading = {}) =>
  query({
    sql: sql.replace(/ FROM t\b/g, " FROM 't.csv'"),
    sources: [source('t.csv', csv)],
    workspace: '.',
    ...reading,
  });
const figures = async (...args: Parameters<typeof ask>) => (await ask(...args)).split('\n')[1];

describe('a table gives the same figures however it was saved', () => {
  const clean = 'day,region,amount\n2026-01-13,North,1200.5\n2026-02-01,South,-30.25\n';
  test.each(
    Object.entries({
      clean,
      'BOM, CRLF and empty rows': `\uFEFF\r\n${clean.replaceAll('\n', '\r\n,,\r\n')}`,
      'semicolons and decimal commas': 'Day;Region;Amount\n13.01.2026;North;1.200,50 €\n01.02.2026;South;-30,25 €',
      'a declared separator': `sep=|\n${clean.replaceAll(',', '|')}`,
      'tabs and an index without a name':
        '\tday\tregion\tamount\n0\t2026/1/13\tNorth\t1 200.5\n1\t2026/2/1\tSouth\t−30.25',
      accounting: 'day, region, amount\n1/13/2026, north , "$1,200.50"\n2/1/2026, South, ($30.25)',
      Chinese: 'day,region,amount\n2026年1月13日,North,￥１２００.５\n2026年2月1日,South,-30.25',
      'names of months': 'day,region,amount\n"Jan 13, 2026",North,1200.5\n1-Feb-26,South,30.25-',
      'a title, a total and a remark': `Sales,,\nExported,2026-04-01,\n\n${clean}Total,,1170.25\n\nSource: ledger`,
      'dollars in French': 'day;region;amount\n13/01/2026;North;1 200,50 $US\n01/02/2026;South;-30,25 $US',
      'a row of units': clean.replace('\n', '\n,,$\n'),
      'day counts': clean.replace('2026-01-13', '46035').replace('2026-02-01', '46054'),
      'subtotals and a total without a label': `${clean.replace('2026-02', ',North total,1200.5\n2026-02')},,1170.25`,
      'a repeated header': clean.replace('2026-02', 'day,region,amount\n2026-02'),
    }),
  )('%s', async (_, csv) => {
    const sql = "SELECT count(*), sum(amount), min(day), max(day), sum(region = 'North') FROM t";
    expect(await figures(csv, sql)).toBe('2,1170.25,2026-01-13,2026-02-01,1');
  });
});

test('what is left out is named, and a firm called Total is not', async () => {
  expect(await ask('firm,sales\nA,1\nB,2\nTotal,3', 'SELECT sum(sales) FROM t')).toMatch(
    /\n3\n.*Left out.*row 4 \(Total, 3\)/,
  );
  expect(await ask('firm,sales\nA,1\nB,2\nTotal,9', 'SELECT sum(sales) FROM t')).toMatch(/\n12\n.*counted as data/);
});

test.each([
  ['a;b\nx;1.234', '"1.234" in row 2 can be read in two ways. Set decimal'],
  ['a,b\nx,01/02/2026', '"01/02/2026" in row 2 can be read in two ways. Set dates'],
  ['a,b\nx,1\ny,2\nz,about 3', '"about 3" in row 4 is not a number'],
  ['a,b\nx,$1\ny,€2', 'It mixes $ and €'],
  ['a;b\nx;1,5\ny;2.5', 'has a decimal comma'],
  ['a,b\nx,1\ny,1,200\nz,3', 'row 3 (y, 1, 200) has more values than there are columns'],
  ['a,b\nx,"1\ny,2', 'row 2'],
  ['a,b\nx,12 kg', '"12 kg" is text, so it cannot be added up'],
  ['\n\n', 'it is empty'],
])('%j is refused with its cause', async (csv, cause) => {
  await expect(ask(csv, 'SELECT sum(b) FROM t')).rejects.toThrow(cause);
});

test('gaps and labels that look alike are pointed out', async () => {
  const answer = await ask('Exported by,Ann\n\nregion,sales\nNorth,1\nNorth.,2\nSouth,n/a', 'SELECT sum(sales) FROM t');
  for (const part of ['\n3\n', 'has both "North" and "North."', 'no value in 1 of 3 rows'])
    expect(answer).toContain(part);
});

test('options settle what the file leaves open', async () => {
  expect(await figures('a;b\n01/02/2026;1.234', 'SELECT * FROM t', { decimal: ',', dates: 'dmy' })).toBe(
    '2026-02-01,1234',
  );
});

test('arithmetic is as on paper, and codes stay as they are', async () => {
  const csv = 'zip,card,a,b\n01234,12345678901234567890,1000000.1,3\n20000,1,-1000000,2\n30000,2,N/A,';
  expect(await figures(csv, 'SELECT min(zip), min(length(card) < 20), sum(a), count(a), max(b) / min(b) FROM t')).toBe(
    '01234,0,0.1,2,1.5',
  );
  expect(await ask('m,v\n1,0.1\n2,0.2\n3,0.3', 'SELECT sum(v) OVER (ORDER BY m ROWS 1 PRECEDING) s FROM t')).toBe(
    's\n0.1\n0.3\n0.5',
  );
});

test('years can head columns, and a table can have no header', async () => {
  expect(await figures('region,2025,2026\nNorth,10,20\nSouth,1,2', 'SELECT sum("2026") FROM t')).toBe('22');
  expect(await figures('North,10\nSouth,1', 'SELECT sum(column2) FROM t')).toBe('11');
});

test.each(['DELETE FROM t', "ATTACH ':memory:' AS b", 'SELECT 1; SELECT 2', 'WITH x AS (SELECT 1) DELETE FROM t'])(
  '%s is not run',
  (sql) => expect(ask('a\n1', sql)).rejects.toThrow(/one SELECT|more than one statement/),
);

test('files are found where tables stand, and nowhere else', () => {
  const { references } = referencesIn(
    `SELECT 'label.csv', * FROM dir/a-1.csv a, "b.TSV" JOIN (SELECT 1, 'no.csv' FROM 'it''s.xlsx#Q 1') -- FROM c.csv`,
  );
  expect(references.map(({ path, sheet }) => [path, sheet])).toEqual([
    ['dir/a-1.csv', undefined],
    ['b.TSV', undefined],
    ["it's.xlsx", 'Q 1'],
  ]);
});

describe('a table is kept for the next query', () => {
  const sum = 'SELECT sum(b) FROM "t.csv"';
  const unread = (csv: string) => ({ ...source('t.csv', csv), bytes: Buffer.from('a,b\nx,-1') });

  test('and is not read again, also after other files were queried', async () => {
    const csv = 'a,b\nx,1\ny,2';
    await ask(csv, sum);
    await query({ sql: 'SELECT * FROM "u.csv"', sources: [source('u.csv', 'c,d\nx,5')], workspace: '.' });
    expect(await query({ sql: sum, sources: [unread(csv)], workspace: '.' })).toBe('sum(b)\n3');
  });

  test('unless its file or the way to read it has changed', async () => {
    expect(await figures('a;b\nx;1.234', sum, { decimal: '.' })).toBe('1.234');
    expect(await figures('a;b\nx;1.234', sum, { decimal: ',' })).toBe('1234');
    expect(await figures('a;b\nx;2.234', sum, { decimal: ',' })).toBe('2234');
  });

  test('but only a query that names its file finds it, and another workspace never does', async () => {
    await ask('a,b\nx,1', sum);
    await expect(query({ sql: sum, sources: [], workspace: '.' })).rejects.toThrow('no such table');
    const tables = await query({ sql: 'SELECT count(*) AS n FROM sqlite_master', sources: [], workspace: 'other' });
    expect(tables).toBe('n\n0');
  });
});

test('every row of a table that is stored in several batches arrives', async () => {
  const rows = Array.from({ length: 1001 }, (_, index) => `x,${index}`);
  expect(await figures(['a,b', ...rows].join('\n'), 'SELECT count(*), sum(b) FROM t')).toBe('1001,500500');
});
