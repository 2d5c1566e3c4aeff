import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { pageOf } from '../../server/documents/pages.ts';
import { call, toolCourt } from '../tools/support.ts';
import { block, made, partsOf } from './office-support.ts';
import { read, sample } from './support.ts';

const SALES = 'region,item,amount\nNorth,Tea,1200\nNorth,Silk,300.5\n华南,Tea,4000\nTotal,,5500.5\n';
const BY_REGION = "SELECT region, sum(amount) FROM 'sales.csv' GROUP BY 1";
const REPORT = `# Sales\n\n## Summary\nTea made **{{SELECT sum(amount) FROM 'sales.csv' WHERE item = 'Tea'}}**.${block('bar By region', BY_REGION)}## Regions${block('totals', BY_REGION.replace('sum(amount)', 'sum(amount), avg(amount) AS mean'))}`;
const write = (path: string, markdown: string) => call('write_document', { path, markdown });

describe('through the court', () => {
  test.each(['docx', 'pdf', 'pptx', 'xlsx', 'html'])(
    'a %s gets its figures from the data, unasked, and undo takes it away',
    async (format) => {
      const court = await toolCourt({ files: { 'sales.csv': SALES } });
      const path = `out/a.${format}`;
      const { id, outputs, asked } = await court.perform(write(path, REPORT));
      expect(asked).toEqual([]);
      expect(outputs[0]).toMatch(
        /Numbers: 5,200\nRegion,Amount\nNorth,"1,500.50"[\s\S]*\nTotal,"5,500.50",\n.*sales.csv.*total/i,
      );
      const text = await read(readFileSync(join(court.workspace, path)), path);
      for (const figure of ['5,200', '1,500.50', '5,500.50', '华南', 'By region']) expect(text).toContain(figure);
      await court.undo(id);
      expect(existsSync(join(court.workspace, 'out'))).toBe(false);
    },
  );

  test('an official looks at a slide', async () => {
    const court = await toolCourt({
      files: { 'a.pptx': Buffer.from(await made('a.pptx', '## One\n## Two\n## Three')) },
    });
    const { outputs } = await court.perform(call('read_file', { path: 'a.pptx', look: 2 }));
    expect(outputs[0]).toMatch(/^\[Picture: a.pptx#2, .*\] Page 2 of 3.$/);
  });

  test('a figure that cannot be had is refused with its cause, and nothing is written', async () => {
    const court = await toolCourt({ files: { 'sales.csv': SALES } });
    const refusals = {
      "{{SELECT sum(price) FROM 'sales.csv'}}": '"amount" number',
      "{{SELECT sum(amount) FROM 'sales.csv' WHERE item = 'Rice'}}": 'no rows, or only NULL',
      [`{{${BY_REGION}}}`]: 'must give one value',
      [block('bar', "SELECT region, amount FROM 'sales.csv'")]: 'Use GROUP BY',
      [block('table', 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n')]:
        'more than 2000 rows',
      [block('bar', 'North,1500\nSouth,4000')]: 'CSV with a header',
      [block('bar', 'Region,Sales\nNorth,1,500\nSouth,4,000')]: 'without commas',
      '![](https://example.invalid/chart.png)': 'is not a file in the workspace',
      '![](../../outside.png)': 'outside',
    };
    const { outputs } = await court.perform(...Object.keys(refusals).map((markdown) => write('a.docx', markdown)));
    expect(outputs).toEqual(Object.values(refusals).map((cause) => expect.stringContaining(cause)));
    expect(existsSync(join(court.workspace, 'a.docx'))).toBe(false);
  });

  test('text from a file stays text, and a picture is taken in', async () => {
    const texts = ['=1+1', '#panic(1)', '</w:t><script>&amp;', '**x** {{SELECT 1}}'];
    const court = await toolCourt({
      files: {
        'odd.csv': `n,text\n${texts.map((text, at) => `${at * 7},${text}`).join('\n')}`,
        'r 1.png': sample('receipt.png'),
      },
    });
    const markdown = block('table', "SELECT * FROM 'odd.csv'");
    const formats = ['docx', 'pdf', 'pptx', 'xlsx', 'html'];
    await court.perform(
      ...formats.map((format) => write(`a.${format}`, markdown + (format === 'xlsx' ? '' : '![Receipt](r%201.png)'))),
    );
    const saved = (format: string) => readFileSync(join(court.workspace, `a.${format}`));
    for (const format of formats.slice(0, 4)) {
      const text = await read(saved(format), `a.${format}`);
      for (const one of texts) expect(text, format).toContain(one);
    }
    expect(await read(saved('docx'), 'a.docx')).toContain('[Picture 1: Receipt]');
    expect(partsOf(saved('xlsx'))['xl/worksheets/sheet1.xml']).not.toContain('<f>');
    expect(String(saved('html'))).toMatch(/&lt;script&gt;&amp;amp;[\s\S]*src="data:image\/png/);
  });

  test('an edit has a readable diff and is undone byte for byte', async () => {
    const before = await made('a.docx', 'The fee is 500 a month.');
    const court = await toolCourt({ files: { 'a.docx': Buffer.from(before) } });
    const { id, asked } = await court.perform(
      call('edit_document', { path: 'a.docx', edits: [{ old: '500', new: 300 }], track: true }),
    );
    expect(asked).toEqual([]);
    expect((await court.get(`/api/edicts/${id}/files/diff?path=a.docx`)).diff).toContain(
      '-The fee is 500 a month.\n+The fee is [deleted by Vermilion: 500][inserted by Vermilion: 300] a month.',
    );
    await court.undo(id);
    expect(readFileSync(join(court.workspace, 'a.docx')).equals(before)).toBe(true);
  });

  test("the constitution's rules for write_file hold for documents", async () => {
    const court = await toolCourt();
    const yaml =
      'rules:\n  - { id: books, when: { tool: write_file, path: books/ }, action: block, message: Closed }\n';
    await court.send('PUT', '/api/constitution', { text: yaml });
    const { outcomes } = await court.perform(write('books/a.docx', 'A'), write('a.docx', 'A'));
    expect(outcomes.map((outcome) => outcome === 'ok')).toEqual([false, true]);
  });
});

describe('workbooks', () => {
  const COSTS =
    '## Costs\n| Item | Qty | Price | Cost |\n|-|-|-|-|\n| 007 | 3 | $1,200.50 | =B2*C2 |\n| 2026-01-13 | 2 | $80.00 | =B3*C3 |\n';

  test('formulas are live across sheets, with saved values and formats', async () => {
    const bytes = await made(
      'a.xlsx',
      `${COSTS}\n## Sum\n| What | Share [0.0%] |\n|-|-|\n| =CONCAT("a","b") | =Costs!D3/SUM(Costs!D2:D3) |`,
    );
    expect(await read(bytes, 'a.xlsx')).toMatch(/007,3,"\$1,200.50","3,601.50 \[=B2\*C2\]"\n2026-01-13,2[\s\S]*4.3% /);
    expect(partsOf(bytes)['xl/worksheets/sheet2.xml']).toMatch(/<f>_xlfn.CONCAT.*?<v>ab<\/v>.*<v>0.04253/);
  });

  test('other formats show the values of formulas', async () => {
    expect(await read(await made('a.docx', COSTS), 'a.docx')).toContain('| 3,601.50 |');
  });

  test.each([
    ['=IFERROR(webservice("http://example.invalid"),1)', 'would reach outside'],
    ["=cmd\\|' /c calc'!A0", 'would reach outside'],
    ['=[1]Sheet1!A1', 'would reach outside'],
    ['=1/0', 'A2 (=1/0) gives #DIV/0!'],
    ['=Missing!A1', 'gives #NOT COMPUTED'],
  ])('%s is refused', async (formula, cause) => {
    await expect(made('a.xlsx', `| A |\n|-|\n| ${formula} |`)).rejects.toThrow(cause);
  });
});

test('what does not fit a slide goes on to the next, and nothing is lost', async () => {
  const points = Array.from({ length: 30 }, (_, at) => `Point ${at}.`);
  const rows = Array.from({ length: 60 }, (_, at) => `| Row ${at}. | 1 |`);
  const bytes = await made('a.pptx', `## Long\n- ${points.join('\n- ')}\n\n| A | B |\n|-|-|\n${rows.join('\n')}`);
  const text = await read(bytes, 'a.pptx');
  for (const line of [...points, ...rows]) expect(text).toContain(line);
  expect((await pageOf(bytes, 'a.pptx', 1)).count).toBeGreaterThan(4);
});

test('one row of numbers is charted under the names of its columns', async () => {
  expect(await read(await made('a.docx', block('bar Revenue', '2025,2026\n10,12')), 'a.docx')).toContain(
    '| 2025 | 2026 |\n|---|---|---|\n| Revenue | 10 | 12 |',
  );
});

test('SQL that names no file stays code', async () => {
  expect(String(await made('a.html', block('sql', 'SELECT * FROM users -- {{SELECT 1}}')))).toContain(
    '<code>SELECT * FROM users -- {{SELECT 1}}',
  );
});

test('a PDF carries its Chinese font, for charts too', async () => {
  const bytes = await made('a.pdf', `# 报告${block('bar', '地区,收入\n华北,1\n华南,2')}`);
  expect(
    Buffer.from(bytes)
      .toString('latin1')
      .match(/(?<=\/BaseFont ?\/[A-Z]{6}\+)[A-Za-z]+/g),
  ).toSatisfy(
    (fonts) => fonts.includes('NotoSansSC') && fonts.every((font) => /^(NotoSansSC|LiberationSans)$/.test(font)),
  );
  expect(await read(bytes, 'a.pdf')).toContain('华北');
});

test.each(['docx', 'pptx', 'xlsx', 'pdf'])('the picture of a page of a %s shows its chart', async (format) => {
  const bytes = await made(`a.${format}`, `## Sales${block('bar', 'a,b\nx,1\ny,2')}`);
  const pixels = await sharp((await pageOf(bytes, `a.${format}`, 1)).picture)
    .removeAlpha()
    .resize(200)
    .raw()
    .toBuffer();
  expect(pixels.toString('hex').match(/2f6690/g)?.length).toBeGreaterThan(200);
  await expect(pageOf(bytes, `a.${format}`, 2)).rejects.toThrow('It has only 1');
});
