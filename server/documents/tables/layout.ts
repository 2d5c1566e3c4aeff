import { fact } from '../../../shared/facts/index.ts';
import { ToldError } from '../../errors.ts';
import type { Grid } from './grid.ts';
import {
  columnNames,
  filled,
  findStart,
  givesUnits,
  groupedHeader,
  isComment,
  isFilled,
  kindOf,
  type Row,
} from './header.ts';
import { separateTotals } from './totals.ts';

const MAX_QUOTED_LENGTH = 60;
const MAX_QUOTED_ROWS = 5;

/** The table within a grid, without the titles, totals and remarks around it. */
export interface Layout {
  /** `at` is the column's place among a row's cells. */
  columns: { name: string; at: number }[];
  rows: Row[];
  /** Says what was left out, or assumed. */
  notes: string[];
}

function quote(rows: Row[]): string {
  const quoted = rows
    .slice(0, MAX_QUOTED_ROWS)
    .map((row) => `row ${row.number} (${filled(row).join(', ').slice(0, MAX_QUOTED_LENGTH)})`);
  return quoted.join('; ') + (rows.length > quoted.length ? ` and ${rows.length - quoted.length} more` : '');
}

/** Lines of one cell under a table of several columns, set apart from it or not cut to its width. */
function remarksFrom(rows: Row[], width: number): number {
  let from = rows.length;
  while (width > 1 && from > 1 && filled(rows[from - 1] as Row).length === 1 && rows[from - 1]?.cells[0] !== '')
    from -= 1;
  const index = rows.findIndex((row, at) => {
    if (at < from) return false;
    const apart = row.number - (rows[at - 1]?.number ?? 0) > 1;
    return kindOf(row.cells[0] ?? '') === 'text' && (apart || row.cells.length === 1);
  });
  return index < 0 ? rows.length : index;
}

/** `kept` is in the order of `all`. */
function without(all: Row[], kept: Row[]): Row[] {
  let next = 0;
  return all.filter((row) => {
    if (row !== kept[next]) return true;
    next += 1;
    return false;
  });
}

/** A header whose lower row is the widest passes for the first row of data, or the reverse. */
function headerRow(all: Row[], { merges = [] }: Grid): { start: number; named: boolean } {
  const found = findStart(all);
  const reachesDown = ({ number }: Row): boolean =>
    merges.some(({ top, bottom }) => top < number && number <= bottom) &&
    merges.some(({ top, left, right }) => top === number - 1 && right > left);
  while (found.named && found.start + 2 < all.length && reachesDown(all[found.start] as Row)) found.start += 1;
  return found;
}

/** `all` is one of the grid's tables, with what stands around it. */
export function layoutOf(all: Row[], grid: Grid, keepTotals = false): Layout {
  if (all.length === 0) throw new ToldError(fact('fileEmpty'));
  const { start, named } = headerRow(all, grid);
  const first = all[start] as Row;
  const width = first.cells.length;
  const header = named ? first.cells : [];
  const below = all.slice(named ? start + 1 : start);
  const body = below.slice(named && givesUnits(below) ? 1 : 0, remarksFrom(below, filled(first).length));
  const repeatsHeader = ({ cells }: Row): boolean => named && header.every((cell, at) => cell === (cells[at] ?? ''));
  const entries = body.filter((row) => !repeatsHeader(row) && !(isComment(row) && row.cells.length < width));
  const { rows, unlike, alike } = keepTotals ? { rows: entries, unlike: [], alike: [] } : separateTotals(entries, grid);
  const tooWide = rows.find(({ cells }) => cells.findLastIndex(isFilled) >= width);
  if (tooWide) {
    throw new Error(
      `${quote([tooWide])} has more values than there are columns. Put quotes around a value that holds "${grid.separator}"`,
    );
  }

  const grouped = named ? groupedHeader(all, start, grid.merges ?? []) : { header, from: start };
  const heading = all.slice(grouped.from, start + 1);
  const left = without(all, rows).filter((row) => !heading.includes(row));
  const hidden = rows.filter(({ number }) => grid.hiddenRows?.[number - 1]);
  const notes = [
    named ? '' : 'It has no header row.',
    left.length > 0 ? `Left out as titles, totals or remarks: ${quote(left)}.` : '',
    unlike.length > 0 ? `Not the sum of the rows above, so counted as data: ${quote(unlike)}.` : '',
    alike.length > 0
      ? `Counted, but equal to the sum or mean of the rows above: ${quote(alike)}. If it is a total, leave it out with WHERE.`
      : '',
    hidden.length > 0 ? `Hidden in the sheet, but counted: ${quote(hidden)}.` : '',
  ].filter(Boolean);
  // Names that need no group keep their short form.
  const short = header.filter((_, at) => grouped.header[at] !== '');
  const isDistinct = short.every(isFilled) && new Set(short).size === short.length;
  const names = columnNames(isDistinct ? header : grouped.header, width);
  if (isDistinct && grouped.from < start)
    notes.push(`With the row above, the columns read: ${grouped.header.filter(isFilled).join(', ')}.`);
  const used = names.flatMap((_, at) =>
    (header[at] ?? '') !== '' || rows.some(({ cells }) => (cells[at] ?? '') !== '') ? [at] : [],
  );
  for (const at of used) if (grid.hiddenColumns?.[at]) notes.push(`${names[at]} is hidden in the sheet.`);
  return { columns: used.map((at) => ({ name: names[at] as string, at })), rows, notes };
}
