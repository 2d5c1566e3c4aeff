import { closeSync, fdatasync, openSync } from 'node:fs';
import { promisify } from 'node:util';
import type Database from 'better-sqlite3';
import type { CourtEvent, EventOf, EventType } from '../../shared/events/index.ts';
import { foldAll } from '../../shared/fold/index.ts';
import { FIRST_SESSION, foldSession, SESSION_EVENTS, type Session } from '../../shared/fold/session.ts';
import type { Memorial } from '../../shared/memorial.ts';
import { Archive } from './archive.ts';
import { chainHash, digestOf, eventOf, FIRST_HASH, type Row, seqOf } from './chain.ts';
import { explained, explainStorageError, openDatabase } from './database.ts';

export interface Commit {
  rows: (Row & { payload: string })[];
  /** The memorials whose line in the archive has changed. */
  memorials: Iterable<Memorial>;
  session: Session;
  erasure?: Erasure;
}

export interface Erasure {
  edictId?: string;
  /** What stands in place of each payload: nothing, or the payload without some of its text. */
  payloads?: Map<number, string | null>;
  /** The memorial as those payloads leave it. */
  replay?: Memorial;
}

const SELECT = 'SELECT seq, edict, type, source, parent, at, payload FROM events';
const ERASE = 'UPDATE events SET digest = coalesce(digest, unhex(digest_of(payload))), payload = ?';
const ROW = '(?, ?, ?, ?, ?, ?, ?, NULL, unhex(?))';
/** Rows that share a statement are inserted about a quarter faster. */
const ROWS_AT_ONCE = 12;
const syncFile = promisify(fdatasync);

function prepare(db: Database.Database) {
  db.function('digest_of', { deterministic: true }, (payload) => digestOf(String(payload)));
  return {
    insert: db.prepare(`INSERT INTO events VALUES ${ROW}`),
    insertMany: db.prepare(`INSERT INTO events VALUES ${Array(ROWS_AT_ONCE).fill(ROW)}`),
    setHead: db.prepare('INSERT OR REPLACE INTO head VALUES (1, ?, ?)'),
    head: db.prepare<[], { seq: number; session: string }>('SELECT seq, session FROM head'),
    last: db.prepare<[], { seq: number; hash: string }>(
      'SELECT seq, lower(hex(hash)) AS hash FROM events ORDER BY seq DESC LIMIT 1',
    ),
    one: db.prepare<[number], Row>(`${SELECT} WHERE seq = ? AND payload IS NOT NULL`),
    ofEdict: db.prepare<[string, number], Row>(
      `${SELECT} WHERE edict = ? AND seq > ? AND payload IS NOT NULL ORDER BY seq`,
    ),
    ofCourt: db.prepare<[string, number, number], Row>(
      `${SELECT} INDEXED BY events_of_court WHERE edict IS NULL AND type IN (SELECT value FROM json_each(?))
       AND seq > ? AND payload IS NOT NULL ORDER BY seq LIMIT ?`,
    ),
    after: db.prepare<[number, number], Row>(`${SELECT} WHERE seq > ? AND payload IS NOT NULL ORDER BY seq LIMIT ?`),
    edictIds: db
      .prepare<[], string>("SELECT edict FROM events WHERE type = 'edict_issued' AND payload IS NOT NULL")
      .pluck(),
    eraseOne: db.prepare(`${ERASE} WHERE seq = ?`),
    eraseEdict: db.prepare(`${ERASE} WHERE edict = ?`),
  };
}

export function erasedEdicts(db: Database.Database): string[] {
  const select = `SELECT payload ->> 'edictId' AS id FROM events INDEXED BY events_of_court
    WHERE edict IS NULL AND type = 'events_erased' AND id IS NOT NULL`;
  return explained(db, () => db.prepare<[], string>(select).pluck().all());
}

/** The append-only event log. Readers never see an erased event. */
export class Journal {
  readonly archive: Archive;
  private readonly db: Database.Database;
  private readonly sql: ReturnType<typeof prepare>;
  private readonly transact: (commit: Commit) => string;
  private readonly log: number;
  private lastHash: string;
  private committed: number;

