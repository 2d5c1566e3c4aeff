import { dayOf } from './dates.ts';
import type { Cell, Merge } from './grid.ts';
import { figureOf } from './numbers.ts';

const HEADER_WITHIN = 50;

export interface Row {
  /** As a spreadsheet counts, from 1. */
  number: number;
  cells: Cell[];
}

export const isFilled = (cell: Cell): boolean => cell !== '';
export const filled = ({ cells }: Row): Cell[] => cells.filter(isFilled);
export const isComment = ({ cells }: Row): boolean => /^(#|\/\/) ?\p{L}/u.test(String(cells[0]));
export const isYear = (cell: Cell): boolean => /^(19|20)\d\d$/.test(String(cell));

export function kindOf(cell: Cell): 'number' | 'date' | 'text' {
  return dayOf(cell) ? 'date' : figureOf(cell) ? 'number' : 'text';
}

/** Years and dates also head columns, but not above more of their kind. */
export function looksLikeData(row: Row, next: Row | undefined): boolean {
  return row.cells.some((cell, index) => {
    const kind = kindOf(cell);
    const below = next?.cells[index] ?? '';
    if (kind === 'text' || kind !== kindOf(below)) return false;
    return isYear(cell) ? isYear(below) : kind === 'date' || !isCounting(row);
  });
}

/** Such as the months 1, 2, 3 across the top. */
function isCounting(row: Row): boolean {
  const numbers = filled(row).map(Number).filter(Number.isFinite);
  return numbers.length >= 3 && numbers.every((value, index) => value === (numbers[0] as number) + index);
}

/** The index of the first row of the table, and whether that row names the columns. */
export function findStart(rows: Row[]): { start: number; named: boolean } {
  const top = rows.slice(0, HEADER_WITHIN);
  const widths = top.map((row, index) => {
    const commentsOn = isComment(row) && top[index + 1] && !looksLikeData(top[index + 1] as Row, top[index + 2]);
    return commentsOn && row.cells.length !== top.at(-1)?.cells.length ? 0 : filled(row).length;
  });
  const widest = Math.max(...widths);
  const full = widths.indexOf(widest);
  const isWide = (index: number): boolean =>
    (widths[index] ?? 0) * 2 > widest || (widest === 2 && top[index]?.cells[0] === '');
  const isData = (index: number): boolean => looksLikeData(top[index] as Row, top[index + 1] ?? top[index - 1]);
  // The widest row is a row of data where a column has no name, or a value holds a stray separator.
  let start = full;
  while (start > 0 && isWide(start - 1) && isData(start)) start -= 1;
  if (start === full && !isData(full) && !top.some((_, index) => index > full && isData(index))) {
    const first = widths.findIndex((width, index) => isWide(index) && width >= widest - 1 && width > 2);
    if (first >= 0) start = first;
  }
  // Lines such as `Exported by,Ann` are as wide as a narrow table, but an empty row parts them from its header.
  const firstData = top.findIndex((_, index) => index > start && isData(index));
  const apart = (top[firstData - 1]?.number ?? 0) - (top[firstData - 2]?.number ?? Infinity) > 1;
  if (apart && firstData - 1 > start && widths[firstData - 1] === widest) start = firstData - 1;
  return { start, named: !isData(start) };
}

/**
 * The header with the rows above it that group its columns, as years do above `units` and `revenue`. A merge says how
 * far a group reaches. Without merges, only names that repeat show that there are groups.
 */
export function groupedHeader(rows: Row[], start: number, merges: Merge[]): { header: Cell[]; from: number } {
  let header = (rows[start] as Row).cells;
  let from = start;
  for (; rows[from - 1]?.number === (rows[from] as Row).number - 1; from -= 1) {
    const above = rows[from - 1] as Row;
    const spans = merges.filter(({ top, left, right }) => top === above.number - 1 && right > left);
    const names = header.filter(isFilled);
    const isTitle = filled(above).length === 1 && above.cells.findIndex(isFilled) <= header.findIndex(isFilled);
    if (isTitle || (spans.length === 0 && new Set(names).size === names.length)) break;
    const groupOf = (at: number): Cell | undefined =>
      spans.length > 0
        ? above.cells[spans.find(({ left, right }) => left <= at && at <= right)?.left ?? at]
        : above.cells.slice(0, at + 1).findLast(isFilled);
    header = header.map((name, at) => [...new Set([groupOf(at) ?? '', name])].filter(isFilled).join(' '));
  }
  return { header, from };
}

export function columnNames(header: Cell[], width: number): string[] {
  const taken = new Set<string>();
  return Array.from({ length: width }, (_, index) => {
    const given =
      String(header[index] ?? '')
        .normalize('NFC')
        .replace(/\s+/g, ' ') || `column${index + 1}`;
    let name = given;
    for (let copy = 2; taken.has(name.toLowerCase()); copy += 1) name = `${given}_${copy}`;
    taken.add(name.toLowerCase());
    return name;
  });
}

/** Such as `,kg,$` between the header and the figures. */
export function givesUnits([row, next]: Row[]): boolean {
  if (!row || !next || row.cells[0] !== '') return false;
  return row.cells.every(
    (cell, index) => cell === '' || (!/\d/.test(String(cell)) && figureOf(next.cells[index] ?? '')),
  );
}
