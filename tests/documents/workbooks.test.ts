import { read as parse, write } from '@e965/xlsx';
import { describe, expect, test } from 'vitest';
import { previewSheets } from '../../server/documents/tables/preview.ts';
import { ask, read, relations, xlsx } from './support.ts';

const as = (format: string | number, value: number) => ({ format, value });

test.each(['xlsx', 'xlsm', 'xlsb', 'xls', 'ods'] as const)(
  'a merged label counts for each of its rows in %s',
  async (bookType) => {
    const rows = [
      ['路', 'town', 'tax', 'day'],
      ['东', 'a', 7, as('yyyy\\-mm\\-dd', 46035)],
      [null, 'b', 20],
      [null, 'c', 300],
      ['西', 'd', 4000],
    ];
    const file = write(parse(xlsx({ S: { rows, merges: ['A2:A4'] } }), { cellNF: true }), { bookType, type: 'buffer' });
    expect(await ask(file, `SELECT sum(tax) t, min(day) d FROM 'a.${bookType}' WHERE 路 = '东'`)).toBe(
      't,d\n327,2026-01-13',
    );
    expect(await read(file, `a.${bookType}`)).toContain('[Merged: A2:A4]\n路,town,tax,day\n东,a,7,2026-01-13\n,b,20');
  },
);

test('a merged amount counts once', async () => {
  const file = xlsx({ S: { rows: [['item', 'freight'], ['tea', 50], ['silk'], ['salt', 5]], merges: ['B2:B3'] } });
  expect(await ask(file, "SELECT sum(freight) FROM 'a.xlsx'")).toMatch(/\n55\n.*counts once.*50 in rows 2-3/);
});

test('cells are read as Excel shows and means them', async () => {
  const file = xlsx({
    S: [
      ['shift', 'code', 'share', 'day', 'at'],
      [as('[h]:mm', 1.71875), as('000000', 4051), as('0%', 0.126), as(31, 46035), as('h:mm', 0.75)],
    ],
  });
  expect(await read(file, 'a.xlsx')).toContain('41:15,004051,13% [0.126],2026-01-13,18:00:00');
  expect(await ask(file, "SELECT * FROM 'a.xlsx'")).toContain('\n41:15,004051,0.126,2026-01-13,18:00:00,41.25\n');
  expect((await previewSheets(file, 'a.xlsx'))[0].rows).toEqual([['41:15', '004051', '13%', '2026-01-13', '18:00:00']]);
  expect(await read(xlsx({ S: [[as(14, 46035 - 1462)]] }, { from1904: true }), 'a.xlsx')).toContain('2026-01-13');
});

test('amounts formatted in several currencies are not added up', async () => {
  const file = xlsx({
    S: [
      ['item', 'cost'],
      ['a', as('"£"0.00', 5)],
      ['b', as('[$€-407]0', 7)],
    ],
  });
  await expect(ask(file, "SELECT sum(cost) FROM 'a.xlsx'")).rejects.toThrow('It mixes £ and €');
});

describe('formulas', () => {
  const book = (value?: number) =>
    xlsx({
      Sheet2: [
        ['item', 'n', 'cost'],
        ['tea', 4, { formula: "B2*'Sheet1'!A1", value }],
        ['silk', 1, { formula: 'C2/3', value }],
        ['All', null, { formula: 'SUM(C2:C3)', value }],
      ],
      Sheet1: [[2.5]],
    });

  test.each([undefined, 0])('saved with the value %s are computed, and a total is known by its own', async (value) => {
    expect(await read(book(value), 'a.xlsx')).toContain("tea,4,10 [=B2*'Sheet1'!A1]\nsilk,1,3.33333333333333 [=C2/3]");
    expect(await ask(book(value), "SELECT count(*) FROM 'a.xlsx'")).toMatch(/\n2\n[\s\S]*Left out.*row 4/);
  });

  test('keep a value that was saved, and one that cannot be computed says so', async () => {
    const file = xlsx({
      S: [[{ formula: '1+1', value: 7 }, { formula: 'A1*2' }, { formula: 'NOSUCH(1)' }, { formula: '1/0' }]],
    });
    expect(await read(file, 'a.xlsx')).toContain('7 [=1+1],14 [=A1*2],#NOT COMPUTED [=NOSUCH(1)],#DIV/0! [=1/0]');
  });

  test('that are filled far down are given once', async () => {
    const file = xlsx({ S: Array.from({ length: 9 }, (_, row) => [row, { formula: `A${row + 1}*$A$3` }]) });
    expect(await read(file, 'a.xlsx')).toContain('0,"0 [=A1*$A$3, filled down to row 9]"\n1,2\n2,4');
  });
});

