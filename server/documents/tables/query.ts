import type Database from 'better-sqlite3';
import { messageOf } from '../../errors.ts';
import type { Reading } from './columns.ts';
import { csvOf } from './grid.ts';
import type { TableSource } from './load.ts';
import { Shelf } from './shelf.ts';

const MAX_RESULT_ROWS = 1000;

export interface Query extends Reading {
  sql: string;
  sources: TableSource[];
  workspace: string;
}

let shelf: Shelf | undefined;

function shelfOf(workspace: string): Shelf {
  if (shelf?.workspace === workspace) return shelf;
  shelf?.database.close();
  shelf = new Shelf(workspace);
  return shelf;
}

/** Drops the noise of binary fractions, so that 1000000.1 - 1000000 shows as 0.1. */
function shown(value: unknown): unknown {
  if (typeof value !== 'number') return value;
  const rounded = Number(value.toFixed(4));
  return rounded !== 0 && Math.abs(value - rounded) < 1e-8 ? rounded : Number(value.toPrecision(15));
}

function select(database: Database.Database, sql: string): string {
  const statement = /^(\s|--.*\n)*(select|with|values)\b/i.test(sql) ? database.prepare(sql) : undefined;
  if (!statement?.readonly) throw new Error('Only one SELECT statement can be run');
  const rows: unknown[][] = [statement.columns().map(({ name }) => name)];
  for (const row of statement.raw().safeIntegers().iterate() as Iterable<unknown[]>) {
    if (rows.length > MAX_RESULT_ROWS) return `${csvOf(rows)}\n[Only the first ${MAX_RESULT_ROWS} rows.]`;
    rows.push(row.map(shown));
  }
  return csvOf(rows) + (rows.length === 1 ? '\n(no rows)' : '');
}

/** The result as CSV, then a line for whatever was left out of a table or could not be read. One runs at a time. */
export async function query({ sql, sources, workspace, ...reading }: Query): Promise<string> {
  const shelf = shelfOf(workspace);
  const tables = await shelf.layOut(sources, reading);
  const notes = tables.flatMap(({ name, notes }) => notes.map((note) => `[${name}: ${note}]`));
  try {
    return [select(shelf.database, sql), ...notes].join('\n');
  } catch (error) {
    const described = tables.map(({ name, columns }) => `'${name}' has ${columns.join(', ')}`);
    const help = tables.length > 0 ? described : ["Name a file as the table: FROM 'folder/file.csv'"];
    throw new Error([`${messageOf(error)}.`, ...help, ...notes].join('\n'));
  }
}
