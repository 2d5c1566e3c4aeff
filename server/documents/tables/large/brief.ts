import Database from 'better-sqlite3';
import type { Column, Reading } from '../columns.ts';
import { columnNotes, described, type Loaded, store, type TableSource } from '../load.ts';
import { replaceSums, roundingOf } from '../sums.ts';
import { PlainTable } from './plain-table.ts';
import { partName, shapeOf, WEIGHT } from './shape.ts';

/** With more, loading the whole table once pays for itself. */
const MAX_GROUPS = 200_000;

/** A small table over which `sql` gives what the query would give over the whole file. */
export interface Brief extends Loaded {
  sql: string;
  database: Database.Database;
  /** The whole table's columns, without rows. */
  outline: Database.Database;
}

interface Groups {
  /** By row. */
  ids: Int32Array;
  /** The first row of each group, in the file's order. */
  firstRows: number[];
}

function groupsOf(table: PlainTable, keys: number[]): Groups | undefined {
  const ids = new Int32Array(table.scan.rowCount);
  let firstRows = [0];
  for (const at of keys) {
    const { codes, cells } = table.coded(at);
    const known = new Map<number, number>();
    firstRows = [];
    for (let row = 0; row < ids.length; row += 1) {
      const pair = (ids[row] as number) * cells.length + (codes[row] as number);
      let id = known.get(pair);
      if (id === undefined) {
        id = firstRows.push(row) - 1;
        if (id === MAX_GROUPS) return undefined;
        known.set(pair, id);
      }
      ids[row] = id;
    }
  }
  return { ids, firstRows };
}

const numberColumn = (name: string, values: (number | null)[]): Column => ({ name, type: 'number', values });

function measureColumns(at: number, { values }: Column, codes: Int32Array, { ids, firstRows }: Groups): Column[] {
  const perGroup = (start: number): Float64Array => new Float64Array(firstRows.length).fill(start);
  const [sums, lost, counts, least, most] = [
    perGroup(0),
    perGroup(0),
    perGroup(0),
    perGroup(Infinity),
    perGroup(-Infinity),
  ];
  for (let row = 0; row < ids.length; row += 1) {
    const value = values[codes[row] as number] as number | null;
    if (value === null) continue;
    const id = ids[row] as number;
    const before = sums[id] as number;
    sums[id] = before + value;
    lost[id] = (lost[id] as number) + roundingOf(before, value);
    counts[id] = (counts[id] as number) + 1;
    least[id] = Math.min(least[id] as number, value);
    most[id] = Math.max(most[id] as number, value);
  }
  const parts = { sum: sums.map((sum, id) => sum + (lost[id] as number)), count: counts, min: least, max: most };
  return (['sum', 'count', 'min', 'max'] as const).map((part) =>
    numberColumn(
      partName(at, part),
      Array.from(parts[part], (value, id) => (counts[id] ? value : null)),
    ),
  );
}

function databaseOf(table: string, columns: Column[], rowCount: number): Database.Database {
  const database = new Database(':memory:');
  replaceSums(database);
  database.aggregate<bigint>('weighted_count', {
    start: 0n,
    step: (count, ...[value, , weight]: unknown[]) => (value === null ? count : count + BigInt(weight as number)),
    varargs: true,
  });
  database.transaction(store)(database, table, columns, rowCount);
  return database;
}

/**
 * Putting a million rows into SQLite takes seconds. Most queries of a large file look at its top or add up by a few
 * labels, and need far fewer. SQLite still runs them, so they mean the same. Undefined for any other query or file.
 */
export function briefTable(sql: string, source: TableSource, reading: Reading): Brief | undefined {
  const table = PlainTable.of(source, reading);
  if (!table) return undefined;
  const names = table.layout.columns.map(({ name }) => name);
  const used = shapeOf(sql, source.table, names, () => false);
  if (!used) return undefined;
  // What the top leaves open, such as the order of day and month, the rest may settle.
  const open = table.columns([], reading).flatMap(({ problem }, at) => (problem ? at : []));
  const whole = used.kind === 'top' ? open : [...open, ...used.keys];
  const columns = table.columns(whole, reading);
  const atRows = (at: number, rows: number[]): Column => {
    const column = columns[at] as Column;
    const codes = whole.includes(at) ? table.coded(at).codes : undefined;
    return { ...column, values: rows.map((row) => column.values[codes?.[row] ?? row] ?? null) };
  };
  const brief = (text: string, stored: Column[]): Brief => ({
    sql: text,
    database: databaseOf(source.table, stored, stored[0]?.values.length ?? 0),
    outline: databaseOf(source.table, columns, 0),
    columns: columns.map(described),
    notes: [...table.layout.notes, ...columns.flatMap((column, at) => (whole.includes(at) ? columnNotes(column) : []))],
  });

  const shape = shapeOf(sql, source.table, names, (at) => columns[at]?.type === 'number') ?? used;
  if (shape.kind === 'top') {
    if (shape.rowCount > table.layout.rows.length) return undefined;
    const rows = Array.from({ length: shape.rowCount }, (_, row) => row);
    return brief(
      sql,
      names.map((_, at) => atRows(at, rows)),
    );
  }
  const groups = groupsOf(table, shape.keys);
  if (!groups) return undefined;
  const weights = groups.firstRows.map(() => 0);
  for (const id of groups.ids) weights[id] = (weights[id] as number) + 1;
  return brief(shape.sql, [
    numberColumn(WEIGHT, weights),
    ...shape.keys.map((at) => atRows(at, groups.firstRows)),
    ...shape.measures.flatMap((at) => measureColumns(at, columns[at] as Column, table.coded(at).codes, groups)),
  ]);
}
