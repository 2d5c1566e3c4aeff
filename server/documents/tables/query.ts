import Database from 'better-sqlite3';
import { messageOf } from '../../errors.ts';
import { type Column, columnsOf, type Reading } from './columns.ts';
import { csvOf, type Grid, gridsOf } from './grid.ts';
import { layoutOf } from './layout.ts';

const MAX_RESULT_ROWS = 1000;

export interface TableSource {
  /** As the query names it: `sales.csv`, `book.xlsx#Q1`. */
  table: string;
  path: string;
  sheet?: string;
  bytes: Uint8Array;
}

interface Loaded {
  table: string;
  columns: Column[];
  notes: string[];
}

const quoted = (name: string): string => `"${name.replaceAll('"', '""')}"`;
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

function load(
  database: Database.Database,
  { table, path, sheet }: TableSource,
  grids: Grid[],
  reading: Reading,
): Loaded {
  const grid = chooseSheet(grids, sheet);
  const layout = layoutOf(grid);
  const columns = columnsOf(layout, grid, reading);
  // All numbers are REAL, so that dividing one by another never truncates.
  const definitions = columns.map(
    (column) => `${quoted(sqlName(column))} ${column.type === 'number' ? 'REAL' : 'TEXT COLLATE NOCASE'}`,
  );
  database.exec(`CREATE TABLE ${quoted(table)} (${definitions.join(', ')})`);
  const insert = database.prepare(`INSERT INTO ${quoted(table)} VALUES (${columns.map(() => '?').join(', ')})`);
  database.transaction(() => {
    for (const index of layout.rows.keys()) insert.run(columns.map(({ values }) => values[index]));
  })();
  const others =
    sheet === undefined ? grids.filter((other) => other !== grid).map(({ name }) => `'${path}#${name}'`) : [];
  const sheets = others.length > 0 ? [`This is sheet ${grid.name}. The others are ${others.join(', ')}.`] : [];
  const remarks = columns.flatMap((column) =>
    column.problem
      ? `${column.name} could not be read: ${column.problem} Its text is in ${sqlName(column)}.`
      : (column.notes ?? []),
  );
  return { table, columns, notes: [...sheets, ...layout.notes, ...remarks] };
}

interface Sum {
  sum: number;
  /** What rounding has lost so far (Neumaier's summation). */
  lost: number;
  count: number;
}

/** SQLite's own count text as zero without a word. */
function replaceSums(database: Database.Database): void {
  const add =
    (sign: number) =>
    (state: Sum, value: unknown): Sum => {
      if (value === null) return state;
      if (typeof value !== 'number') throw new Error(`"${value}" is text, so it cannot be added up`);
      const term = sign * value;
      const sum = state.sum + term;
      const lost = Math.abs(state.sum) >= Math.abs(term) ? state.sum - sum + term : term - sum + state.sum;
      return { sum, lost: state.lost + lost, count: state.count + sign };
    };
  const results: Record<string, (total: number, count: number) => number | null> = {
    sum: (total, count) => (count > 0 ? total : null),
    total: (total) => total,
    avg: (total, count) => (count > 0 ? total / count : null),
  };
  for (const [name, result] of Object.entries(results)) {
    database.aggregate<Sum>(name, {
      start: () => ({ sum: 0, lost: 0, count: 0 }),
      step: add(1),
      inverse: add(-1),
      result: ({ sum, lost, count }) => result(Number((sum + lost).toPrecision(15)), count),
      deterministic: true,
    });
  }
}

/** Drops the noise of binary fractions, so that 1000000.1 - 1000000 shows as 0.1. */
function shown(value: unknown): unknown {
  if (typeof value !== 'number') return value;
  const rounded = Number(value.toFixed(4));
  return rounded !== 0 && Math.abs(value - rounded) < 1e-8 ? rounded : Number(value.toPrecision(15));
}

function select(database: Database.Database, sql: string): string {
  database.pragma('query_only = ON');
  const statement = /^(\s|--.*\n)*(select|with|values)\b/i.test(sql) ? database.prepare(sql) : undefined;
  if (!statement?.readonly) throw new Error('Only one SELECT statement can be run');
  const rows: unknown[][] = [statement.columns().map(({ name }) => name)];
  for (const row of statement.raw().safeIntegers().iterate() as Iterable<unknown[]>) {
    if (rows.length > MAX_RESULT_ROWS) return `${csvOf(rows)}\n[Only the first ${MAX_RESULT_ROWS} rows.]`;
    rows.push(row.map(shown));
  }
  return csvOf(rows) + (rows.length === 1 ? '\n(no rows)' : '');
}

function describe({ table, columns }: Loaded): string {
  return `'${table}' has ${columns.map((column) => `${quoted(sqlName(column))} ${column.type}`).join(', ')}`;
}

/** The result as CSV, then a line for whatever was left out of a table or could not be read. */
export async function query(sql: string, sources: TableSource[], reading: Reading): Promise<string> {
  const database = new Database(':memory:');
  replaceSums(database);
  const loaded: Loaded[] = [];
  for (const source of sources) {
    const grids = await gridsOf(source.bytes, source.path);
    try {
      loaded.push(load(database, source, grids, reading));
    } catch (error) {
      throw new Error(`${source.table} cannot be queried: ${messageOf(error)}.`);
    }
  }
  const notes = loaded.flatMap(({ table, notes }) => notes.map((note) => `[${table}: ${note}]`));
  try {
    return [select(database, sql), ...notes].join('\n');
  } catch (error) {
    const help = loaded.length > 0 ? loaded.map(describe) : ["Name a file as the table: FROM 'folder/file.csv'"];
    throw new Error([`${messageOf(error)}.`, ...help, ...notes].join('\n'));
  } finally {
    database.close();
  }
}
