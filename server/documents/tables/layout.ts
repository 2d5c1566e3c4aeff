import { dayOf } from './dates.ts';
import type { Cell, Grid } from './grid.ts';
import { figureOf } from './numbers.ts';

const HEADER_WITHIN = 50;
const TOTAL = /^((grand |sub-? ?)?totals?|sum|summe|gesamt|[合总總小共][计計]|总和)\s*[:：]?$/i;
const MAX_QUOTED = 60;

export interface Row {
  /** As a spreadsheet counts, from 1. */
  number: number;
  cells: Cell[];
}

/** The table within a grid, without the titles, totals and remarks around it. */
export interface Layout {
  columns: string[];
  rows: Row[];
  /** Says what was left out, or assumed. */
  notes: string[];
}

const filled = ({ cells }: Row): Cell[] => cells.filter((cell) => cell !== '');
const isYear = (cell: Cell): boolean => /^(19|20)\d\d$/.test(String(cell));
const isComment = ({ cells }: Row): boolean => /^(#|\/\/) ?\p{L}/u.test(String(cells[0]));

function kindOf(cell: Cell): 'number' | 'date' | 'text' {
  return dayOf(cell) ? 'date' : figureOf(cell) ? 'number' : 'text';
}

function quote(row: Row): string {
  return `row ${row.number} (${filled(row).join(', ').slice(0, MAX_QUOTED)})`;
}

/** Years and dates also head columns, but not above more of their kind. */
function looksLikeData(row: Row, next: Row | undefined): boolean {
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
function findStart(rows: Row[]): { start: number; named: boolean } {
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
  return { start, named: !isData(start) };
}

function columnNames(header: Cell[], width: number): string[] {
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

/** A firm may be called Total, so the row must also be bare of other text and hold a sum of the rows above. */
function totalVerdict(row: Row, above: Row[], groupStart: number): 'total' | 'doubtful' | undefined {
  const [label, ...rest] = filled(row);
  if (typeof label !== 'string' || !TOTAL.test(label)) return undefined;
  if (rest.length === 0 || rest.some((cell) => !figureOf(cell))) return undefined;
  const addsUp = (rows: Row[]): boolean =>
    (['.', ','] as const).some((mark) =>
      row.cells.some((cell, index) => {
        const sum = rows.reduce((total, { cells }) => total + (figureOf(cells[index] ?? '')?.[mark] ?? 0), 0);
        return Math.abs(sum - (figureOf(cell)?.[mark] ?? Number.NaN)) < 0.011;
      }),
    );
  const texts = above.at(-1)?.cells.filter((cell) => cell !== '' && !figureOf(cell)).length ?? 0;
  return texts > 1 || addsUp(above.slice(groupStart)) || addsUp(above) ? 'total' : 'doubtful';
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

export function layoutOf(grid: Grid): Layout {
  const all = grid.rows.map((cells, index) => ({ number: index + 1, cells })).filter((row) => filled(row).length > 0);
  if (all.length === 0) throw new Error('it is empty');
  const { start, named } = findStart(all);
  const first = all[start] as Row;
  const header = named ? first.cells : [];
  const body = all.slice(named ? start + 1 : start);
  const end = remarksFrom(body, filled(first).length);
  const left = [...all.slice(0, start), ...body.slice(end)];
  const notes = named ? [] : ['It has no header row.'];
  const rows: Row[] = [];
  let groupStart = 0;
  for (const row of body.slice(0, end)) {
    const verdict = totalVerdict(row, rows, groupStart);
    const repeatsHeader = named && header.every((cell, index) => cell === (row.cells[index] ?? ''));
    const comment = isComment(row) && row.cells.length < first.cells.length;
    if (verdict === 'total' || repeatsHeader || comment) left.push(row);
    else if (row.cells.slice(first.cells.length).some((cell) => cell !== '')) {
      throw new Error(
        `${quote(row)} has more values than there are columns. Put quotes around a value that holds "${grid.separator}"`,
      );
    } else rows.push(row);
    if (verdict === 'total') groupStart = rows.length;
    if (verdict === 'doubtful') notes.push(`${quote(row)} is not the sum of the rows above, so it is counted as data.`);
  }
  if (left.length > 0) {
    const more = left.length > 5 ? ` and ${left.length - 5} more` : '';
    notes.push(`Left out as titles, totals or remarks: ${left.slice(0, 5).map(quote).join('; ')}${more}.`);
  }
  const names = columnNames(header, first.cells.length);
  const used = names.flatMap((_, at) =>
    (header[at] ?? '') !== '' || rows.some(({ cells }) => (cells[at] ?? '') !== '') ? [at] : [],
  );
  return {
    columns: used.map((at) => names[at] as string),
    rows: rows.map(({ number, cells }) => ({ number, cells: used.map((at) => cells[at] ?? '') })),
    notes,
  };
}
