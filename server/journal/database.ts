import { existsSync } from 'node:fs';
import Database from 'better-sqlite3';
import { fact } from '../../shared/facts/index.ts';
import { CourtError } from '../errors.ts';
import { codeSentences } from './format-1.ts';

/** Each entry takes the database one format version further. Released entries never change. */
const MIGRATIONS = [
  `CREATE TABLE events (
     seq INTEGER PRIMARY KEY,
     edict TEXT,
     type TEXT NOT NULL,
     source TEXT NOT NULL,
     parent INTEGER,
     at INTEGER NOT NULL,
     payload TEXT,
     digest BLOB, -- of the original payload, kept only once that is erased
     hash BLOB NOT NULL
   );
   CREATE INDEX events_of_edict ON events (edict) WHERE edict IS NOT NULL;
   CREATE INDEX events_of_court ON events (type) WHERE edict IS NULL;
   CREATE TABLE head (only INTEGER PRIMARY KEY CHECK (only = 1), seq INTEGER NOT NULL, session TEXT NOT NULL);
   CREATE TABLE memorials (
     seq INTEGER PRIMARY KEY,
     id TEXT NOT NULL UNIQUE,
     status TEXT NOT NULL,
     updated INTEGER NOT NULL,
     summary TEXT NOT NULL,
     spending TEXT NOT NULL,
     words TEXT NOT NULL
   );
   CREATE INDEX memorials_by_status ON memorials (status);`,
  codeSentences,
];

export const FORMAT_VERSION = MIGRATIONS.length;

function troubleOf(error: Error): 'damaged' | 'full' | 'unusable' | undefined {
  const code = error instanceof Database.SqliteError ? error.code : undefined;
  // Only JSON is ever stored, so text that does not parse was damaged on the disk.
  const garbled = error instanceof SyntaxError || (code !== undefined && error.message === 'malformed JSON');
  if (garbled || /^SQLITE_(CORRUPT|NOTADB)/.test(code ?? '')) return 'damaged';
  if (code === 'SQLITE_FULL') return 'full';
  return code ? 'unusable' : undefined;
}

/** Says in the user's terms what went wrong with the database file. Other errors pass through. */
export function explainStorageError(error: unknown, path: string): unknown {
  const why = error instanceof Error && troubleOf(error);
  return why ? new CourtError('unavailable', fact('journalUnusable', { path, why, text: error.message })) : error;
}

/** Damage shows only when its page is read, so every use of the database goes through this. */
export function explained<Result>(db: Database.Database, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw explainStorageError(error, db.name);
  }
}

function formatOf(db: Database.Database): number {
  const version = db.pragma('user_version', { simple: true }) as number;
  if (version <= FORMAT_VERSION) return version;
  throw new CourtError(
    'conflict',
    `${db.name} was written by a newer Vermilion (format ${version}; this one reads up to ${FORMAT_VERSION}). It was left untouched: upgrade Vermilion.`,
  );
}

function migrate(db: Database.Database, from: number): void {
  db.pragma('journal_mode = WAL');
  // Commits survive a killed process as they are; `Journal.sync` makes them survive a power cut, off the main thread.
  db.pragma('synchronous = NORMAL');
  db.pragma('secure_delete = ON');
  if (from === FORMAT_VERSION) return;
  db.transaction(() => {
    for (const migration of MIGRATIONS.slice(from)) {
      if (typeof migration === 'string') db.exec(migration);
      else migration(db);
    }
    db.pragma(`user_version = ${FORMAT_VERSION}`);
  })();
}

export function openDatabase(path: string, access: 'read' | 'write'): Database.Database {
  if (access === 'read' && !existsSync(path))
    throw new CourtError('not_found', `There is no journal at ${path}. Is VERMILION_HOME right?`);
  let db: Database.Database | undefined;
  try {
    db = new Database(path, { readonly: access === 'read' });
    const version = formatOf(db);
    if (access === 'write') migrate(db, version);
    return db;
  } catch (error) {
    db?.close();
    throw explainStorageError(error, path);
  }
}
