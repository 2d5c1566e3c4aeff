import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { edit } from '../../server/documents/editing/edit.ts';
import { shifted } from '../../server/documents/editing/references.ts';
import { block, edited, made, partsOf } from './office-support.ts';
import { read, xlsx, zip } from './support.ts';

const accepted = (text: string) =>
  text.replace(/\[deleted by \w+: .*?\]/g, '').replace(/\[inserted by \w+: (.*?)\]/g, '$1');
const changedParts = (before: Uint8Array, after: Uint8Array) =>
  Object.entries(partsOf(before)).flatMap(([name, part]) => (partsOf(after)[name] === part ? [] : name));

describe('Word', () => {
  const TABLE = '| Item | Fee |\n|-|-|\n| Rent | 500 |\n| Carts | |\n| Tea | 9 |';

  test('text across runs is replaced, and all else stays as it was', async () => {
    const before = await made('a.docx', `Pay the **full fee** of 500 by May.${block('bar', 'a,b\nx,1')}`);
    const after = await edited(before, 'a.docx', [
      { old: 'Pay the full fee of 500', new: 'Send the full fee of <300>' },
    ]);
    expect(await read(after, 'a.docx')).toContain('Send the full fee of <300> by May.');
    expect(partsOf(after)['word/document.xml']).toMatch(/<w:b\/><\/w:rPr><w:t [^>]*>full fee</);
    expect(changedParts(before, after)).toEqual(['word/document.xml']);
  });

  test('any edit gives its text, and rejecting tracked ones gives the old text', async () => {
    const words = fc
      .array(fc.constantFrom('fee', ' ', '500', '违约', ', ', '😀', 'a'), { minLength: 1, maxLength: 6 })
      .map((some) => some.join(''));
    const textOf = (bytes: Uint8Array, without: string) =>
      partsOf(bytes)
        ['word/document.xml'].replace(new RegExp(`<w:${without} .*?</w:${without}>`, 'g'), '')
        .replace(/<.*?>|\n/g, '');
    const property = fc.asyncProperty(words, words, words, fc.boolean(), async (one, other, third, track) => {
      const before = await made('a.docx', `A${one}**B**${one}C`);
      const once = await edited(before, 'a.docx', [{ old: `A${one}B`, new: `A${other}` }], track);
      const twice = await edited(once, 'a.docx', [{ old: `A${other}${one}C`, new: `${third}C` }], track);
      expect(textOf(twice, 'del')).toBe(`${third}C`);
      if (track) expect(textOf(twice, 'ins')).toBe(`A${one}B${one}C`);
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });

  test('paragraphs, cells and rows are added and taken away', async () => {
    const before = await made('a.docx', `1. One\n2. Two\n3. Three\n\n${TABLE}`);
    const edits = [
      { old: 'One', new: 'One\nOne more' },
      { old: 'Three', new: '' },
      { cell: 'B3', new: '70' },
      { old: 'Rent', addRow: ['Silk', '12'] },
      { old: 'Tea', deleteRow: true },
    ];
    expect(await read(await edited(before, 'a.docx', edits), 'a.docx')).toMatch(
      /^1. One\n2. One more\n3. Two\n\n.*\n.*\n\| Rent \| 500 \|\n\| Silk \| 12 \|\n\| Carts \| 70 \|\n(?!.*Tea)/,
    );
    const tracked = await read(await edited(before, 'a.docx', edits, true), 'a.docx');
    expect(tracked).toMatch(
      /inserted by Vermilion: One more[\s\S]*deleted by Vermilion: Three[\s\S]*inserted by Vermilion: Silk[\s\S]*deleted by Vermilion: Tea/,
    );
    expect(accepted(tracked)).not.toMatch(/Three|Tea/);
  });

  test('text in several places is refused until one is chosen', async () => {
    const before = await made('a.docx', 'The fee is due. The fee is fixed.');
    await expect(edited(before, 'a.docx', [{ old: 'fee', new: 'rent' }])).rejects.toThrow('is in 2 places');
    expect(await read(await edited(before, 'a.docx', [{ old: 'fee', new: 'rent', nth: 2 }]), 'a.docx')).toContain(
      'fee is due. The rent',
    );
    expect(await read(await edited(before, 'a.docx', [{ old: 'fee', new: 'rent', nth: 0 }]), 'a.docx')).toContain(
      'rent is due. The rent',
    );
  });

  test('a damaged file is refused as one', async () => {
    await expect(
      edited((await made('a.docx', 'A')).subarray(0, 900), 'a.docx', [{ old: 'A', new: 'B' }]),
    ).rejects.toThrow(/damaged/);
  });
});

test("a slide's title changes, as it was read, and no other slide", async () => {
  const before = await made('a.pptx', '## Plan\nThe Plan holds.\n## Costs\n| A | B |\n|-|-|\n| x | 1 |');
  const after = await edited(before, 'a.pptx', [{ old: '# Plan', new: '# 计划' }]);
  expect(await read(after, 'a.pptx')).toContain('# 计划\n\nThe Plan holds.');
  expect(changedParts(before, after)).toEqual(['ppt/slides/slide1.xml']);
  expect(await read(await edited(before, 'a.pptx', [{ cell: 'A2', addRow: ['y', '2'] }]), 'a.pptx')).toContain(
    '| x | 1 |\n| y | 2 |',
  );
});

describe('workbooks', () => {
  const BOOK = `## Costs\n| Item | Qty | Cost |\n|-|-|-|\n| Rent | 3 | =B2*10 |\n| Tea | 2 | =B3*10 |\n| All | =SUM(B2:B3) | =SUM(C2:C3) |\n${block('bar', 'Item,Qty\nRent,3\nTea,2\nAll,5')}\n## Other\n| Twice |\n|-|\n| =Costs!C4*2 |`;

  test('a changed cell reaches the saved values of all that depends on it', async () => {
    const { bytes, remarks } = await edit(await made('a.xlsx', BOOK), 'a.xlsx', {
      edits: [{ cell: 'costs!B2', new: '7' }],
      now: 0,
    });
    expect(remarks[1]).toBe('Now: Costs!C2 = 70; Costs!B4 = 9; Costs!C4 = 90; Other!A2 = 180.');
    expect(partsOf(bytes)['xl/worksheets/sheet2.xml']).toContain('<v>180</v>');
  });

  test('a row added above a total is counted, has the formulas of its neighbour, and references follow', async () => {
    const after = await edited(await made('a.xlsx', BOOK), 'a.xlsx', [
      { cell: 'Costs!A3', addRow: ['Silk', '5'] },
      { cell: 'Costs!A2', deleteRow: true },
    ]);
    expect(await read(after, 'a.xlsx')).toMatch(
      /Tea,2,20 \[=B2\*10\]\nSilk,5,50 \[=B3\*10\]\nAll,7 \[=SUM\(B2:B3\)\],70[\s\S]*140 \[=Costs!C4\*2\]/,
    );
  });

  test('a chart follows its cells', async () => {
    const after = await edited(await made('a.xlsx', block('bar', 'Item,Qty\nRent,3\nTea,2')), 'a.xlsx', [
      { old: 'Tea', addRow: ['Silk', '5'] },
    ]);
    expect(await read(after, 'a.xlsx')).toContain('| Qty | 3 | 2 | 5 |');
  });

  test('a row that a formula names is not deleted', async () => {
    await expect(edited(await made('a.xlsx', BOOK), 'a.xlsx', [{ cell: 'Costs!A4', deleteRow: true }])).rejects.toThrow(
      'Other!A2 refers to the deleted row',
    );
  });

  test('a formula that cannot be computed keeps its value only while nothing bears on it', async () => {
    const parts = partsOf(
      xlsx({ S: [[1, 2, { formula: 'UNHEARD(A1)', value: 11 }, { formula: 'IFERROR(UNHEARD(B1),0)', value: 22 }]] }),
    );
    const before = zip(
      Object.fromEntries(
        Object.entries(parts).map(([name, part]) => [name, part.replace('<workbook ', '<workbook xmlns:r="r" ')]),
      ),
    );
    const { bytes, remarks } = await edit(before, 'a.xlsx', { edits: [{ cell: 'A1', new: '5' }], now: 0 });
    expect(remarks[1]).toBe('Without a value until Excel opens the file: S!C1.');
    expect(partsOf(bytes)['xl/worksheets/0.xml'].match(/<v>.*?</g)).toEqual(['<v>5<', '<v>2<', '<v>22<']);
  });

  test('a date and a share get a format, and replaced text never becomes a formula', async () => {
    const edits = [
      { cell: 'C1', new: '2026-03-01' },
      { cell: 'D1', new: '12.5%' },
      { old: 'x', new: '' },
    ];
    const after = await edited(await made('a.xlsx', '| x=1+1 |\n|-|\n| b |'), 'a.xlsx', edits);
    expect(await read(after, 'a.xlsx')).toContain('=1+1,,2026-03-01,12.5%');
    expect(partsOf(after)['xl/worksheets/sheet1.xml']).not.toContain('<f>');
  });

  test.each([
    ['SUM(B2:B5)+$B$6+LOG10(B9)', 'SUM(B2:B6)+$B$7+LOG10(B10)'],
    [`"B9"&Other!B9&'My S'!B9&T1[[#All],[B9]]`, `"B9"&Other!B9&'My S'!B10&T1[[#All],[B9]]`],
    ['SUM(B:B,6:7,B5:D5)*1E10', 'SUM(B:B,7:8,B5:D5)*1E10'],
  ])('with a row added below row 5, %s', (formula, after) => {
    expect(shifted(formula, 'My S', { sheet: 'My S', row: 5, by: 1 }, true)).toBe(after);
  });
});
