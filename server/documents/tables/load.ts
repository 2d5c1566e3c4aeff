import type Database from 'better-sqlite3';
import { messageOf } from '../../errors.ts';
import { type Column, columnsOf, type Reading } from './columns.ts';
import { type Grid, gridsOf } from './grid.ts';
import { layoutOf } from './layout.ts';
import { quoted, type Reference } from './references.ts';

/** A call into SQLite costs as much as binding several values, so each inserts many rows. */
const VALUES_AT_ONCE = 500;

export interface TableSource extends Reference {
  bytes: Uint8Array;
  /** Of the bytes. */
  hash: string;
}

export interface Loaded {
  /** Each with its type, as a query names it. */
  columns: string[];
  /** What was left out, or could not be read. */
  notes: string[];
}

/** A column that could not be read goes by another name, so that no query uses it unawares. */
const sqlName = ({ name, problem }: Column): string => (problem ? `${name}_text` : name);

/** Unlike a cover sheet. */
function holdsTable({ rows }: Grid): boolean {
  return rows.filter((row) => row.filter((cell) => cell !== '').length > 1).length > 1;
}

function chooseSheet(grids: Grid[], sheet: string | undefined): Grid {
  const grid =
    sheet === undefined
      ? (grids.find(holdsTable) ?? grids.find(({ rows }) => rows.length > 0) ?? grids[0])
      : grids.find(({ name }) => name.trim().toLowerCase() === sheet.trim().toLowerCase());
  if (!grid) throw new Error(`it has no such sheet, only ${grids.map(({ name }) => name).join(', ')}`);
  return grid;
}

function store(database: Database.Database, table: string, columns: Column[], rowCount: number): void {
  // All numbers are REAL, so that dividing one by another never truncates.
  const definitions = columns.map(
    (column) => `${quoted(sqlName(column))} ${column.type === 'number' ? 'REAL' : 'TEXT COLLATE NOCASE'}`,
  );
  database.exec(`CREATE TABLE ${quoted(table)} (${definitions.join(', ')})`);
  const row = `(${columns.map(() => '?').join()})`;
  const insertOf = (rows: number): Database.Statement =>
    database.prepare(`INSERT INTO ${quoted(table)} VALUES ${Array(rows).fill(row).join()}`);
  const batch = Math.ceil(VALUES_AT_ONCE / columns.length);
  const insert = insertOf(batch);
  for (let start = 0; start < rowCount; start += batch) {
    const rows = Math.min(batch, rowCount - start);
    const bound: unknown[] = [];
    for (let index = start; index < start + rows; index += 1)
      for (const { values } of columns) bound.push(values[index]);
    (rows === batch ? insert : insertOf(rows)).run(...bound);
  }
}

function loadGrid(database: Database.Database, source: TableSource, grids: Grid[], reading: Reading): Loaded {
  const { table, path, sheet } = source;
  const grid = chooseSheet(grids, sheet);
  const layout = layoutOf(grid);
  const columns = columnsOf(layout, grid, reading);
  database.transaction(store)(database, table, columns, layout.rows.length);
  const others =
    sheet === undefined ? grids.filter((other) => other !== grid).map(({ name }) => `'${path}#${name}'`) : [];
  const sheets = others.length > 0 ? [`This is sheet ${grid.name}. The others are ${others.join(', ')}.`] : [];
  const remarks = columns.flatMap((column) =>
    column.problem
      ? `${column.name} could not be read: ${column.problem} Its text is in ${sqlName(column)}.`
      : (column.notes ?? []),
  );
  return {
    columns: columns.map((column) => `${quoted(sqlName(column))} ${column.type}`),
    notes: [...sheets, ...layout.notes, ...remarks],
  };
}

/** Makes a table of a file, under the name that the query gives it. */
export async function load(database: Database.Database, source: TableSource, reading: Reading): Promise<Loaded> {
  const grids = await gridsOf(source.bytes, source.path);
  try {
    return loadGrid(database, source, grids, reading);
  } catch (error) {
    throw new Error(`${source.table} cannot be queried: ${messageOf(error)}.`);
  }
}
