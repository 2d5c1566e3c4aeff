import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { offload } from '../../server/documents/offload.ts';
import { documentText } from '../../server/documents/text.ts';
import { call, toolCourt } from './support.ts';

const OFFICE = 'http://schemas.openxmlformats.org';
const zip = (parts: Record<string, string>) =>
  zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));

/** Each page is in a Chinese font that the file does not embed. */
function pdf(...pages: string[]) {
  const font = `<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>/FontDescriptor<</Type/FontDescriptor/FontName/STSong-Light/Flags 6>>>>]>>`;
  const objects = pages.flatMap((text, index) => {
    const stream = `BT /F 12 Tf 20 20 Td <${Buffer.from(text, 'utf16le').swap16().toString('hex')}> Tj ET`;
    return [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 500 99]/Resources<</Font<</F ${font}>>>>/Contents ${4 + 2 * index} 0 R>>`,
      `<</Length ${stream.length}>>stream\n${stream}\nendstream`,
    ];
  });
  const kids = pages.map((_, index) => `${3 + 2 * index} 0 R`).join(' ');
  const all = ['<</Type/Catalog/Pages 2 0 R>>', `<</Type/Pages/Count ${pages.length}/Kids[${kids}]>>`, ...objects];
  return Buffer.from(
    `%PDF-1.4\n${all.map((body, at) => `${at + 1} 0 obj\n${body}\nendobj\n`).join('')}trailer\n<</Root 1 0 R>>\n%%EOF`,
  );
}

function docx() {
  const line = (text: string, style = '') =>
    `<w:p><w:pPr><w:pStyle w:val="${style}"/></w:pPr><w:r><w:t>${text}</w:t></w:r></w:p>`;
  const row = (...cells: string[]) => `<w:tr>${cells.map((cell) => `<w:tc>${line(cell)}</w:tc>`).join('')}</w:tr>`;
  const body = `${line('Terms', 'Heading1')}${line('Fees', 'Heading2')}<w:tbl>${row('Tea', '', '5')}${row('Silk', 'a', '9')}</w:tbl>`;
  return zip({
    'word/document.xml': `<w:document xmlns:w="${OFFICE}/wordprocessingml/2006/main"><w:body>${body}</w:body></w:document>`,
  });
}

/** The first number of a row is a date. */
function xlsx(sheets: Record<string, (string | number)[][]>) {
  const names = Object.keys(sheets);
  const cell = (value: string | number, column: number, row: number) =>
    typeof value === 'string'
      ? `<c r="${'ABC'[column]}${row}" t="inlineStr"><is><t>${value}</t></is></c>`
      : `<c r="${'ABC'[column]}${row}" s="${column === 0 ? 1 : 0}"><v>${value}</v></c>`;
  const sheetOf = (rows: (string | number)[][]) =>
    `<worksheet><sheetData>${rows.map((cells, at) => `<row r="${at + 1}">${cells.map((value, column) => cell(value, column, at + 1)).join('')}</row>`).join('')}</sheetData></worksheet>`;
  const type = `${OFFICE}/officeDocument/2006/relationships`;
  return zip({
    'xl/workbook.xml': `<workbook xmlns:r="${type}"><sheets>${names.map((name, at) => `<sheet name="${name}" sheetId="${at + 1}" r:id="s${at}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships><Relationship Id="y" Type="${type}/styles" Target="styles.xml"/>${names.map((_, at) => `<Relationship Id="s${at}" Type="${type}/worksheet" Target="worksheets/sheet${at}.xml"/>`).join('')}</Relationships>`,
    'xl/styles.xml': '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
    ...Object.fromEntries(names.map((name, at) => [`xl/worksheets/sheet${at}.xml`, sheetOf(sheets[name])])),
  });
}

test('officials read and search PDF, DOCX and XLSX, and join a sheet with a CSV file', async () => {
  const court = await toolCourt({
    files: {
      'a.PDF': pdf('漕运章程', '粮草告急'),
      'b.docx': docx(),
      'c.xlsx': xlsx({
        Notes: [['none']],
        Q1: [
          ['day', 'item', 'units'],
          [46023, 'Tea', 1.234],
          [46024, 'tea', 2],
        ],
      }),
      'prices.csv': 'item;price\nTea;2,5\n',
    },
  });
  const sql = "SELECT min(day) first, sum(units * price) revenue FROM 'c.xlsx#q1' JOIN prices.csv USING (item)";
  const { outputs } = await court.perform(
    ...['a.PDF', 'b.docx', 'c.xlsx'].map((path) => call('read_file', { path })),
    call('search_files', { query: '粮草', path: 'a.PDF' }),
    call('query_table', { sql }),
    call('query_table', { sql: "SELECT cost FROM 'prices.csv'" }),
  );
  expect(outputs).toEqual([
    '[page 1]\n漕运章程\n[page 2]\n粮草告急\n',
    '# Terms\n\n## Fees\n\n| Tea |  | 5 |\n| Silk | a | 9 |',
    '[sheet Notes]\nnone\n[sheet Q1]\nday,item,units\n2026-01-01,Tea,1.234\n2026-01-02,tea,2\n',
    'a.PDF:4: 粮草告急',
    'first,revenue\n2026-01-01,8.085',
    `no such column: cost.\n'prices.csv' has "item" text, "price" number`,
  ]);
});

test('passages carry their headings, but not those inside code', async () => {
  const text = 'Intro\n# One\n```sh\n# comment\n```\n## Two ##\r\ntext\n# Three\n';
  const passages = await documentText(Buffer.from(text), 'a.md');
  expect(passages.map(({ place }) => place)).toEqual([undefined, 'One', 'One > Two', 'Three']);
  expect(passages.map((passage) => passage.text).join('')).toBe(text);
});

test.each([
  ['scan.pdf', pdf(''), 'holds no text'],
  ['broken.xlsx', Buffer.from('a,b'), 'cannot be read as XLSX'],
  ['old.doc', Buffer.from('x'), 'Save it as DOCX'],
])('%s is refused with the cause', (name, bytes, cause) => expect(documentText(bytes, name)).rejects.toThrow(cause));

test('an endless query ends at its time limit, or when it is cancelled', async () => {
  const sql = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n';
  const endless = { sql, sources: [], workspace: '.' };
  await expect(offload('query', [endless], undefined, 500)).rejects.toThrow('more than 0.5 s');
  await expect(offload('query', [endless], AbortSignal.timeout(100))).rejects.toThrow('aborted');
  expect(await offload('query', [{ ...endless, sql: 'SELECT 1 AS one' }])).toBe('one\n1');
});
