import type Database from 'better-sqlite3';
import { messageOf } from '../../errors.ts';
import { type Column, columnsOf, type Reading } from './columns.ts';
import { type Grid, gridsOf } from './grid.ts';
import { PlainTable } from './large/plain-table.ts';
import { layoutOf } from './layout.ts';
import { fillMerges } from './merges.ts';
import { quoted, type Reference } from './references.ts';
import { tablesIn } from './split.ts';

/** A call into SQLite costs as much as binding several values, so each inserts many rows. */
const VALUES_AT_ONCE = 500;
const MAX_LISTED_TABLES = 20;

export interface TableSource extends Reference {
  /** Not needed for a table that is still kept from an earlier query. */
  bytes?: Uint8Array;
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
export const sqlName = ({ name, problem }: Column): string => (problem ? `${name}_text` : name);

/** Unlike a cover sheet. */
function holdsTable({ rows }: Grid): boolean {
  return rows.filter((row) => row.filter((cell) => cell !== '').length > 1).length > 1;
}

/** A sheet's name may itself hold a `#`, so it is tried whole first. */
function chooseSheet(grids: Grid[], given: string | undefined): { grid: Grid; number?: number } {
  const named = (sheet: string): Grid | undefined =>
    grids.find(({ name }) => name.trim().toLowerCase() === sheet.trim().toLowerCase());
  const visible = grids.filter(({ isHidden }) => !isHidden);
  const usual = visible.find(holdsTable) ?? visible.find(({ rows }) => rows.length > 0) ?? grids[0];
  const whole = given === undefined ? usual : named(given);
  if (whole) return { grid: whole };
  const [, sheet = '', number] = /^(?:(.*)#)?(\d+)$/.exec(given ?? '') ?? [];
  const grid = number && named(sheet);
  if (!grid) throw new Error(`it has no such sheet, only ${grids.map(({ name }) => name).join(', ')}`);
  return { grid, number: Number(number) };
}

export const columnNotes = (column: Column): string[] =>
  column.problem
    ? [`${column.name} could not be read: ${column.problem} Its text is in ${sqlName(column)}.`]
    : (column.notes ?? []);

export const described = (column: Column): string => `${quoted(sqlName(column))} ${column.type}`;

export function store(database: Database.Database, table: string, columns: Column[], rowCount: number): void {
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
  const { grid, number } = chooseSheet(grids, sheet);
  const merged = fillMerges(grid);
  const tables = tablesIn(grid);
  const chosen = tables[(number ?? 1) - 1];
  if (!chosen) throw new Error(`it has only ${tables.length} ${tables.length === 1 ? 'table' : 'tables'}`);
  const layout = layoutOf(chosen, grid, reading.keepTotals);
  const columns = columnsOf(layout, grid, reading);
  database.transaction(store)(database, table, columns, layout.rows.length);
  const others = grids
    .filter((other) => sheet === undefined && other !== grid)
    .map(({ name, isHidden }) => `'${path}#${name}'${isHidden ? ' (hidden)' : ''}`);
  const listed = tables
    .slice(0, MAX_LISTED_TABLES)
    .map(
      ([top], index) =>
        `'${[path, grid.name, index + 1].filter(Boolean).join('#')}' (from row ${top?.number}: ${top?.cells.find(Boolean)})`,
    );
  const notes = [
    others.length > 0 ? `This is sheet ${grid.name}. The others are ${others.join(', ')}.` : '',
    grid.isHidden ? 'This sheet is hidden.' : '',
    tables.length > 1 && !number ? `This is only the first of ${tables.length} tables: ${listed.join(', ')}.` : '',
  ].filter(Boolean);
  return {
    columns: columns.map(described),
    notes: [...notes, ...merged, ...layout.notes, ...columns.flatMap(columnNotes)],
  };
}

function loadPlain(database: Database.Database, name: string, table: PlainTable, reading: Reading): Loaded {
  const columns = table.columns([...table.layout.columns.keys()], reading).map((column, at) => ({
    ...column,
    values: Array.from(table.coded(at).codes, (code) => column.values[code] ?? null),
  }));
  database.transaction(store)(database, name, columns, table.scan.rowCount);
  return { columns: columns.map(described), notes: [...table.layout.notes, ...columns.flatMap(columnNotes)] };
}

/** Makes a table of a file, under the name that the query gives it. */
export async function load(database: Database.Database, source: TableSource, reading: Reading): Promise<Loaded> {
  const plain = PlainTable.of(source, reading);
  if (plain) return loadPlain(database, source.table, plain, reading);
  const grids = await gridsOf(source.bytes ?? new Uint8Array(), source.path, reading.encoding ?? 'UTF-8');
  try {
    return loadGrid(database, source, grids, reading);
  } catch (error) {
    throw new Error(`${source.table} cannot be queried: ${messageOf(error)}.`);
  }
}
