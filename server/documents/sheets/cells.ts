import type { CellObject } from '@e965/xlsx';
import { format, getFormatInfo } from 'numfmt';
import { type Cell, DAY_MS, DAY_ZERO, DAYS_TO_1904, DURATION, dateText } from '../tables/grid.ts';
import { currencyIn, figureOf } from '../tables/numbers.ts';

const MAX_DAY = 2_958_465;

export interface ReadCell {
  /** What a query gets. */
  value: Cell;
  /** What Excel shows. A date is in ISO form, since how Excel shows it depends on the computer. */
  shown: string;
  unit?: string;
}

/** Chinese and Japanese Excel have built-in date formats that files do not spell out. SheetJS only applies them. */
function patternOf({ z, w = '' }: CellObject): string {
  if (typeof z === 'string' && z) return z;
  return /^\d+\/\d+\/\d+$/.test(w) ? 'yyyy-mm-dd' : /^\d+:\d\d/.test(w) ? 'h:mm:ss' : 'General';
}

function durationText(days: number): string {
  const seconds = Math.round(Math.abs(days) * 86_400);
  return (days < 0 ? '-' : '') + format(seconds % 60 === 0 ? '[h]:mm' : '[h]:mm:ss', seconds / 86_400);
}

function numberCell(given: number, pattern: string, from1904: boolean): ReadCell {
  const value = Number(given.toPrecision(15));
  if (/^general$/i.test(pattern)) return { value, shown: String(value) };
  if (/\[(h+|m+|s+)\]/i.test(pattern))
    return { value: durationText(given), shown: durationText(given), unit: DURATION };
  const { isDate, type } = getFormatInfo(pattern);
  if (isDate && given >= 0 && given < MAX_DAY) {
    const days = type === 'time' && given < 1 ? given : given + (from1904 ? DAYS_TO_1904 : 0);
    const text = dateText(DAY_ZERO + days * DAY_MS);
    return { value: text, shown: text };
  }
  const shown =
    type === 'error' || isDate ? String(value) : format(pattern, value, { throws: false, nbsp: false }).trim();
  // Zeros that the format puts in front belong to a code, such as a postcode.
  return { value: /^0\d[\d -]*$/.test(shown) ? shown : value, shown, unit: currencyIn(shown) };
}

export function readCell(cell: CellObject, from1904: boolean): ReadCell {
  if (cell.t === 'n' && Number.isFinite(cell.v)) return numberCell(cell.v as number, patternOf(cell), from1904);
  const plain = cell.v instanceof Date ? dateText(cell.v.getTime()) : String(cell.v ?? '').trim();
  const text =
    cell.t === 'e' ? (cell.w ?? '#VALUE!') : cell.t === 'b' ? plain.toUpperCase() : cell.t === 'z' ? '' : plain;
  return { value: text, shown: text };
}

/** With the number itself, where the format rounds or hides it. */
export function shownWhole(shown: string, value: Cell): string {
  return typeof value === 'string' || figureOf(shown)?.['.'] === value || shown === String(value)
    ? shown
    : `${shown} [${value}]`.trim();
}
