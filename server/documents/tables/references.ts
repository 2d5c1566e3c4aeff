import { DOCUMENT_KINDS } from '../../../shared/documents.ts';

const FILE = String.raw`\.(?:csv|tsv|${DOCUMENT_KINDS.workbook.join('|')})`;
const QUOTED = String.raw`'(?:[^']|'')*'|"(?:[^"]|"")*"|\x60[^\x60]*\x60`;
export const TOKEN = new RegExp(
  String.raw`--.*|/\*[^]*?\*/|${QUOTED}|[\p{L}\p{N}_./-]+${FILE}\b|[\p{L}\p{N}_]+|\S`,
  'giu',
);
const TABLE = new RegExp(`^(.+?${FILE})(?:#(.+))?$`, 'i');
const ENDS_FROM = /^(select|where|group|order|having|limit|union|except|intersect|window)$/i;

export interface Reference {
  /** As the query names it: `sales.csv`, `book.xlsx#Q1`. */
  table: string;
  path: string;
  /** What follows `#`: a sheet, the number of one of its tables, or both. */
  sheet?: string;
}

export const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;

/** The files that a query names as its tables, and the query with those names quoted. */
export function referencesIn(given: string): { sql: string; references: Reference[] } {
  const references = new Map<string, Reference>();
  /** For each open bracket, whether it is within a FROM clause. */
  const inFrom = [false];
  let previous = '';
  const sql = given.replace(TOKEN, (token) => {
    if (/^(--|\/\*)/.test(token)) return token;
    const isTablePlace = /^(from|join)$/i.test(previous) || (previous === ',' && inFrom.at(-1));
    previous = token;
    if (token === '(') inFrom.push(false);
    else if (token === ')' && inFrom.length > 1) inFrom.pop();
    else if (/^from$/i.test(token) || ENDS_FROM.test(token)) inFrom[inFrom.length - 1] = /^from$/i.test(token);
    const mark = /^['"`]/.exec(token)?.[0];
    const [table, path, sheet] = TABLE.exec(mark ? token.slice(1, -1).replaceAll(mark + mark, mark) : token) ?? [];
    if (!isTablePlace || !table || !path) return token;
    references.set(table.toLowerCase(), { table, path, sheet });
    return quoted(table);
  });
  return { sql, references: [...references.values()] };
}
