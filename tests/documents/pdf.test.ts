import sharp from 'sharp';
import { expect, test } from 'vitest';
import { recognise } from '../../server/documents/ocr.ts';
import { pageOf } from '../../server/documents/pages.ts';
import { unpack } from '../../server/documents/unpack.ts';
import { pdf, read, sample, scanOf, write } from './support.ts';

const page = async (...pages: Parameters<typeof pdf>[0]) =>
  (await read(pdf(pages), 'a.pdf')).replace('[page 1]\n', '').trimEnd();
const STATEMENT = [
  [50, 700, 'Entry'],
  [250, 700, 'Paid'],
  [400, 700, 'Received'],
  [50, 680, 'Barge hire'],
  [-370, 680, '70'],
  [50, 660, 'Tolls'],
  [-520, 660, '1,240'],
] as const;
const TABLE = '| Entry | Paid | Received |\n|---|---|---|\n| Barge hire | 70 |  |\n| Tolls |  | 1,240 |';

test('a figure stays under its heading, in whatever order it was drawn and on a page that is turned', async () => {
  const cells = STATEMENT.map(([x, y, text]) => write(x, y, text));
  expect(await page(cells.join(''))).toBe(TABLE);
  expect(await page(cells.toReversed().join(''))).toBe(TABLE);
  expect(await page({ draws: `0 1 -1 0 750 0 cm ${cells.join('')}`, more: '/Rotate 90' })).toBe(TABLE);
});

test('columns of running text are read one after the other', async () => {
  const column = (x: number, name: string) =>
    [0, 1, 2, 3].map((line) => write(x, 700 - 14 * line, `the ${name} column goes on with line ${line}`)).join('');
  expect((await page(column(50, 'left') + column(320, 'right'))).match(/left|right|\|/g).join()).toBe(
    'left,left,left,left,right,right,right,right',
  );
});

test('a word that the margin broke is whole again, and short lines stay apart', async () => {
  expect(await page(write(50, 700, '承运人逾期交货应当支付滞纳') + write(50, 684, '金三百两。'))).toBe(
    '承运人逾期交货应当支付滞纳金三百两。',
  );
  expect(await page(write(50, 700, 'Paid 500') + write(50, 686, 'Due 30'))).toBe('Paid 500\nDue 30');
});

test('form values stand by their labels, and comments follow the page', async () => {
  const annotations = [
    '/Subtype/Widget/FT/Tx/T(fee)/V(815 taels)/Rect[85 696 200 712]',
    '/Subtype/Widget/FT/Btn/T(agreed)/V/Off/AS/Off/Rect[50 600 62 612]',
    '/Subtype/StrikeOut/T(Wu)/Contents(Wrong)/Rect[48 696 80 712]',
  ];
  expect(await page({ draws: write(50, 700, 'Claim'), annotations })).toBe(
    'Claim [fee: 815 taels]\n[agreed: ☐]\n[struck out by Wu "Claim": Wrong]',
  );
});

test('a scanned page is read in English and Chinese and marked, and no page is blank in silence', {
  timeout: 120_000,
}, async () => {
  const file = pdf([write(50, 700, 'Cover'), await scanOf(sample('receipt.png')), '']);
  expect((await unpack(file, 'a.pdf', 0))[1]).toMatchObject({
    unread: true,
    text: expect.stringContaining('not reached'),
  });
  expect(await read(file, 'a.pdf')).toMatch(
    /Cover\n\[page 2\]\n\[Read by OCR.*Total.*386\.50.*谢谢光临.*\[page 3\]\n\[This page is blank\.\]/s,
  );
});

const SHADOW =
  '<svg xmlns="http://www.w3.org/2000/svg" width="640" height="420"><linearGradient id="g"><stop stop-opacity=".7"/><stop offset="1" stop-opacity="0"/></linearGradient><rect width="640" height="420" fill="url(#g)"/></svg>';

test.each([
  ['lies on its side', (picture) => picture.rotate(90)],
  ['is half in shadow', (picture) => picture.composite([{ input: Buffer.from(SHADOW) }])],
  ['has light letters on black', (picture) => picture.negate({ alpha: false })],
])('a picture that %s is read', { timeout: 120_000 }, async (_, change) => {
  expect(
    await recognise(
      await change(sharp(sample('receipt.png')))
        .jpeg()
        .toBuffer(),
    ),
  ).toMatch(/Total.*386\.50/);
});

test('a page is drawn as a picture', async () => {
  const file = pdf(['', '1 0 0 rg 0 0 600 800 re f']);
  const { dominant } = await sharp((await pageOf(file, 'a.pdf', 2)).picture).stats();
  expect(dominant.r - dominant.g).toBeGreaterThan(200);
  await expect(pageOf(file, 'a.pdf', 3)).rejects.toThrow('only 2 pages');
});

test('struck and raised figures do not run into their neighbours, and an underline strikes nothing', async () => {
  const toll = `${write(50, 700, 'Toll 7040')} 73 703.5 m 86.5 703.5 l S 50 698 m 70 698 l S\n`;
  expect(await page(`${toll}BT 50 650 Td /F 12 Tf (10) Tj /F 7 Tf 5 Ts (9) Tj ET`)).toBe('Toll ~~70~~ 40\n10^9');
});
