import { isAscii, isUtf8 } from 'node:buffer';
import { LRUCache } from 'lru-cache';
import { isWorkbook } from '../../formats.ts';
import { type Column, type RawColumn, type Reading, rawColumns, typedColumns } from '../columns.ts';
import { csvGrid, type Grid } from '../grid.ts';
import { type Layout, layoutOf } from '../layout.ts';
import type { TableSource } from '../load.ts';
import { figureOf } from '../numbers.ts';
import { tablesIn } from '../split.ts';
import { CLOSING_ROWS, TOTAL_NAME } from '../totals.ts';
import { type Coded, Scan } from './scan.ts';

/** A smaller file is loaded whole in a moment. */
const MIN_BYTES = 2 ** 20;
const HEAD_LINES = 500;
/** A closing figure this many times the largest near the top may be a total. */
const TOTAL_FACTOR = 5;

const scanned = new LRUCache<string, { bytes: Buffer; table: PlainTable | undefined }>({ maxSize: 100 * 2 ** 20 });

export const scannedBytes = ({ hash }: TableSource): Buffer | undefined => scanned.get(hash)?.bytes;

function lineStart(bytes: Buffer, line: number): number {
  let start = 0;
  for (let count = 0; count < line; count += 1) start = bytes.indexOf('\n', start) + 1 || bytes.length;
  return start;
}

/**
 * A large CSV file with nothing but data below its header. Its top is read as any table is, and the rest is only scanned
 * until a query names a column. A file that may hold a total, a remark or a second table is no plain table.
 */
export class PlainTable {
  private readonly codedColumns = new Map<number, Coded>();

  private constructor(
    private readonly head: Grid,
    readonly layout: Layout,
    readonly scan: Scan,
  ) {}

  static of({ path, sheet, hash, bytes: given }: TableSource, { encoding }: Reading): PlainTable | undefined {
    if (sheet || encoding || isWorkbook(path)) return undefined;
    const known = scanned.get(hash);
    if (known || !given || given.length < MIN_BYTES) return known?.table;
    const bytes = Buffer.from(given.buffer, given.byteOffset, given.length);
    const table = isUtf8(bytes) ? PlainTable.read(bytes, path) : undefined;
    scanned.set(hash, { bytes, table }, { size: bytes.length + 1 });
    return table;
  }

  private static read(bytes: Buffer, path: string): PlainTable | undefined {
    let head: Grid;
    let layout: Layout;
    try {
      head = csvGrid(bytes.subarray(0, lineStart(bytes, HEAD_LINES)), path);
      layout = layoutOf(tablesIn(head)[0] ?? [], head, true);
    } catch {
      // The cut fell within a quoted cell, or the file has a fault, which loading it whole will name.
      return undefined;
    }
    const [first] = layout.rows;
    if (!first || first.cells.length !== layout.columns.length || first.cells.length < 2) return undefined;
    const from = lineStart(bytes, first.number - 1);
    const scan = Scan.of(bytes, from, (head.separator ?? ',').charCodeAt(0), first.cells.length);
    const agrees =
      scan && layout.rows.every(({ cells }, row) => cells.every((cell, at) => cell === scan.cell(row, at)));
    if (!agrees) return undefined;
    const header = bytes.subarray(lineStart(bytes, first.number - 2), from - 1);
    const body = bytes.toString(isAscii(bytes) ? 'latin1' : 'utf8', from);
    if ((header.length > 0 && bytes.includes(header, from)) || TOTAL_NAME.test(body)) return undefined;
    const table = new PlainTable(head, layout, scan);
    return table.mayHoldTotals() ? undefined : table;
  }

  /** A total that is not named as one lacks a label that the other rows have, or closes the table with a large figure. */
  private mayHoldTotals(): boolean {
    const { scan } = this;
    return rawColumns(this.layout, this.head).some(({ cells }, at) => {
      const sizeOf = (cell: string | number): number => Math.abs(figureOf(cell)?.['.'] ?? figureOf(cell)?.[','] ?? 0);
      if (!cells.some(figureOf)) return !cells.includes('') && scan.hasEmptyCell(at);
      const closing = Array.from({ length: CLOSING_ROWS + 1 }, (_, back) =>
        sizeOf(scan.cell(Math.max(0, scan.rowCount - 1 - back), at)),
      );
      // The row before the closing ones is among the usual, so that a column that counts up is not taken for a total.
      return Math.max(...closing) > TOTAL_FACTOR * Math.max(closing.at(-1) as number, ...cells.map(sizeOf));
    });
  }

  coded(at: number): Coded {
    const coded = this.codedColumns.get(at) ?? this.scan.coded(at);
    this.codedColumns.set(at, coded);
    return coded;
  }

  /** Those that are `whole` have a value for each of their codes. The others have those of the rows at the top. */
  columns(whole: number[], reading: Reading): Column[] {
    const firstRow = this.layout.rows[0]?.number ?? 1;
    const raw = rawColumns(this.layout, this.head).map((column, at): RawColumn => {
      if (!whole.includes(at)) return column;
      const { cells, counts, firstRows } = this.coded(at);
      return { name: column.name, cells, counts, rowOf: (code) => firstRow + (firstRows[code] ?? 0) };
    });
    return typedColumns(raw, this.head.separator, reading);
  }
}
