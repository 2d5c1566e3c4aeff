import { isDateFormat, isPercentFormat, isValidFormat } from 'numfmt';
import { TOKEN } from '../tables/references.ts';
import type { Figure } from './figures.ts';
import { type Align, type Cell, type Chart, plainOf, type Span, shownAs, type Table, type Value } from './model.ts';

const MOST = { series: 12, bar: 60, line: 1000, pie: 12 };
const TYPED_NUMBER = /^([-+]?)([$€£¥]?)((?:0|[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d*)(?:\.(\d+))?)(%?)$/;

/** A column's name may end in a number format: `Share [0.0%]`. */
export function headingOf(given: string): { name: string; format?: string } {
  const [, name = '', format = ''] = /^(.*?)\s*\[(.+)\]$/s.exec(given) ?? [];
  const isFormat = /[0#]|yy/.test(format) && !/[1-9]/.test(format) && isValidFormat(format);
  return isFormat ? { name, format } : { name: given };
}

/** `total_units` and `sum(units)` as a reader would have them. */
function spoken(name: string): string {
  const words = name.replace(/^sum\(([\p{L}_]+)\)$/iu, '$1').replaceAll('_', ' ');
  return /^[a-z]+\b/.test(words) ? words.charAt(0).toUpperCase() + words.slice(1) : words;
}

export const mayBeYear = (value: number): boolean => Number.isInteger(value) && value >= 1900 && value <= 2100;

/** Whole numbers that could be years get no separator, and small fractions keep three digits. */
export function formatFor(values: unknown[]): string {
  const numbers = values.filter((value) => typeof value === 'number');
  if (numbers.every(Number.isInteger)) return numbers.every(mayBeYear) ? '0' : '#,##0';
  const largest = numbers.reduce((most, n) => Math.max(most, Math.abs(n)), 0);
  const most = Math.min(12, Math.max(2, 2 - Math.floor(Math.log10(largest))));
  // Sums of money have two decimals or none.
  let decimals = largest < 1000 ? 1 : 2;
  while (decimals < most && numbers.some((n) => Number(n.toFixed(decimals)) !== n)) decimals += 1;
  return `#,##0.${'0'.repeat(decimals)}`;
}

export function cellOf(value: Value, format: string): Cell {
  if (typeof value === 'number') return { value, format, spans: [{ text: shownAs(format, value) }] };
  return { value, format: isDateFormat(format) ? format : undefined, spans: [{ text: value ?? '' }] };
}

/** What the author typed: a formula, a number in the form that it was given, or text. */
export function typedCell(source: string, spans: Span[] = [{ text: source }], format?: string): Cell {
  const formula = /^(\*\*|`|)=([^\s=>].*)\1$/.exec(source);
  if (formula)
    return {
      value: null,
      format,
      formula: formula[2],
      spans: [{ text: `=${formula[2]}`, bold: formula[1] === '**', code: formula[1] === '`' }],
    };
  const text = plainOf(spans);
  const [, sign, currency = '', digits = '', decimals = '', percent = ''] = TYPED_NUMBER.exec(text) ?? [];
  if (!digits || digits.replace(/\D/g, '').length > 15)
    return { value: text.replace(/^'(?=[=\d+-])/, '') || null, spans, format };
  const value = Number(`${sign}${digits.replaceAll(',', '')}${percent && 'e-2'}`);
  if (format) return { value, format, spans: [{ ...spans[0], text: shownAs(format, value) }] };
  const whole = digits.includes(',') || currency ? '#,##0' : '0';
  const typed = `${currency && `"${currency}"`}${whole}${decimals && `.${'0'.repeat(decimals.length)}`}${percent}`;
  return { value, spans, format: typed };
}

export function alignOf(rows: Cell[][], column: number): Align {
  const filled = rows.flatMap((row) => row[column] ?? []).filter(({ value, formula }) => value !== null || formula);
  const numbers = filled.filter(({ value, formula }) => typeof value === 'number' || formula);
  return column > 0 && numbers.length * 2 >= Math.max(1, filled.length) ? 'right' : 'left';
}

/** For each column of a query, whether it is a mean, a ratio or the like, whose sum would mean nothing. */
function ratiosIn(sql: string): boolean[] {
  const ratios = [false];
  let depth = 0;
  for (const [token] of sql.matchAll(TOKEN)) {
    depth += Number(token === '(') - Number(token === ')');
    if (depth === 0 && /^from$/i.test(token)) break;
    if (depth === 0 && /^select$/i.test(token)) ratios.splice(0, ratios.length, false);
    else if (depth === 0 && token === ',') ratios.push(false);
    else if (/^(avg|min|max|median|over|\/)$/i.test(token) || (depth > 0 && /^distinct$/i.test(token)))
      ratios[ratios.length - 1] = true;
  }
  return ratios;
}

function totalRow(rows: Cell[][], formats: string[], label: string, sql = ''): Cell[] {
  const ratios = ratiosIn(sql);
  return formats.map((format, column) => {
    const numbers = rows.map((row) => row[column]?.value).filter((value) => typeof value === 'number');
    if (column === 0) return cellOf(label, format);
    if (numbers.length === 0 || ratios[column] || isPercentFormat(format)) return cellOf(null, format);
    return cellOf(Number(numbers.reduce((sum, n) => sum + n).toPrecision(15)), format);
  });
}

export function tableOf(figure: Figure, language: 'en' | 'zh'): Table {
  const headings = figure.columns.map(headingOf);
  const formats = headings.map(({ format }, column) => {
    const own = formatFor(figure.rows.map((row) => row[column] ?? null));
    // The first of several columns names its row, as an order's number does.
    return format ?? (column === 0 && headings.length > 1 ? own.replace('#,##', '') : own);
  });
  const rows = figure.rows.map((row) => formats.map((format, column) => cellOf(row[column] ?? null, format)));
  const hasTotal = figure.kind === 'totals';
  if (hasTotal && headings.length < 2) throw new Error('Totals need a column of labels first, then the numbers.');
  const files = figure.files.map((file) => file.replace(/#.*/, '').split('/').at(-1));
  return {
    kind: 'table',
    title: figure.title,
    source:
      files.length > 0
        ? `${language === 'zh' ? '数据来源：' : 'Source: '}${[...new Set(files)].join(', ')}`
        : undefined,
    header: headings.map(({ name }) => spoken(name)),
    aligns: headings.map((_, column) => alignOf(rows, column)),
    rows: hasTotal ? [...rows, totalRow(rows, formats, language === 'zh' ? '合计' : 'Total', figure.sql)] : rows,
    hasTotal,
  };
}

/** One row of nothing but numbers has its labels in the header. */
function upright(table: Table): Table {
  const [only = [], ...others] = table.rows;
  if (others.length > 0 || only.length < 2 || only.some(({ value }) => typeof value !== 'number')) return table;
  const rows = only.map((cell, at) => [cellOf(table.header[at] ?? '', '@'), cell]);
  return { ...table, header: ['', table.title ?? ''], rows };
}

/** A column of labels, then one of numbers for each series. Or labels, the series' names, and numbers. */
export function chartOf(type: Chart['type'], table: Table): Chart {
  const { title, source, header, rows } = upright(table);
  const textAt = (row: Cell[], column: number): string => plainOf(row[column]?.spans ?? []);
  const valuesAt = (column: number): Value[] => rows.map((row) => row[column]?.value ?? null);
  const isText = (column: number): boolean => valuesAt(column).some((value) => typeof value === 'string');
  const isLong = header.length === 3 && isText(1) && !isText(2);
  if (header.length < 2 || (!isLong && header.some((_, column) => column > 0 && isText(column)))) {
    throw new Error(`A chart needs a column of labels, then columns of numbers. This one has ${header.join(', ')}.`);
  }
  const labels = [...new Set(rows.map((row) => textAt(row, 0)))];
  const byPlace = new Map(rows.map((row) => [`${textAt(row, 0)}\n${isLong ? textAt(row, 1) : ''}`, row]));
  if (byPlace.size < rows.length) throw new Error(`A chart needs one row for each ${header[0]}. Use GROUP BY.`);
  const names = isLong ? [...new Set(rows.map((row) => textAt(row, 1)))] : header.slice(1);
  if (labels.length > MOST[type] || names.length > MOST.series) {
    throw new Error(
      `A ${type} chart shows at most ${MOST[type]} labels and ${MOST.series} series. Group or LIMIT the rows.`,
    );
  }
  const series = names.map((name, at) => ({
    name,
    values: labels.map(
      (label) =>
        (byPlace.get(`${label}\n${isLong ? name : ''}`)?.[isLong ? 2 : at + 1]?.value ?? null) as number | null,
    ),
  }));
  const values = series.flatMap((one) => one.values);
  if (!values.some(Boolean)) throw new Error('This chart would be empty: all its figures are zero or NULL.');
  if (type === 'pie' && (series.length > 1 || values.some((value) => (value ?? 0) < 0))) {
    throw new Error('A pie chart takes one column of numbers, none below zero. Use bar.');
  }
  const formats = new Set(rows.flatMap((row) => row.slice(1).flatMap(({ format }) => format ?? [])));
  const format = formats.size === 1 ? ([...formats][0] as string) : formatFor(values);
  return { kind: 'chart', type, title, source, category: header[0] ?? '', labels, series, format };
}

/** The figures that a chart draws. */
export function dataOf({ category, labels, series, format }: Chart): Table {
  return {
    kind: 'table',
    header: [category, ...series.map(({ name }) => name)],
    aligns: ['left', ...series.map((): Align => 'right')],
    rows: labels.map((label, at) =>
      [label, ...series.map(({ values }) => values[at] ?? null)].map((value) => cellOf(value, format)),
    ),
  };
}
