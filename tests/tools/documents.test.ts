import { expect, test } from 'vitest';
import { offload } from '../../server/documents/offload.ts';
import { documentText } from '../../server/documents/text.ts';
import { docx, paragraph, pdf, write, xlsx } from '../documents/support.ts';
import { call, toolCourt } from './support.ts';

test('officials read and search PDF, DOCX and XLSX, and join a sheet with a CSV file', async () => {
  const court = await toolCourt({
    files: {
      'a.PDF': pdf([write(50, 700, '漕运章程'), write(50, 700, '粮草告急')]),
      'b.docx': docx(paragraph('Terms', '<w:pStyle w:val="Heading1"/>') + paragraph('Tea')),
      'c.xlsx': xlsx({
        Notes: [['none']],
        Q1: [
          ['day', 'item', 'units'],
          [{ value: 46023, format: 14 }, 'Tea', 1.234],
          [{ value: 46024, format: 14 }, 'tea', 2],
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
    '# Terms\n\nTea',
    '[sheet Notes]\nnone\n[sheet Q1]\nday,item,units\n2026-01-01,Tea,1.234\n2026-01-02,tea,2\n',
    'a.PDF:4: 粮草告急',
    'first,revenue\n2026-01-01,8.085',
    `no such column: cost.\n'prices.csv' has "item" text, "price" number`,
  ]);
});

test('text in another encoding is named by a search, and read or queried once the encoding is given', async () => {
  const court = await toolCourt({
    files: {
      'gbk.csv': Buffer.from('d0d5c3fb2cc1b80ac0eecbc42c3430', 'hex'),
      'west.csv': Buffer.from('firm,fee\nCaf\xe9,\x8070', 'latin1'),
      'wide.txt': Buffer.from('\ufeff李四', 'utf16le'),
      'program.bin': Buffer.from([0, 255]),
      'plain.txt': 'Even',
      '.env': Buffer.from('\ufeffPASSWORD=hunter2hunter2', 'utf16le'),
    },
  });
  const { outputs } = await court.perform(
    call('search_files', { query: '李四' }),
    call('read_file', { path: 'gbk.csv' }),
    call('query_table', { sql: 'SELECT * FROM west.csv' }),
    call('query_table', { sql: 'SELECT * FROM gbk.csv', encoding: 'gbk' }),
    call('read_file', { path: 'west.csv', encoding: 'windows-1252' }),
    call('read_file', { path: 'wide.txt', encoding: 'utf-16le' }),
    call('read_file', { path: 'wide.txt', encoding: 'klingon' }),
    call('read_file', { path: 'plain.txt', encoding: 'utf-16le' }),
    call('read_file', { path: '.env', encoding: 'utf-16be' }),
  );
  expect(outputs).toEqual([
    expect.stringMatching(/^wide.txt:1: 李四\n.3 files were not searched, such as .env, gbk.csv, west.csv/),
    expect.stringContaining('give its encoding'),
    expect.stringContaining('give its encoding'),
    '姓名,粮\n李四,40',
    'firm,fee\nCafé,€70',
    '李四',
    expect.stringContaining('no encoding is called klingon'),
    'Even',
    expect.stringContaining('not UTF-8'),
  ]);
});

test('a search finds a word that wraps in a PDF, and one in an attachment of a mail', async () => {
  const wrapped = pdf([write(50, 700, '承运人逾期交货应当支付滞纳') + write(50, 684, '金三百两。')]);
  const mail = `From: li@example.com\nContent-Type: application/pdf; name=a.pdf\nContent-Transfer-Encoding: base64\n\n${wrapped.toString('base64')}`;
  const court = await toolCourt({ files: { 'a.pdf': wrapped, 'b.eml': mail } });
  const { outputs } = await court.perform(call('search_files', { query: '滞纳金' }));
  expect(outputs[0]).toMatch(/^a\.pdf:2: .*滞纳金.*\nb\.eml:\d+: .*滞纳金/);
});

test('passages carry their headings, but not those inside code', async () => {
  const text = 'Intro\n# One\n```sh\n# comment\n```\n## Two ##\r\ntext\n# Three\n';
  const passages = await documentText(Buffer.from(text), 'a.md');
  expect(passages.map(({ place }) => place)).toEqual([undefined, 'One', 'One > Two', 'Three']);
  expect(passages.map((passage) => passage.text).join('')).toBe(text);
});

test('an endless query ends at its time limit, or when it is cancelled', async () => {
  const sql = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n';
  const endless = { sql, sources: [], workspace: '.' };
  await expect(offload('query', [endless], undefined, 500)).rejects.toThrow('more than 0.5 s');
  await expect(offload('query', [endless], AbortSignal.timeout(100))).rejects.toThrow('aborted');
  expect(await offload('query', [{ ...endless, sql: 'SELECT 1 AS one' }])).toBe('one\n1');
});
