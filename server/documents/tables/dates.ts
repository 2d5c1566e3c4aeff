import type { Cell } from './grid.ts';

export type DateOrder = 'dmy' | 'mdy';

/** A date as someone wrote it: its ISO form under each order that it can be read in. */
export type Day = Partial<Record<DateOrder, string>>;

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const TIME = /(?:T|,? +)(\d{1,2}):(\d\d)(?::(\d\d)([.,]\d+)?)? ?([ap]m)? ?(Z|UTC|[+-]\d\d(?::?\d\d)?)?$/i;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +/i;
/** As spreadsheets do: 29 is 2029 and 30 is 1930. */
const CENTURY_PIVOT = 30;

const two = (value: number | string): string => String(value).padStart(2, '0');

function iso(yearText = '', monthText = '', dayText = ''): string | undefined {
  const short = Number(yearText);
  const year = yearText.length === 2 ? short + (short < CENTURY_PIVOT ? 2000 : 1900) : short;
  const month = Number(monthText) || MONTHS.findIndex((name) => name.startsWith(monthText.toLowerCase())) + 1;
  const real = new Date(Date.UTC(year, month - 1, Number(dayText)));
  return month > 0 && real.getUTCMonth() === month - 1 ? `${year}-${two(month)}-${two(dayText)}` : undefined;
}

function calendarDay(text: string): Day {
  const either = (date: string | undefined): Day => ({ dmy: date, mdy: date });
  let parts = /^(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?) ?[日号]?$/.exec(text);
  if (parts) return either(iso(parts[1], parts[2], parts[3]));
  parts = /^(\d\d?)(?:st|nd|rd|th|\.)?[- /]?([a-z]{3,9})\.?,?[- /]?(\d{4}|\d\d)$/i.exec(text);
  if (parts) return either(iso(parts[3], parts[2], parts[1]));
  parts = /^([a-z]{3,9})\.?[- ](\d\d?)(?:st|nd|rd|th)?,?[- ](\d{4})$/i.exec(text);
  if (parts) return either(iso(parts[3], parts[1], parts[2]));
  // With points and a short year it could as well be a version number.
  parts = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)$/.exec(text);
  if (!parts || (parts[2] === '.' && !/^\d\d\.\d\d\.|\d{4}$/.test(text))) return {};
  const dayFirst = iso(parts[4], parts[3], parts[1]);
  return parts[2] === '.' && dayFirst ? either(dayFirst) : { dmy: dayFirst, mdy: iso(parts[4], parts[1], parts[3]) };
}

/** In the form that SQLite's date functions read. Midnight is left out, so that a day compares equal to itself. */
function timeOfDay([, hours, minutes, seconds = '00', fraction = '', half, zone]: RegExpExecArray): string {
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : Number(hours);
  const offset = /^([+-]\d\d):?(\d\d)?$/.exec(zone ?? '');
  const shift = offset && /[1-9]/.test(offset[0]) ? `${offset[1]}:${offset[2] ?? '00'}` : '';
  const time = ` ${two(hour)}:${minutes}:${seconds}${/[1-9]/.test(fraction) ? fraction.replace(',', '.') : ''}${shift}`;
  return time === ' 00:00:00' ? '' : time;
}

export function dayOf(cell: Cell): Day | undefined {
  if (typeof cell === 'number' || cell.length > 50 || !/[\d０-９]/.test(cell)) return undefined;
  const text = cell.normalize('NFKC').replace(WEEKDAY, '');
  const clock = TIME.exec(text);
  const { dmy, mdy } = calendarDay(clock ? text.slice(0, clock.index) : text);
  const time = clock ? timeOfDay(clock) : '';
  return dmy || mdy ? { dmy: dmy && dmy + time, mdy: mdy && mdy + time } : undefined;
}
