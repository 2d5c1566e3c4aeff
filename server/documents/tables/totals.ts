import { filled, type Row } from './header.ts';
import { figureOf } from './numbers.ts';

const WORD = '(?:(?:grand |sub-? ?)?totals?|sum|summe|gesamt)';
const ONLY_TOTAL = new RegExp(`^(${WORD}|[合总總小共][计計]|总和)\\s*[:：]?$`, 'i');
const SAYS_TOTAL = new RegExp(`^${WORD}\\b|\\b${WORD}:?$|[合总總小][计計]`, 'i');
/** Each costs a pass over the table. With this many, the word is just part of the data. */
const MAX_DOUBTS = 20;

function sumsUp(row: Row, rows: Row[]): boolean {
  const matches = (mark: '.' | ','): boolean[] =>
    row.cells.flatMap((cell, index) => {
      const stated = figureOf(cell)?.[mark];
      if (!stated) return [];
      const sum = rows.reduce((total, { cells }) => total + (figureOf(cells[index] ?? '')?.[mark] ?? 0), 0);
      return Math.abs(sum - stated) < 0.011;
    });
  // Some columns of a total row hold an average or a rate.
  return [matches('.'), matches(',')].some((all) => all.includes(true) && all.filter(Boolean).length * 2 >= all.length);
}

/**
 * Tells the rows of data from totals, which would be counted twice. A firm may be called Total, so a row must also
 * lack the other text that data has, or hold the sum of the rows above.
 */
export function separateTotals(all: Row[]): { rows: Row[]; doubtful: Row[] } {
  const [rows, doubtful]: [Row[], Row[]] = [[], []];
  const textsOf = (row: Row | undefined): string[] =>
    row
      ? filled(row)
          .filter((cell) => !figureOf(cell))
          .map(String)
      : [];
  let groupStart = 0;
  for (const row of all) {
    const labelled = row.cells.some((cell) => typeof cell === 'string' && SAYS_TOTAL.test(cell));
    const unlabelled =
      row === all.at(-1) && rows.length > 1 && textsOf(row).length === 0 && textsOf(rows.at(-1)).length > 0;
    const texts = labelled ? textsOf(row) : [];
    const suspect = unlabelled || (labelled && texts.length <= 2 && texts.length < filled(row).length);
    if (!suspect || doubtful.length === MAX_DOUBTS) {
      rows.push(row);
      continue;
    }
    const plain = texts.some((text) => ONLY_TOTAL.test(text));
    const bare = texts.length < textsOf(rows.at(-1)).length;
    const enough = (group: Row[]): boolean => (plain || bare || group.length > 1) && sumsUp(row, group);
    if ((plain && bare) || enough(rows.slice(groupStart)) || enough(rows)) {
      groupStart = rows.length;
    } else {
      rows.push(row);
      if (labelled) doubtful.push(row);
    }
  }
  return { rows, doubtful };
}
