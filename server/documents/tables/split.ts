import type { Grid } from './grid.ts';
import { filled, findStart, isFilled, isYear, kindOf, type Row } from './header.ts';
import { BLANK, figureOf } from './numbers.ts';

const MAX_TITLE_ROWS = 3;

/** Words, where the row below has a figure or a date. A row of data that lacks its figure has `n/a` or nothing. */
function headsTable(row: Row | undefined, next: Row | undefined): boolean {
  if (!row || !next || filled(row).length < 2) return false;
  const isName = (at: number): boolean => !BLANK.test(String(row.cells[at] ?? ''));

  return (
    row.cells.every((cell) => kindOf(cell) === 'text' || isYear(cell)) &&
    next.cells.some((cell, at) => isName(at) && kindOf(cell) !== 'text' && !figureOf(row.cells[at] ?? ''))
  );
}

/** A table ends where a title and a header follow, or an empty row and another header. */
function stacked(rows: Row[]): Row[][] {
  if (rows.length === 0) return [rows];
  const starts = [0];
  const { start } = findStart(rows);
  let header = rows[start] as Row;
  for (let at = start + 2; at < rows.length; at += 1) {
    const isApart = (rows[at] as Row).number - (rows[at - 1] as Row).number > 1;
    if (!isApart) continue;
    const headerAt = at + rows.slice(at, at + MAX_TITLE_ROWS + 1).findIndex((row) => filled(row).length > 1);
    if (headerAt < at || !headsTable(rows[headerAt], rows[headerAt + 1])) continue;
    // The same header with no title is the same table, on its next page.
    if (headerAt === at && String(rows[at]?.cells) === String(header.cells)) continue;
    starts.push(at);
    header = rows[headerAt] as Row;
    at = headerAt + 1;
  }
  return starts.map((from, index) => rows.slice(from, starts[index + 1]));
}

/** Tables that stand side by side have an empty column between them, and differ in their rows or repeat a name. */
function beside(rows: Row[]): Row[][] {
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const isUsed = (at: number): boolean => rows.some(({ cells }) => (cells[at] ?? '') !== '');
  const within = (from: number, to: number): Row[] =>
    rows
      .map(({ number, cells }) => ({ number, cells: cells.map((cell, at) => (at >= from && at < to ? cell : '')) }))
      .filter(({ cells }) => cells.some(isFilled));
  for (let gap = 2; gap < width - 2; gap += 1) {
    if (isUsed(gap) || !isUsed(gap - 1)) continue;
    const [left, right] = [within(0, gap), within(gap, Infinity)];
    const [one, other] = [left, right].map((side) => side.filter((row) => filled(row).length > 1)) as [Row[], Row[]];
    const [header, otherHeader] = [one[0], other[0]];
    if (!header || !otherHeader || !headsTable(otherHeader, other[1])) continue;
    const isApart = header.number !== otherHeader.number || left.at(-1)?.number !== right.at(-1)?.number;
    const hasLabels = other.every((row) => kindOf(filled(row)[0] ?? '') !== 'number');
    const repeats = filled(otherHeader).some((name) => header.cells.includes(name));
    if (repeats || (isApart && hasLabels)) return [left, ...beside(right)];
  }
  return [rows];
}

/** The tables of a sheet, each with its title. There is at least one, which may be empty. */
export function tablesIn(grid: Grid): Row[][] {
  const rows = grid.rows
    .map((cells, index) => ({ number: index + 1, cells }))
    .filter(({ cells }) => cells.some(isFilled));
  return stacked(rows).flatMap(beside);
}
