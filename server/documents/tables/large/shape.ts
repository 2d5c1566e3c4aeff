import Database from 'better-sqlite3';
import { quoted, TOKEN } from '../references.ts';

const WEIGHTED = ['sum', 'total', 'avg', 'count'];
const EXTREMES = ['min', 'max'];
/** With one of these, a result depends on single rows or on more than one table. */
const BY_ROW = [
  'join',
  'over',
  'union',
  'except',
  'intersect',
  'with',
  'values',
  'random',
  'randomblob',
  'rowid',
  'oid',
  '_rowid_',
  '[',
];
const AGGREGATES = new Database(':memory:')
  .prepare("SELECT name FROM pragma_function_list WHERE type != 's'")
  .pluck()
  .all() as string[];

interface Token {
  /** In lower case, and a name without its quotes. */
  word: string;
  start: number;
  end: number;
}

/** What a query needs of its one table. Columns are given by their places. */
export type Shape =
  | { kind: 'top'; rowCount: number }
  /** It gives the same over one row for each combination of `keys`, with sums for the `measures`. */
  | { kind: 'grouped'; keys: number[]; measures: number[]; sql: string };

/** The column of a grouped table that says how many rows each of its own stands for. */
export const WEIGHT = '#rows';
/** The columns of a grouped table that stand for a measure. */
export const partName = (at: number, part: 'sum' | 'count' | 'min' | 'max'): string => `#${part} ${at}`;

function tokensOf(sql: string): Token[] {
  return [...sql.matchAll(TOKEN)].flatMap(({ 0: text, index }) => {
    const name = /^["`]/.test(text) ? text.slice(1, -1).replaceAll('""', '"') : text;
    return /^(--|\/\*)/.test(text) ? [] : { word: name.toLowerCase(), start: index, end: index + text.length };
  });
}

/** Undefined for a query that needs every row. `isNumber` says which columns can be measures. */
export function shapeOf(
  sql: string,
  table: string,
  names: string[],
  isNumber: (at: number) => boolean,
): Shape | undefined {
  const tokens = tokensOf(sql);
  const words = tokens.map(({ word }) => word);
  const countOf = (word: string): number => words.filter((other) => other === word).length;
  const isCall = (index: number): boolean => words[index + 1] === '(';
  if (countOf('select') !== 1 || countOf(table.toLowerCase()) !== 1 || BY_ROW.some(countOf)) return undefined;
  const calls = words.filter((word, index) => isCall(index) && AGGREGATES.includes(word));
  if (calls.length === 0 && !countOf('group') && words[1] !== 'distinct') {
    const [, limit] = /^limit (\d+)( ;)?$/.exec(words.slice(words.indexOf(table.toLowerCase()) + 1).join(' ')) ?? [];
    return limit ? { kind: 'top', rowCount: Number(limit) } : undefined;
  }
  const takesAll = words.some((word, index) => word === '*' && [',', 'from'].includes(words[index + 1] ?? ''));
  if (takesAll || calls.some((name) => ![...WEIGHTED, ...EXTREMES].includes(name))) return undefined;

  const columnAt = (index: number): number =>
    isCall(index) || words[index - 1] === 'as'
      ? -1
      : names.findIndex((name) => [name, `${name}_text`].some((one) => one.toLowerCase() === words[index]));
  const isMeasured = (index: number): boolean =>
    calls.includes(words[index - 2] ?? '') &&
    isCall(index - 2) &&
    words[index + 1] === ')' &&
    isNumber(columnAt(index)) &&
    names[columnAt(index)]?.toLowerCase() === words[index];
  const named = [...words.keys()].filter((index) => columnAt(index) >= 0);
  const keys = [...new Set(named.filter((index) => !isMeasured(index)).map(columnAt))];
  const measures = [...new Set(named.map(columnAt))].filter((at) => !keys.includes(at));

  const written = tokens.map(({ start, end }, index) => sql.slice(tokens[index - 1]?.end ?? start, end));
  for (const [index, name] of words.entries()) {
    if (!isCall(index) || !calls.includes(name) || words[index + 2] === 'distinct') continue;
    let close = index + 1;
    for (let depth = 1; depth > 0 && ++close < words.length; )
      depth += Number(words[close] === '(') - Number(words[close] === ')');
    const at = isMeasured(index + 2) ? measures.find((measure) => measure === columnAt(index + 2)) : undefined;
    const [weight, count] = [quoted(WEIGHT), quoted(at === undefined ? WEIGHT : partName(at, 'count'))];
    if (at !== undefined) written[index + 2] = quoted(partName(at, name === 'min' || name === 'max' ? name : 'sum'));
    if (EXTREMES.includes(name)) continue;
    if (words[index + 2] === '*') written[index + 2] = '';
    written[index] = ` weighted_${name}`;
    written[close] =
      `${words[index + 2] === '*' || close === index + 2 ? '1' : ''}, ${at === undefined ? weight : 1}, ${count})`;
  }
  return { kind: 'grouped', keys, measures, sql: written.join('') };
}