test('hidden rows are named, and a hidden sheet is not taken for the table', async () => {
  const file = xlsx({
    Old: {
      rows: [
        ['item', 'n'],
        ['a', 900],
      ],
      hidden: true,
    },
    New: {
      rows: [
        ['item', 'n'],
        ['a', 1],
        ['b', 20],
      ],
      hiddenRows: [3],
    },
  });
  expect(await ask(file, "SELECT sum(n) FROM 'a.xlsx'")).toMatch(
    /\n21\n.*#Old' \(hidden\).*\n.*Hidden in the sheet, but counted: row 3/,
  );
  expect(await read(file, 'a.xlsx')).toMatch(/This sheet is hidden[\s\S]*b,20 \[hidden row\]/);
});

test('what is drawn on a sheet is read', async () => {
  const parts = {
    'xl/worksheets/_rels/0.xml.rels': relations(['drawing', '../d.xml']),
    'xl/d.xml': '<wsDr><sp><txBody><p><r><t>In thousands</t></r></p></txBody></sp></wsDr>',
  };
  expect(await read(xlsx({ S: [[1]] }, { parts }), 'a.xlsx')).toBe('[sheet S]\n1\nIn thousands\n');
});

test('a header of two rows names each column by both, in a workbook and saved as CSV', async () => {
  const rows = [
    ['Granaries'],
    ['town', 2030, null, 2031],
    [null, 'in', 'out', 'in', 'out'],
    ['a', 1, 20, 300, 4000],
    ['b', 2, 30, 400, 5000],
  ];
  const sql = 'SELECT max(town) t, sum("2030 out") a, sum("2031 in") b FROM ';
  expect(await ask(xlsx({ S: { rows, merges: ['A1:E1', 'A2:A3', 'B2:C2', 'D2:E2'] } }), `${sql}a.xlsx`)).toContain(
    '\nb,50,700',
  );
  expect(await ask(rows.join('\n'), `${sql}a.csv`)).toContain('\nb,50,700');
});

test('columns whose names differ keep them, and their groups are told', async () => {
  const file = xlsx({
    S: {
      rows: [
        ['Place', null, 'Grain'],
        ['road', 'town', 'in', 'out'],
        ['a', 'b', 1, 2],
        ['a', 'c', 3, 4],
      ],
      merges: ['A1:B1', 'C1:D1'],
    },
  });
  expect(await ask(file, 'SELECT sum(out) FROM a.xlsx')).toMatch(/\n6\n.*Place road, Place town, Grain in, Grain out/);
});

test('tables below and beside each other are told apart', async () => {
  const below = xlsx({ S: [['In'], ['what', 'n'], ['tax', 70], ['toll', 5], [], ['Out'], ['what', 'n'], ['pay', 30]] });
  expect(await ask(below, "SELECT sum(n) FROM 'a.xlsx'")).toMatch(
    /\n75\n.*first of 2 tables.*'a.xlsx#S#2' \(from row 6: Out\)/,
  );
  expect(await ask(below, "SELECT sum(n) FROM 'a.xlsx#S#2'")).toContain('\n30\n');
  expect(await ask('what,n,,what,n\ntax,70,,pay,30\ntoll,5,,,', "SELECT * FROM 'a.csv#2'")).toBe('what,n\npay,30');
  expect(await ask('what,n\ntax,70\n\nwhat,n\ntoll,5', 'SELECT sum(n) FROM a.csv')).toContain('\n75\n');
});

test.each([
  ['Thé;40\nSel;50\nSomme;90', '90', 'Left out'],
  ['茶;40\n盐;50\n总  计;90', '90', 'Left out'],
  ['a;40\nb;50\nMean;45', '90', 'Left out'],
  ['a;417\nb;523\nc;61\nYhteensä;1001', '1001', 'Left out'],
  ['a;1\nb;2\nc;3', '6', 'Counted, but equal to the sum'],
  ['a;40\nb;50\nTotal;120\nc;30', '240', 'counted as data'],
])('in %j the sum is %s', async (rows, sum, note) => {
  expect((await ask(`what;n\n${rows}`, 'SELECT sum(n) FROM a.csv')).split('\n').slice(1)).toEqual([
    sum,
    expect.stringContaining(note),
  ]);
});

test('a firm called Total stays although it lacks a country, and totals are kept on request', async () => {
  expect(await ask('firm,land,n\nA,UK,10\nB,UK,20\nTotal,,37\nC,IT,7', 'SELECT count(*) FROM a.csv')).toContain(
    '\n4\n',
  );
  expect(await ask('firm,n\nA,10\nB,20\nTotal,30', 'SELECT count(*) n FROM a.csv', { keepTotals: true })).toBe('n\n3');
});

test("a bank's web page under the name of XLS is read", async () => {
  const page =
    '<html><table><tr><td>户名</td><td>n</td></tr><tr><td>007</td><td>1,200.50</td></tr><tr><td>008</td><td>2</td></tr></table></html>';
  expect(await ask(page, 'SELECT min(户名) a, sum(n) b FROM a.xls')).toBe('a,b\n007,1202.5');
});
