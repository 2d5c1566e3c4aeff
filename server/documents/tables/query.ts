import type Database from 'better-sqlite3';
import { messageOf } from '../../errors.ts';
import type { Reading } from './columns.ts';
import { csvOf } from './grid.ts';
import { briefTable } from './large/brief.ts';
import { scannedBytes } from './large/plain-table.ts';
import type { Loaded, TableSource } from './load.ts';
import { Shelf } from './shelf.ts';

const MAX_RESULT_ROWS = 1000;

export interface Query extends Reading {
  sql: string;
  sources: TableSource[];
  workspace: string;
  maxRows?: number;
}

export interface Selection {
  columns: string[];
  /** Of strings, numbers, big integers and nulls. */
  rows: unknown[][];
  isCut: boolean;
  /** What was left out of a table, or could not be read. */
  notes: string[];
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

function prepare(database: Database.Database, sql: string): Database.Statement {
  const statement = /^(\s|--.*\n)*(select|with|values)\b/i.test(sql) ? database.prepare(sql) : undefined;
  if (!statement?.readonly) throw new Error('Only one SELECT statement can be run');
  return statement;
}

const namesOf = (statement: Database.Statement): string[] => statement.columns().map(({ name }) => name);

function rowsOf(statement: Database.Statement, maxRows: number): Pick<Selection, 'rows' | 'isCut'> {
  const rows: unknown[][] = [];
  for (const row of statement.raw().safeIntegers().iterate() as Iterable<unknown[]>) {
    if (rows.length === maxRows) return { rows, isCut: true };
    rows.push(row.map(shown));
  }
  return { rows, isCut: false };
}

/** Gives a query's failure what a model needs to mend it. */
function explained(tables: (Loaded & { name: string })[], run: () => Omit<Selection, 'notes'>): Selection {
  const notes = tables.flatMap(({ name, notes }) => notes.map((note) => `[${name}: ${note}]`));
  try {
    return { ...run(), notes };
  } catch (error) {
    const described = tables.map(({ name, columns }) => `'${name}' has ${columns.join(', ')}`);
    const help = tables.length > 0 ? described : ["Name a file as the table: FROM 'folder/file.csv'"];
    throw new Error([`${messageOf(error)}.`, ...help, ...notes].join('\n'));
  }
}

/** Undefined where the whole table is needed after all. */
function selectBriefly(sql: string, source: TableSource, reading: Reading, maxRows: number): Selection | undefined {
  const brief = briefTable(sql, source, reading);
  if (!brief) return undefined;
  try {
    return explained([{ ...brief, name: source.table }], () => ({
      // The query as it was given names the columns, and meets its errors, on a table without rows.
      columns: namesOf(prepare(brief.outline, sql)),
      ...rowsOf(prepare(brief.database, brief.sql), maxRows),
    }));
  } finally {
    brief.outline.close();
    brief.database.close();
  }
}

/** One runs at a time. Undefined if a source came without its bytes, and they are needed. */
export async function select(given: Query): Promise<Selection | undefined> {
  const { sql, sources, workspace, maxRows = MAX_RESULT_ROWS, ...reading } = given;
  const shelf = shelfOf(workspace);
  const [only] = sources.length === 1 ? sources : [];
  const brief = only && !shelf.holds(only, reading) && selectBriefly(sql, only, reading, maxRows);
  if (brief) return brief;
  const whole = sources.map((source) => ({ ...source, bytes: source.bytes ?? scannedBytes(source) }));
  if (whole.some((source) => !source.bytes && !shelf.holds(source, reading))) return undefined;
  return explained(await shelf.layOut(whole, reading), () => {
    const statement = prepare(shelf.database, sql);
    return { columns: namesOf(statement), ...rowsOf(statement, maxRows) };
  });
}

/** The result as CSV, then a line for whatever was left out of a table or could not be read. */
export async function query(given: Query): Promise<string | undefined> {
  const selection = await select(given);
  if (!selection) return undefined;
  const { columns, rows, isCut, notes } = selection;
  const ending = isCut ? [`[Only the first ${MAX_RESULT_ROWS} rows.]`] : rows.length === 0 ? ['(no rows)'] : [];
  return [csvOf([columns, ...rows]), ...ending, ...notes].join('\n');
}
