import { type DateOrder, dayOf } from './dates.ts';
import { type Cell, DAY_MS, DAY_ZERO, DURATION, dateText, type Grid } from './grid.ts';
import type { Layout } from './layout.ts';
import { BLANK, type DecimalMark, type Figure, figureOf, isCode, marksProvedBy } from './numbers.ts';

const ERROR = /^#(DIV\/0!|VALUE!|REF!|NAME\?|NUM!|NULL!|SPILL!|CALC!|NOT COMPUTED)$/;
const MAX_LABELS = 5000;
const DATE_NAME = /^(date|datum|day|日期)$|^(?!.*to[ _]date).*[ _]date$|^date[ _]|日期$/i;
/** From 1954 to 2064. */
const DAY_COUNTS = { from: 20_000, to: 60_000 };

/** Settles what a file leaves open. */
export interface Reading {
  decimal?: DecimalMark;
  dates?: DateOrder;
  /** Of a CSV file. */
  encoding?: string;
  /** Rows that look like totals count as data. */
  keepTotals?: boolean;
}

export interface Column {
  name: string;
  type: 'number' | 'date' | 'text';
  values: (string | number | null)[];
  notes?: string[];
  /** Why the values could not be read as the numbers or dates that they seem to be. They are kept as text. */
  problem?: string;
}

/** A column as it stands in the file. */
export interface RawColumn {
  name: string;
  cells: Cell[];
  rowOf(index: number): number | undefined;
  unitOf?(index: number): string | undefined;
  /** How many rows hold each cell, where equal cells are given once. */
  counts?: number[];
}

interface Source extends RawColumn {
  /** The indexes of the cells that hold a value. */
  present: number[];
  /** Empty for a column that is not mostly numbers. */
  figures: (Figure | undefined)[];
  quote(index: number): string;
}

function presentIn(cells: Cell[]): number[] {
  const present: number[] = [];
  for (let index = 0; index < cells.length; index += 1) {
    const cell = cells[index] as Cell;
    if (typeof cell === 'number' || !(BLANK.test(cell) || ERROR.test(cell))) present.push(index);
  }
  return present;
}

/** `read` of each cell, or undefined as soon as it is clear that no more than half of the values can be read. */
function readMost<Value>(
  cells: Cell[],
  present: number[],
  read: (cell: Cell) => Value | undefined,
): (Value | undefined)[] | undefined {
  const values = new Array<Value | undefined>(cells.length).fill(undefined);
  // Dates, prices and labels repeat.
  const known = new Map<Cell, Value | null>();
  let failures = 0;
  for (const index of present) {
    const cell = cells[index] as Cell;
    let value = known.get(cell);
    if (value === undefined) {
      value = read(cell) ?? null;
      if (known.size < MAX_LABELS) known.set(cell, value);
    }
    if (value) values[index] = value;
    else if (++failures * 2 >= present.length) return undefined;
  }
  return present.length > 0 ? values : undefined;
}

function asText({ name, cells }: Source, problem?: string): Column {
  const values = cells.map((cell) => {
    const text = String(cell);
    return /[^ -~]/.test(text) ? text.normalize('NFC').replaceAll('\u00a0', ' ') : text || null;
  });
  return { name, type: 'text', values, problem, notes: problem ? [] : lookalikes(name, values) };
}

