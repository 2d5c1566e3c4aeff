import Database from 'better-sqlite3';
import type { Reading } from './columns.ts';
import { type Loaded, load, type TableSource } from './load.ts';
import { quoted } from './references.ts';
import { replaceSums } from './sums.ts';

/** Of the files whose tables are kept although the present query does not name them. */
const MAX_SPARE = { bytes: 100 * 2 ** 20, tables: 40 };

interface Shelved extends Loaded {
  /** What the table is called in the database just now. */
  name: string;
  fileBytes: number;
}

const keyOf = ({ table, hash }: TableSource, { decimal, dates, encoding, keepTotals }: Reading): string =>
  JSON.stringify([table, hash, decimal, dates, encoding, keepTotals]);

/** The tables of one workspace's latest queries. Reading a file costs many times more than a query of it. */
export class Shelf {
  readonly database = new Database(':memory:');
  /** By all that went into a table. The one used last comes last. */
  private readonly tables = new Map<string, Shelved>();
  private putAway = 0;

  constructor(readonly workspace: string) {
    replaceSums(this.database);
  }

  holds(source: TableSource, reading: Reading): boolean {
    return this.tables.has(keyOf(source, reading));
  }

  /** Leaves exactly these tables under their names, and the database closed to changes. */
  async layOut(sources: TableSource[], reading: Reading): Promise<Shelved[]> {
    this.database.pragma('query_only = OFF');
    this.clearAllBut(sources.map((source) => keyOf(source, reading)));
    const laid: Shelved[] = [];
    for (const source of sources) {
      const key = keyOf(source, reading);
      const table = this.tables.get(key) ?? {
        ...(await load(this.database, source, reading)),
        name: source.table,
        fileBytes: source.bytes?.length ?? 0,
      };
      this.rename(table, source.table);
      this.tables.delete(key);
      this.tables.set(key, table);
      laid.push(table);
    }
    this.database.pragma('query_only = ON');
    return laid;
  }

  /** A table whose file was not checked for this query must not answer to that file's name. */
  private clearAllBut(wanted: string[]): void {
    const room = { ...MAX_SPARE };
    for (const [key, table] of [...this.tables].reverse()) {
      if (wanted.includes(key)) continue;
      room.bytes -= table.fileBytes;
      room.tables -= 1;
      if (room.bytes < 0 || room.tables < 0) {
        this.database.exec(`DROP TABLE ${quoted(table.name)}`);
        this.tables.delete(key);
      } else if (!/^spare \d+$/.test(table.name)) this.rename(table, `spare ${++this.putAway}`);
    }
  }

  private rename(table: Shelved, name: string): void {
    if (table.name !== name) this.database.exec(`ALTER TABLE ${quoted(table.name)} RENAME TO ${quoted(name)}`);
    table.name = name;
  }
}
