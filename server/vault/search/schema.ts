import { rmSync } from 'node:fs';
import Database from 'better-sqlite3';
import { KEYWORD_SCHEMA } from './keywords.ts';

/** Raise it when the tables or the splitting of terms change: the file is then rebuilt from the journal. */
const VERSION = 2;

const SCHEMA = `
  CREATE TABLE memories (
    key INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, seq INTEGER NOT NULL UNIQUE,
    category TEXT NOT NULL, author TEXT NOT NULL, official TEXT, workspace TEXT, source TEXT,
    always INTEGER NOT NULL, retired INTEGER NOT NULL, supersedes TEXT, fingerprint BLOB,
    batch TEXT, day TEXT NOT NULL, editedAt INTEGER NOT NULL, drewOn TEXT, text TEXT NOT NULL, rest TEXT NOT NULL
  );
  CREATE INDEX memories_by_source ON memories (source) WHERE source IS NOT NULL;
  CREATE INDEX memories_by_predecessor ON memories (supersedes) WHERE supersedes IS NOT NULL;
  CREATE INDEX memories_by_fingerprint ON memories (fingerprint) WHERE fingerprint IS NOT NULL;
  CREATE INDEX standing_orders ON memories (key) WHERE always;
  CREATE VIEW states AS
    SELECT *, EXISTS (SELECT 1 FROM memories newer WHERE newer.supersedes = memories.id) AS superseded FROM memories;
  CREATE TABLE vectors (key INTEGER PRIMARY KEY, scale REAL NOT NULL, integers BLOB NOT NULL);
  CREATE TABLE origins (edict TEXT, id TEXT, erased INTEGER NOT NULL, PRIMARY KEY (edict, id)) WITHOUT ROWID;
  CREATE INDEX origins_by_memory ON origins (id);
  CREATE INDEX orphans ON origins (id) WHERE erased;
  CREATE TABLE quotes (id TEXT, edict TEXT, PRIMARY KEY (id, edict)) WITHOUT ROWID;
  CREATE INDEX quotes_by_edict ON quotes (edict);
  CREATE TABLE sources (source TEXT, id TEXT, PRIMARY KEY (source, id)) WITHOUT ROWID;
  CREATE INDEX sources_by_memory ON sources (id);
  CREATE TABLE marks (name TEXT PRIMARY KEY, value) WITHOUT ROWID;
  ${KEYWORD_SCHEMA}
  PRAGMA user_version = ${VERSION};`;

function open(path: string): Database.Database {
  const db = new Database(path);
  try {
    db.pragma('journal_mode = WAL');
    // A commit lost in a power cut is applied again from the journal.
    db.pragma('synchronous = NORMAL');
    db.pragma('secure_delete = ON');
    const version = db.pragma('user_version', { simple: true });
    if (version === 0) db.transaction(() => db.exec(SCHEMA))();
    else if (version !== VERSION) throw new Error(`${path} has version ${version}`);
    // The last process may have been killed while the log still held erased text.
    db.pragma('wal_checkpoint(TRUNCATE)');
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** The file holds nothing that the journal does not, so one that cannot be used is started afresh. */
export function openProjection(path: string, afresh: boolean): Database.Database {
  if (afresh) for (const suffix of ['', '-wal', '-shm']) rmSync(path + suffix, { force: true });
  try {
    return open(path);
  } catch (error) {
    if (afresh) throw error;
    return openProjection(path, true);
  }
}
