import Papa from 'papaparse';
import { fact } from '../../../shared/facts/index.ts';
import { ToldError } from '../../errors.ts';
import { textOf } from '../decode.ts';
import { isWorkbook } from '../formats.ts';
import { refusalOf } from '../unreadable.ts';

const SEPARATORS = ['\t', ';', ',', '|'];
const SAMPLE_ROWS = 200;
export const DAY_MS = 86_400_000;
/** Spreadsheets keep a date as the days since. */
export const DAY_ZERO = Date.UTC(1899, 11, 30);
/** From that day to the other that a workbook may count from. */
export const DAYS_TO_1904 = 1462;
/** The unit of a cell that shows hours and minutes gone by. */
export const DURATION = 'duration';

/** A workbook's numbers are numbers already. Everything else is text, trimmed. */
export type Cell = string | number;

/** Rows and columns count from 0, and include both ends. */
export interface Merge {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export interface Grid {
  /** The sheet's name. Empty for CSV. */
  name: string;
  rows: Cell[][];
  separator?: string;
  /** The rest is what only a workbook knows. Each list is by row, and may have gaps. */
  shown?: string[][];
  /** The currency of a cell's format, or `DURATION`. */
  units?: string[][];
  formulas?: string[][];
  merges?: Merge[];
  isHidden?: boolean;
  hiddenRows?: boolean[];
  hiddenColumns?: boolean[];
}

/** How well a separator explains the text: the rows that it cuts to the commonest width, and that width. */
function fitOf(text: string, delimiter: string): [rows: number, width: number] {
  const { data } = Papa.parse<string[]>(text, { delimiter, newline: '\n', preview: SAMPLE_ROWS, skipEmptyLines: true });
  const counts = new Map<number, number>();
  for (const { length } of data) if (length > 1) counts.set(length, (counts.get(length) ?? 0) + 1);
  const [width, rows] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [1, 0];
  // One column of figures such as 12,50 under a heading is not two columns.
  const onlyFigures =
    data.length > 1 && data[0]?.length === 1 && data.slice(1).every((row) => !/\p{L}/u.test(row.join('')));
  return rows * 2 < data.length && rows < 3 ? [0, 1] : onlyFigures ? [0, 1] : [rows, width];
}

function separatorOf(text: string): string {
  const fits = SEPARATORS.map((separator) => ({ separator, fit: fitOf(text, separator) }));
  return fits.sort((a, b) => b.fit[0] - a.fit[0] || b.fit[1] - a.fit[1])[0]?.separator as string;
}

export function csvGrid(bytes: Uint8Array, name: string, encoding?: string): Grid {
  const whole = textOf(bytes, name, encoding)
    .replace(/\r\n?/g, '\n')
    .replace(/\cZ\s*$/, '');
  const declared = /^"?sep=(.)"?\n/i.exec(whole);
  const body = declared ? whole.slice(declared[0].length - 1) : whole;
  const separator = declared?.[1] ?? separatorOf(body);
  // People type a space after the separator, which would leave a quoted field's quotes in its value.
  const quotedField = new RegExp(`(^|\\${separator === '\t' ? 't' : separator}) *("(?:[^"]|"")*")`, 'gm');
  const text = body.includes(' "') && SEPARATORS.includes(separator) ? body.replace(quotedField, '$1$2') : body;
  const { data, errors } = Papa.parse<string[]>(text, { delimiter: separator, newline: '\n' });
  const [fault] = errors;
  if (fault) throw new ToldError(fact('quotesBroken', { path: name, n: (fault.row ?? 0) + 1, text: fault.message }));
  for (const row of data) for (let at = 0; at < row.length; at += 1) row[at] = (row[at] as string).trim();
  return { name: '', separator, rows: data };
}

export function dateText(milliseconds: number): string {
  const time = Math.round(milliseconds / 1000) * 1000;
  const text = new Date(time).toISOString();
  // A time of day alone counts from the workbook's day zero.
  if (text.startsWith('1899')) return text.slice(11, 19);
  return time % DAY_MS === 0 ? text.slice(0, 10) : text.slice(0, 19).replace('T', ' ');
}

export async function gridsOf(bytes: Uint8Array, name: string, encoding?: string): Promise<Grid[]> {
  if (!isWorkbook(name)) return [csvGrid(bytes, name, encoding)];
  const { readWorkbook } = await import('../sheets/workbook.ts');
  return readWorkbook(bytes).catch((error) => {
    throw refusalOf(error, name);
  });
}

export function csvOf(rows: unknown[][]): string {
  return Papa.unparse(rows, { newline: '\n' });
}
