import { utils, write } from '@e965/xlsx';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import sharp from 'sharp';
import { createCanvas } from '../../../server/documents/canvas.ts';
import { edit } from '../../../server/documents/editing/edit.ts';
import type { Edit } from '../../../server/documents/editing/parts.ts';

/** With an author, as their tracked changes. */
export async function edited(bytes: Uint8Array, path: string, edits: Edit[], author?: string): Promise<Uint8Array> {
  const after = (await edit(bytes, path, { edits, track: Boolean(author), now: Date.UTC(2026, 2, 9) })).bytes;
  if (!author) return after;
  const parts = unzipSync(after);
  const text = strFromU8(parts['word/document.xml'] as Uint8Array).replaceAll('"Vermilion"', `"${author}"`);
  return zipSync({ ...parts, 'word/document.xml': strToU8(text) });
}

/** Under a title, with merged labels, a subtotal for each region, a grand total, amounts typed as text and a remark. */
export function salesWorkbook(sales: Record<string, number[]>): Uint8Array {
  const sum = (amounts: number[]): number => amounts.reduce((all, one) => all + one);
  const rows: (string | number | null)[][] = [
    ['Harbour Trading: sales, first quarter 2026'],
    [],
    ['Region', 'Month', 'Product', 'Amount'],
  ];
  const merges = [utils.decode_range('A1:D1')];
  for (const [region, amounts] of Object.entries(sales)) {
    merges.push({ s: { r: rows.length, c: 0 }, e: { r: rows.length + amounts.length - 1, c: 0 } });
    for (const [at, amount] of amounts.entries()) {
      const typed = at % 4 === 2 ? `${amount.toLocaleString('en')}.00` : amount;
      rows.push([at === 0 ? region : null, `2026-0${Math.floor(at / 2) + 1}`, at % 2 ? 'Silk' : 'Tea', typed]);
    }
    rows.push([`${region} subtotal`, null, null, sum(amounts)]);
  }
  rows.push(['Grand total', null, null, sum(Object.values(sales).flat())], [], ['Amounts in dollars, before tax.']);
  return write(utils.book_new({ ...utils.aoa_to_sheet(rows), '!merges': merges }, 'Sales'), {
    type: 'buffer',
    bookType: 'xlsx',
  });
}

/** A slip on a table, a little askew, with a shadow across it. */
export async function receiptPhoto(lines: [string, string][]): Promise<Uint8Array> {
  const canvas = createCanvas(900, 1100);
  const pen = canvas.getContext('2d');
  pen.fillStyle = '#a08a70';
  pen.fillRect(0, 0, 900, 1100);
  pen.rotate(0.02);
  pen.fillStyle = '#f6f3ec';
  pen.fillRect(110, 50, 700, 970);
  pen.fillStyle = '#26221f';
  pen.font = '36px "Noto Sans SC"';
  for (const [at, [label, amount]] of lines.entries()) {
    pen.fillText(label, 160, 160 + at * 80);
    pen.fillText(amount, 760 - pen.measureText(amount).width, 160 + at * 80);
  }
  const shadow = pen.createLinearGradient(0, 0, 900, 1100);
  shadow.addColorStop(0, '#0000');
  shadow.addColorStop(1, '#0005');
  pen.fillStyle = shadow;
  pen.fillRect(0, -30, 940, 1130);
  return sharp(await canvas.encode('png'))
    .blur(0.6)
    .jpeg({ quality: 70 })
    .toBuffer();
}