  constructor(path: string) {
    this.db = openDatabase(path, 'write');
    try {
      this.sql = prepare(this.db);
      this.archive = new Archive(this.db);
      const last = this.sql.last.get();
      this.committed = last?.seq ?? 0;
      this.lastHash = last?.hash ?? FIRST_HASH;
      if (!this.sql.head.get()) this.db.transaction(() => this.rebuild())();
      // The last process may have been killed between an erasure and its purge.
      this.purge();
    } catch (error) {
      this.db.close();
      throw explainStorageError(error, path);
    }
    this.transact = this.db.transaction((commit: Commit) => this.write(commit));
    this.log = openSync(`${path}-wal`, 'r+');
  }

  get lastSeq(): number {
    return this.committed;
  }

  storedSession(): Session {
    return explained(this.db, () => JSON.parse(this.sql.head.get()?.session ?? 'null')) ?? FIRST_SESSION;
  }

  erasedEdicts(): string[] {
    return erasedEdicts(this.db);
  }

  /** All or nothing. */
  commit(commit: Commit): void {
    this.lastHash = explained(this.db, () => this.transact(commit));
    this.committed += commit.rows.length;
  }

  /** Resolves once every commit so far would survive a power cut. */
  sync(): Promise<void> {
    return syncFile(this.log);
  }

  /** Empties the write-ahead log, which still holds the pages as they were before an erasure. */
  purge(): void {
    this.db.pragma('wal_checkpoint(TRUNCATE)');
  }

  event(id: string): CourtEvent | undefined {
    return this.read(this.sql.one, seqOf(id))[0];
  }

  eventsOf(edictId: string, after = 0): CourtEvent[] {
    return this.read(this.sql.ofEdict, edictId, after);
  }

  /** Events of the whole court, which belong to no edict. */
  courtEvents<Type extends EventType>(
    types: readonly Type[],
    after = 0,
    limit = -1,
  ): Extract<CourtEvent, EventOf<Type>>[] {
    return this.read(this.sql.ofCourt, JSON.stringify(types), after, limit) as Extract<CourtEvent, EventOf<Type>>[];
  }

  eventsAfter(seq: number, limit: number): CourtEvent[] {
    return this.read(this.sql.after, seq, limit);
  }

  close(): void {
    closeSync(this.log);
    this.db.close();
  }

  private read<Values extends unknown[]>(select: Database.Statement<Values, Row>, ...values: Values): CourtEvent[] {
    return explained(this.db, () => select.all(...values).map(eventOf));
  }

  private write({ rows, memorials, session, erasure }: Commit): string {
    let hash = this.lastHash;
    for (let start = 0; start < rows.length; ) {
      const count = rows.length - start >= ROWS_AT_ONCE ? ROWS_AT_ONCE : 1;
      const values: unknown[] = [];
      for (const row of rows.slice(start, start + count)) {
        hash = chainHash(hash, row, digestOf(row.payload));
        values.push(row.seq, row.edict, row.type, row.source, row.parent, row.at, row.payload, hash);
      }
      (count === 1 ? this.sql.insert : this.sql.insertMany).run(...values);
      start += count;
    }
    for (const memorial of memorials) this.archive.put(memorial);
    for (const [seq, payload] of erasure?.payloads ?? []) this.sql.eraseOne.run(payload, seq);
    if (erasure?.replay) this.archive.put(erasure.replay);
    if (erasure?.edictId) {
      this.sql.eraseEdict.run(null, erasure.edictId);
      this.archive.remove(erasure.edictId);
    }
    this.sql.setHead.run(this.committed + rows.length, JSON.stringify(session));
    return hash;
  }

  /** Makes the other tables again from the events. A migration asks for this by emptying `head`. */
  private rebuild(): void {
    for (const id of this.sql.edictIds.all()) this.archive.put(foldAll(this.eventsOf(id)) as Memorial);
    const session = this.courtEvents(SESSION_EVENTS).reduce(foldSession, FIRST_SESSION);
    this.sql.setHead.run(this.committed, JSON.stringify(session));
  }
}
