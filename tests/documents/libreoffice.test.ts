import { expect, test } from 'vitest';
import { readWorkbook } from '../../server/documents/sheets/workbook.ts';
import { block, converted, edited, hasLibreOffice, made, partsOf } from './office-support.ts';
import { read, zip } from './support.ts';

const TEXT = `# 季度报告\n## Costs\nThe fee is 500.\n\n| 项目 | Qty | Cost |\n|-|-|-|\n| 茶叶 | 3 | =B2*1.1 |\n| Silk | 2 | =ROUND(B3/3,2) |\n| All | =SUM(B2:B3) | =IFS(B4>5,MAXIFS(C2:C3,B2:B3,">2"),TRUE,0) |\n${block('line 趋势', 'm,n\n一月,1\n二月,2')}`;
const EDITS = [
  { old: 'Silk', addRow: ['瓷器', '8'] },
  { old: '500', new: '300' },
];
const SLOW = 120_000;

test.skipIf(!hasLibreOffice)(
  'LibreOffice opens what is written and edited, with its text and charts',
  { timeout: SLOW },
  async () => {
    const files: Record<string, Uint8Array> = {};
    for (const format of ['docx', 'pptx', 'xlsx']) {
      const bytes = await made(`a.${format}`, TEXT);
      files[`made-${format}.${format}`] = bytes;
      files[`edited-${format}.${format}`] = await edited(bytes, `a.${format}`, EDITS, format === 'docx');
    }
    for (const [name, pdf] of Object.entries(await converted(files, 'pdf'))) {
      const text = await read(pdf, 'a.pdf');
      for (const word of ['茶叶', '二月', ...(name.startsWith('edited') ? ['瓷器', '300'] : ['500'])])
        expect(text, name).toContain(word);
    }
  },
);

test.skipIf(!hasLibreOffice)('LibreOffice computes the values that were saved', { timeout: SLOW }, async () => {
  const first = await made('a.xlsx', TEXT);
  const books = { made: first, edited: await edited(first, 'a.xlsx', EDITS) };
  // It would trust values that are there.
  const bare = (bytes: Uint8Array) =>
    zip(
      Object.fromEntries(
        Object.entries(partsOf(bytes)).map(([name, part]) => [name, part.replace(/<\/f><v>.*?<\/v>/g, '</f>')]),
      ),
    );
  const computed = await converted({ 'made.xlsx': bare(books.made), 'edited.xlsx': bare(books.edited) }, 'xlsx');
  const numbers = async (bytes: Uint8Array) =>
    (await readWorkbook(bytes))[0].rows.flat().flatMap((value) => (typeof value === 'number' ? value.toFixed(9) : []));
  for (const [name, bytes] of Object.entries(books))
    expect(await numbers(computed[name])).toEqual(await numbers(bytes));
  expect(await numbers(books.edited)).toContain('13.000000000');
});
