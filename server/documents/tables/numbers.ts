import type { Cell } from './grid.ts';

export type DecimalMark = '.' | ',';

/** What people write for a figure that is missing. */
export const BLANK = /^(|n\/?a|#n\/a|n\.a\.|null|nil|none|nan|\\N|[-–—]+|无|無)$/i;
const CURRENCY =
  /(?:US|HK|NT|CA|AU|[ACRS])?\p{Sc}(?: ?(?:US|CA|AU)(?![A-Z]))?|(?<![A-Z])(?:USD|EUR|GBP|CNY|RMB|JPY|CHF|CAD|AUD|HKD|TWD|INR|SEK|NOK|DKK|PLN|BRL|kr)(?![A-Z])|zł|元|円/u;
const DIGITS: Record<DecimalMark, RegExp> = {
  '.': /^(?:\d+|[1-9]\d{0,2}(?:[, ']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}|(?=\.\d))(?:\.\d*)?(?:e[+-]?\d+)?$/i,
  ',': /^(?:\d+|[1-9]\d{0,2}(?:[. ']\d{3})+|(?=,\d))(?:,\d+)?(?:e[+-]?\d+)?$/i,
};
/** A double holds no more digits than this; a longer whole number is a card or an order number. */
const LOOKS_LIKE_CODE = /^(0\d+|\d{16,}|\+\d{9,})$/;

/** A number as someone wrote it: its value under each decimal mark that it can be read with. */
export interface Figure {
  '.'?: number;
  ','?: number;
  /** A currency or `%`. */
  unit?: string;
}

export function isCode(cell: Cell): boolean {
  return typeof cell === 'string' && LOOKS_LIKE_CODE.test(cell);
}

export function figureOf(cell: Cell): Figure | undefined {
  if (typeof cell === 'number') return { '.': cell, ',': cell };
  if (/^-?\d+$/.test(cell)) return { '.': Number(cell), ',': Number(cell) };
  // With three decimals, the point could also set off thousands.
  if (/^-?\d+\.(\d\d?|\d{4,})$/.test(cell)) return { '.': Number(cell) };
  // Most text begins with a word, and no currency is written like one.
  if (/^[A-Za-z][a-z]{2}/.test(cell)) return undefined;
  const plain = cell.normalize('NFKC').replace(/[−–]/g, '-').replace(/’/g, "'").replace(/^'/, '');
  const currency = CURRENCY.exec(plain)?.[0];
  const bare = (currency ? plain.replace(currency, '') : plain).trim();
  const [, open, sign, digits, percent, minus, close] =
    /^(\(?) ?([+-]?) ?([\d.,][\d.,' e+-]*?) ?(%?)(-?) ?(\)?)$/i.exec(bare) ?? [];
  if (!digits || Boolean(open) !== Boolean(close)) return undefined;
  const factor = open || minus || sign === '-' ? -1 : 1;
  const figure: Figure = { unit: currency ?? (percent || undefined) };
  for (const mark of ['.', ','] as const) {
    if (!DIGITS[mark].test(digits)) continue;
    const value = Number(digits.replace(mark === '.' ? /[, ']/g : /[. ']/g, '').replace(',', '.'));
    figure[mark] = factor * (percent ? Number((value / 100).toPrecision(15)) : value);
  }
  return figure['.'] === undefined && figure[','] === undefined ? undefined : figure;
}

/** The marks that some figure can only be read with. */
export function marksProvedBy(figures: Iterable<Figure | undefined>): DecimalMark[] {
  const marks = new Set<DecimalMark>();
  for (const figure of figures) {
    if (figure && figure['.'] === undefined) marks.add(',');
    if (figure && figure[','] === undefined) marks.add('.');
  }
  return [...marks];
}

export function currencyIn(text: string): string | undefined {
  return CURRENCY.exec(text.normalize('NFKC'))?.[0];
}
