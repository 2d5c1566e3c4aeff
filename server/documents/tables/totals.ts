import type { Cell, Grid } from './grid.ts';
import { filled, type Row } from './header.ts';
import { figureOf } from './numbers.ts';

// Only arithmetic makes a row a total. But 10, 20, 30 can be chance, and then a usual name for a total tips the scale.
const NAMES =
  'totals?|totale|totaal|subtotal|sum|summe|somme|suma|soma|gesamt|average|mean|moyenne|durchschnitt|promedio';
export const TOTAL_NAME = new RegExp(String.raw`\b(?:${NAMES})\b|[合总總小共]\s*[计計]|总和|總和|平均|итого`, 'i');
/** Rows added up, times the digits of their sum, from which a match is not chance. */
const BEYOND_CHANCE = 8;
/** A total, an average and the like may follow each other. */
export const CLOSING_ROWS = 3;
/** A subtotal covers the rows since one of the latest totals. */
const MAX_LEVELS = 50;
/** With this many, the word is just part of the data. */
const MAX_DOUBTS = 20;
const MARKS = ['.', ','] as const;

/** By decimal mark and column: the sum of the figures so far, how many there were, and how many were not zero. */
type Tally = { sum: number; count: number; terms: number }[][];

function add(tally: Tally, { cells }: Row): void {
  for (const [at, cell] of cells.entries()) {
    const figure = figureOf(cell);
    for (const [index, mark] of figure ? MARKS.entries() : []) {
      const [value, columns] = [figure?.[mark], tally[index] as Tally[0]];
      if (value === undefined) continue;
      const { sum = 0, count = 0, terms = 0 } = columns[at] ?? {};
      columns[at] = { sum: sum + value, count: count + 1, terms: terms + (value === 0 ? 0 : 1) };
    }
  }
}

interface Match {
  /** The most rows that a matching figure stands for. */
  terms: number;
  /** How unlikely the match is by chance. A mean lies among its figures, so it is no evidence. */
  weight: number;
}

/** Undefined unless half of the row's figures are the sum or mean of those between two tallies. Others may be rates. */
function matchOf(row: Row, from: Tally, to: Tally, isNamed: boolean): Match | undefined {
  for (const [index, mark] of MARKS.entries()) {
    const matches = row.cells.flatMap((cell, at): (Match | undefined)[] => {
      const stated = figureOf(cell)?.[mark];
      if (!stated) return [];
      const between = (key: 'sum' | 'count' | 'terms'): number =>
        (to[index]?.[at]?.[key] ?? 0) - (from[index]?.[at]?.[key] ?? 0);
      const [sum, count, terms] = [between('sum'), between('count'), between('terms')];
      const halfStep = 0.5 * 10 ** -(String(stated).split('.')[1]?.length ?? 0);
      // Figures that were rounded one by one miss their total a little.
      const slack = isNamed
        ? Math.max(0.011, Math.min(halfStep * terms, Math.abs(stated) / 500))
        : Math.abs(stated) * 1e-12;
      const digits = String(stated)
        .replace(/\D/g, '')
        .replace(/^0+|0+$/g, '').length;
      if (Math.abs(sum - stated) <= slack) return [{ terms, weight: terms * digits }];
      return [
        count > 1 && Math.abs(sum / count - stated) <= (isNamed ? halfStep : slack)
          ? { terms: count, weight: 0 }
          : undefined,
      ];
    });
    const found = matches.filter((match) => match !== undefined);
    if (found.length === 0 || found.length * 2 < matches.length) continue;
    return {
      terms: Math.max(...found.map(({ terms }) => terms)),
      weight: Math.max(...found.map(({ weight }) => weight)),
    };
  }
  return undefined;
}

/** A formula that adds up or averages a stretch of its own column above it says so itself. */
function sumsOwnColumn({ number }: Row, { formulas }: Grid): boolean {
  return (formulas?.[number - 1] ?? []).some((formula, at) => {
    const [, letters = '', last] =
      /^(?:SUM\(|AVERAGE\(|SUBTOTAL\(\d+,)\$?([A-Z]+)\$?\d+:\$?\1\$?(\d+)\)$/.exec(formula) ?? [];
    return (
      [...letters].reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0) === at + 1 &&
      Number(last) < number
    );
  });
}

const textsOf = (row: Row): Cell[] => filled(row).filter((cell) => !figureOf(cell));

/**
 * Tells the rows of data from totals, which would be counted twice. Among the data, `unlike` are named like totals and
 * do not add up, and `alike` add up, perhaps by chance.
 */
export function separateTotals(all: Row[], grid: Grid): { rows: Row[]; unlike: Row[]; alike: Row[] } {
  const [rows, unlike, alike]: [Row[], Row[], Row[]] = [[], [], []];
  const tally: Tally = [[], []];
  const starts: Tally[] = [[[], []]];
  let tallied = 0;

  function isTotal(row: Row, index: number): boolean {
    const above = rows.at(-1);
    if (!above) return false;
    const hasName =
      unlike.length < MAX_DOUBTS && row.cells.some((cell) => typeof cell === 'string' && TOTAL_NAME.test(cell));
    const hasGap = row.cells.some((cell, at) => cell === '' && (above.cells[at] ?? '') !== '');
    const isClosing = index >= all.length - CLOSING_ROWS;
    const byFormula = sumsOwnColumn(row, grid);
    if (!hasName && !hasGap && !isClosing && !byFormula) return false;
    const texts = textsOf(row).length;
    const isBare = texts < textsOf(above).length;
    const isNamed = hasName && texts <= 2 && texts < filled(row).length;
    if (!isNamed && !isBare && !byFormula && (!isClosing || texts === 0)) return false;
    for (; tallied < rows.length; tallied += 1) add(tally, rows[tallied] as Row);
    if (byFormula) return true;
    const matches = starts.flatMap((from) => matchOf(row, from, tally, isNamed) ?? []);
    const isLast = index === all.length - 1;
    const isProved = ({ terms, weight }: Match): boolean =>
      isNamed
        ? terms > 1 || isBare || filled(row).length === 2
        : terms > 1 && (weight * (isBare ? 2 : 1) >= BEYOND_CHANCE || (isLast && texts === 0 && weight > 0));
    if (matches.some(isProved)) return true;
    if (isNamed) unlike.push(row);
    else if (isLast && matches.some(({ terms }) => terms > 1)) alike.push(row);
    return false;
  }

  for (const [index, row] of all.entries()) {
    if (!isTotal(row, index)) rows.push(row);
    else if (starts.push(tally.map((columns) => [...columns])) > MAX_LEVELS) starts.splice(1, 1);
  }
  return { rows, unlike, alike };
}
