import { utils } from '@e965/xlsx';
import type { Align, Block, Table } from '../making/model.ts';
import { writePdf } from '../making/pdf.ts';
import type { Sheet } from './workbook.ts';

const MOST = { rows: 16, columns: 12, letters: 40 };

/** The top of a sheet under its letters and numbers, and its charts. In the court's look, not in the file's. */
export function sheetPdf({ name, shown, rows, charts }: Sheet): Uint8Array {
  const width = shown.reduce((most, row) => Math.max(most, row.length), 1);
  const columns = Array.from({ length: Math.min(width, MOST.columns) }, (_, at) => at);
  const top = [...shown.entries()].filter(([, row]) => row.some(Boolean)).slice(0, MOST.rows);
  const table: Table = {
    kind: 'table',
    title: name,
    header: ['', ...columns.map((at) => utils.encode_col(at))],
    aligns: [
      'left',
      ...columns.map((at): Align => (rows.some((row) => typeof row[at] === 'number') ? 'right' : 'left')),
    ],
    rows: top.map(([at, row]) =>
      [String(at + 1), ...columns.map((left) => row[left] ?? '')].map((text) => ({
        value: text,
        spans: [{ text: text.slice(0, MOST.letters) }],
      })),
    ),
    source: `A1:${utils.encode_col(columns.length - 1)}${(top.at(-1)?.[0] ?? 0) + 1} of A1:${utils.encode_col(width - 1)}${shown.length}, without the sheet's own colours and widths`,
  };
  const blocks: Block[] = [table, ...charts.slice(0, 3)];
  return writePdf({ language: 'en', blocks }, { isOnePage: true });
}