/** Labels such as `North` and `North.` would fall into separate groups. */
function lookalikes(name: string, values: (string | null)[]): string[] {
  const labels = new Set<string | null>();
  if (values.some((value) => labels.add(value).size > MAX_LABELS)) return [];
  const spellings = new Map<string, string>();
  for (const label of labels) {
    if (label === null) continue;
    const key = label
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[\s.'’‘"“”]/g, '');
    const other = spellings.get(key) ?? label;
    if (other.toLowerCase() !== label.toLowerCase()) return [`${name} has both "${other}" and "${label}".`];
    spellings.set(key, other);
  }
  return [];
}

/** Undefined unless a column that is named as dates holds the day counts that spreadsheets keep them as. */
function asDayCounts({ name, present, figures }: Source): Column | undefined {
  const isDayCount = (index: number): boolean => {
    const value = figures[index]?.['.'] ?? 0;
    return value >= DAY_COUNTS.from && value <= DAY_COUNTS.to && !figures[index]?.unit;
  };
  if (!DATE_NAME.test(name) || !present.every(isDayCount)) return undefined;
  const values = figures.map((figure) => (figure?.['.'] ? dateText(DAY_ZERO + figure['.'] * DAY_MS) : null));
  return { name, type: 'date', values, notes: [`${name} held a spreadsheet's day counts, read as dates.`] };
}

function asNumbers(source: Source, usualMark: DecimalMark | undefined): Column {
  const { name, cells, counts, present, figures, quote } = source;
  const odd = present.find((index) => !figures[index]);
  if (odd !== undefined) return asText(source, `${quote(odd)} is not a number.`);
  const units = [...new Set(figures.map((figure, index) => figure?.unit ?? source.unitOf?.(index)))].filter(Boolean);
  if (units.length > 1) {
    const withUnits = cells.map((cell, index) => `${source.unitOf?.(index) ?? ''}${cell}`);
    return asText({ ...source, cells: withUnits }, `It mixes ${units.join(' and ')}.`);
  }
  const bare =
    units[0] === '%' ? present.find((index) => !figures[index]?.unit && figures[index]?.['.'] !== 0) : undefined;
  if (bare !== undefined) return asText(source, `${quote(bare)} has no % sign, as others do.`);
  const proved = marksProvedBy(figures);
  if (proved.length > 1) {
    const [comma, point] = (['.', ','] as const).map((mark) =>
      present.find((index) => figures[index]?.[mark] === undefined),
    );
    return asText(source, `${quote(comma as number)} has a decimal comma, but ${quote(point as number)} has not.`);
  }
  const mark = proved[0] ?? usualMark;
  const open = mark ? undefined : present.find((index) => figures[index]?.['.'] !== figures[index]?.[',']);
  if (open !== undefined) return asText(source, `${quote(open)} can be read in two ways. Set decimal to "." or ",".`);
  const rowCount = counts?.reduce((sum, count) => sum + count, 0) ?? cells.length;
  const blanks = rowCount - present.reduce((sum, index) => sum + (counts?.[index] ?? 1), 0);
  const error = blanks > 0 ? cells.findIndex((cell) => ERROR.test(String(cell))) : -1;
  const notes = [
    units[0] === '%' ? `${name} holds fractions: 5% is 0.05.` : units[0] ? `${name} is in ${units[0]}.` : '',
    blanks > 0 ? `${name} has no value in ${blanks} of ${rowCount} rows.` : '',
    error >= 0 ? `${quote(error)} is an error, which counts as no value.` : '',
  ].filter(Boolean);
  return { name, type: 'number', values: figures.map((figure) => figure?.[mark ?? '.'] ?? null), notes };
}

/** Undefined for a column that is not mostly dates. */
function asDates(source: Source, given: DateOrder | undefined): Column | undefined {
  const { name, cells, present, quote } = source;
  const days = readMost(cells, present, dayOf);
  if (!days) return undefined;
  const odd = present.find((index) => !days[index]);
  if (odd !== undefined) return asText(source, `${quote(odd)} is not a date.`);
  const [notDayFirst, notMonthFirst] = (['dmy', 'mdy'] as const).map((order) =>
    present.find((index) => !days[index]?.[order]),
  );
  if (notDayFirst !== undefined && notMonthFirst !== undefined) {
    return asText(source, `${quote(notDayFirst)} has the month first, but ${quote(notMonthFirst)} the day.`);
  }
  const order = notDayFirst !== undefined ? 'mdy' : notMonthFirst !== undefined ? 'dmy' : given;
  const open = order ? undefined : present.find((index) => days[index]?.dmy !== days[index]?.mdy);
  if (open !== undefined) return asText(source, `${quote(open)} can be read in two ways. Set dates to "dmy" or "mdy".`);
  return { name, type: 'date', values: days.map((day) => day?.[order ?? 'dmy'] ?? null) };
}

/** Gives each column one type. Nothing is guessed: what can be read in two ways becomes a `problem`. */
export function typedColumns(raw: RawColumn[], separator: string | undefined, reading: Reading): Column[] {
  const sources = raw.map((column): Source => {
    const { cells } = column;
    const present = presentIn(cells);
    const quote = (index: number): string => `"${cells[index]}" in row ${column.rowOf(index)}`;
    return { ...column, present, figures: (!cells.some(isCode) && readMost(cells, present, figureOf)) || [], quote };
  });
  const numeric = sources.filter(({ figures }) => figures.length > 0);
  const proved = [...new Set(numeric.flatMap(({ figures }) => marksProvedBy(figures)))];
  // Where the comma is the decimal mark, spreadsheets do not separate with it.
  const bySeparator = separator === ',' ? '.' : undefined;
  const usualMark = reading.decimal ?? (proved.length === 1 ? proved[0] : bySeparator);
  return sources.map((source) =>
    numeric.includes(source)
      ? (asDayCounts(source) ?? asNumbers(source, usualMark))
      : (asDates(source, reading.dates) ?? asText(source)),
  );
}

/** 37:30 cannot be added up, so its hours get a column of their own. */
function hoursOf({ name, cells, unitOf }: RawColumn): Column[] {
  if (!unitOf || !cells.some((_, index) => unitOf(index) === DURATION)) return [];
  const values = cells.map((cell) => {
    const [, minus, hours, minutes, seconds = 0] = /^(-?)(\d+):(\d\d)(?::(\d\d))?$/.exec(String(cell)) ?? [];
    return hours ? (minus ? -1 : 1) * (Number(hours) + Number(minutes) / 60 + Number(seconds) / 3600) : null;
  });
  return [
    { name: `${name}_hours`, type: 'number', values, notes: [`${name}_hours has ${name} as a number of hours.`] },
  ];
}

export function rawColumns({ columns, rows }: Layout, { units }: Grid): RawColumn[] {
  return columns.map(({ name, at }) => ({
    name,
    cells: rows.map((row) => row.cells[at] ?? ''),
    rowOf: (index) => rows[index]?.number,
    unitOf: units && ((index) => units[(rows[index]?.number ?? 0) - 1]?.[at]),
  }));
}

export function columnsOf(layout: Layout, grid: Grid, reading: Reading): Column[] {
  const raw = rawColumns(layout, grid);
  return [...typedColumns(raw, grid.separator, reading), ...raw.flatMap(hoursOf)];
}
