import { isDeepStrictEqual } from 'node:util';
import { isTable } from '../../../documents/formats.ts';
import { askTables } from '../../../documents/tables/ask.ts';
import type { Selection } from '../../../documents/tables/query.ts';
import { queryOf } from '../../../tools/files/query.tool.ts';
import { besides, type Offer } from './choosing.ts';
import type { Task } from './task.ts';

const SAMPLED_ROWS = 1000;
const MOST_TABLES = 12;
const MOST_COLUMNS = 40;
export const MOST_VALUES = 12;

export interface Column {
  name: string;
  isNumber: boolean;
  /** Its first different values: one more than `MOST_VALUES` if there are many. */
  values: string[];
}

export interface Table {
  path: string;
  columns: Column[];
}

export const literal = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** Rows for code. Only for tables that a call has been allowed to read. */
export async function select({ bounds, signal }: Task, sql: string): Promise<Selection> {
  return askTables('select', await queryOf(bounds, sql), signal);
}

export async function outlineOf(task: Task, path: string): Promise<Table> {
  const { columns, rows } = await select(task, `SELECT * FROM ${literal(path)} LIMIT ${SAMPLED_ROWS}`);
  const columnAt = (name: string, at: number): Column => {
    const values = [...new Set(rows.flatMap((row) => row[at] ?? []))];
    const isNumber = values.length > 0 && values.every((value) => typeof value === 'number');
    return { name, isNumber, values: isNumber ? [] : values.slice(0, MOST_VALUES + 1).map(String) };
  };
  return { path, columns: columns.slice(0, MOST_COLUMNS).map(columnAt) };
}

const namesOf = ({ columns }: Table): string[] => columns.map(({ name }) => name.toLowerCase());

/** The tables that are named, or else the likeliest and those beside it that have the same columns, in order of name. */
export async function tablesFor(task: Task, subjects: string[], { paths, named }: Offer): Promise<Table[]> {
  const { course } = task;
  const peek = (path: string) => ({ name: 'query_table', args: { sql: `SELECT * FROM ${literal(path)} LIMIT 3` } });
  course.all(subjects.map(peek));
  const [first] = subjects as [string];
  const others = named.length > 0 ? [] : besides(first, paths).filter(isTable).slice(0, MOST_TABLES);
  const calls = course.tryAll(others.map(peek));
  const readable = [...subjects, ...others.filter((_, at) => calls[at]?.outcome === 'ok')];
  const tables = await course.once(() => Promise.all(readable.map((path) => outlineOf(task, path))));
  return tables
    .filter((table) => subjects.includes(table.path) || areAlike([tables[0] as Table, table]))
    .sort((a, b) => a.path.localeCompare(b.path, 'en', { numeric: true }));
}

export function areAlike(tables: Table[]): boolean {
  return tables.every((table) => isDeepStrictEqual(namesOf(table), namesOf(tables[0] as Table)));
}
