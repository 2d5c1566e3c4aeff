import type { Database } from 'better-sqlite3';
import type { CourtEvent } from '../../../shared/events/index.ts';
import type { Versions } from '../../../shared/fold/vault.ts';
import type { Hit, KnowledgeFile } from '../../../shared/vault.ts';
import type { Passage } from '../../documents/passages.ts';
import { type Piece, splitDocument } from '../split.ts';
import type { Entry, Filter, Lineage } from './catalogue.ts';
import { type Candidate, hybridSearch, type Lookup } from './hybrid.ts';
import { Projection } from './projection.ts';
import { fingerprintOf, fromRow, type Statement, type Stored, searchedText } from './rows.ts';
import { openProjection } from './schema.ts';

export interface Listing {
  filter: Filter;
  limit: number;
  /** The id of the last memory of the page before. */
  before?: string;
  /** Only what came from this memorial. */
  edict?: string;
  /** Leaves out the retired and the outdated. */
  inForce?: boolean;
}

export interface Progress {
  seq: number;
  count: number;
  passages: number;
  superseded: number;
  unembedded: number;
}

/** What the vault's worker thread answers. */
export class IndexService {
  private db: Database;
  private projection: Projection;

  constructor(private readonly path: string) {
    this.db = openProjection(path, false);
    try {
      this.projection = new Projection(this.db);
    } catch {
      this.projection = this.startAfresh();
    }
  }

  /** The last event applied, by which the caller can tell that this file belongs to its journal. */
  position(): { seq: number; at?: number } {
    return { seq: this.projection.mark<number>('seq') ?? 0, at: this.projection.mark('at') };
  }

  reset(): void {
    this.projection = this.startAfresh();
  }

  progress(): Progress {
    const { catalogue, unembedded } = this.projection;
    const superseded =
      this.projection
        .sql<number>(
          'SELECT count(*) FROM memories WHERE id IN (SELECT supersedes FROM memories WHERE supersedes IS NOT NULL)',
        )
        .pluck()
        .get() ?? 0;
    return {
      seq: this.position().seq,
      count: catalogue.entries.size,
      passages: catalogue.passages,
      superseded,
      unembedded: unembedded.size,
    };
  }

  apply(events: CourtEvent[]): Progress {
    return this.write(() => this.projection.apply(events));
  }

  useModel(name: string): Progress {
    this.projection.useModel(name);
    return this.progress();
  }

  /** Takes memories to embed, and sends them to the back of the queue, where one that fails holds up no other. */
  takeUnembedded(limit: number): { key: number; seq: number; text: string }[] {
    const { unembedded } = this.projection;
    const taken: Entry[] = [];
    for (const entry of unembedded) if (taken.push(entry) === limit) break;
    for (const entry of taken) unembedded.delete(entry);
    for (const entry of taken) unembedded.add(entry);
    return taken
      .map((entry) => this.projection.rowAt(entry))
      .map((row) => ({ key: row.key, seq: row.seq, text: searchedText(row) }));
  }

  storeVectors(model: string, embedded: { key: number; seq: number; vector: Float32Array }[]): Progress {
    return this.write(() => this.projection.storeVectors(model, embedded));
  }

  search(lookup: Lookup): Candidate[] {
    return hybridSearch(this.projection, lookup);
  }

  /** Newest first, with the retired but not the superseded. */
  list({ filter, limit, before, edict, inForce }: Listing): Hit[] {
    const admits = this.projection.catalogue[inForce ? 'admission' : 'selection'](filter);
    const from = (before && this.projection.rowOf(before)?.key) || Number.MAX_SAFE_INTEGER;
    const keys = this.projection.sql<number>(
      `SELECT key FROM states WHERE key < @from AND NOT superseded
       ${edict ? 'AND id IN (SELECT id FROM origins WHERE edict = @edict)' : ''} ORDER BY key DESC`,
    );
    const entries: Entry[] = [];
    for (const key of keys.pluck().iterate({ from, edict })) {
      const entry = this.projection.entryOf(key);
      if (admits(entry) && entries.push(entry) === limit) break;
    }
    return entries.map((entry) => this.projection.hitOf(this.projection.rowAt(entry)));
  }

  /** Every memory in the order of saving, a page at a time. */
  page(afterKey: number, limit: number): Stored[] {
    return this.projection
      .sql('SELECT * FROM memories WHERE key > ? ORDER BY key LIMIT ?')
      .all(afterKey, limit)
      .map(fromRow);
  }

  standingOrders(filter: Filter, limit: number): Hit[] {
    const admits = this.projection.catalogue.admission(filter);
    return this.projection
      .sql('SELECT * FROM memories WHERE always ORDER BY key DESC')
      .all()
      .filter((row) => admits(this.projection.entryOf(row.key)))
      .slice(0, limit)
      .map((row) => this.projection.hitOf(row));
  }

  /** The memory, if it is in force and passes the filter. */
  find(id: string, filter: Filter): Hit | undefined {
    const row = this.projection.rowOf(id);
    return row && this.projection.catalogue.admission(filter)(this.projection.entryOf(row.key))
      ? this.projection.hitOf(row)
      : undefined;
  }

  lineages(sources: Versions[]): Lineage[] {
    return sources.map((drewOn) => this.projection.catalogue.lineage(drewOn));
  }

  /** Those of the memories that are no longer as they were given, each with what the reader may have in its place. */
  changes(given: Versions, reader: Filter['reader']): { id: string; now?: Hit }[] {
    return Object.entries(given).flatMap(([id, editedAt]) => {
      const same = this.find(id, { reader });
      if (same && (same.editedAt ?? 0) === editedAt) return [];
      const line = new Set([id]);
      for (const one of line) for (const { memory } of this.successors([one])) line.add(memory.id);
      return { id, now: [...line].map((one) => this.find(one, { reader })).find(Boolean) };
    });
  }

  /** The summaries, lessons and plans that drew on any of these. */
  dependents(ids: string[]): Stored[] {
    const drawing = this.projection.sql<string>('SELECT id FROM sources WHERE source = ?').pluck();
    return this.read([...new Set(ids.flatMap((id) => drawing.all(id)))]);
  }

  read(ids: string[]): Stored[] {
    return ids.flatMap((id) => this.projection.rowOf(id) ?? []).map(fromRow);
  }

  successors(ids: string[]): Stored[] {
    return ids.flatMap((id) => this.projection.sql('SELECT * FROM memories WHERE supersedes = ?').all(id)).map(fromRow);
  }

  /** For each statement, its own id if that is taken, or else that of a memory in force that already says it. */
  duplicates(statements: (Statement & { id?: string })[]): (string | undefined)[] {
    const find = this.projection.sql<string>(
      'SELECT id FROM states WHERE fingerprint = ? AND NOT superseded AND NOT retired',
    );
    return statements.map(
      (statement) => this.projection.rowOf(statement.id ?? '')?.id ?? find.pluck().get(fingerprintOf(statement)),
    );
  }

  /** What edicts left that is not about the user, and names neither a workspace nor all of them. */
  unfiled(): Stored[] {
    return this.projection
      .sql(
        `SELECT * FROM memories WHERE id IN (SELECT id FROM origins) AND workspace IS NULL AND NOT retired
           AND category IN ('project', 'decision', 'daily_summary') AND rest ->> 'everywhere' IS NULL`,
      )
      .all()
      .map(fromRow);
  }

  idsFromEdict(edictId: string): string[] {
    return this.projection.sql<string>('SELECT id FROM origins WHERE edict = ?').pluck().all(edictId);
  }

  /** The memories that came from a memorial that has been erased. */
  orphans(): string[] {
    return this.projection.sql<string>('SELECT DISTINCT id FROM origins WHERE erased').pluck().all();
  }

  /** Here, because cutting up a book would hold the main thread for a second. */
  split(sections: Passage[], numbered: boolean): Piece[] {
    return splitDocument(sections, numbered);
  }

  idsOfFile(source: string, official?: string): string[] {
    return this.projection
      .sql<string>("SELECT id FROM memories WHERE source = ? AND official IS ? AND category = 'knowledge' ORDER BY key")
      .pluck()
      .all(source, official ?? null);
  }

  /** The memorials that quote any of these memories. */
  quoters(ids: string[]): string[] {
    const quoting = this.projection.sql<string>('SELECT edict FROM quotes WHERE id = ?').pluck();
    return [...new Set(ids.flatMap((id) => quoting.all(id)))];
  }

  /** A negative limit is none. */
  files(limit: number): KnowledgeFile[] {
    return this.projection
      .sql<KnowledgeFile>(
        `SELECT source, official, workspace, count(*) AS passages, count(*) - count(vectors.key) AS unembedded,
           max(rest ->> '$.meta.stamp') AS stamp
         FROM memories LEFT JOIN vectors USING (key) WHERE source IS NOT NULL AND category = 'knowledge'
         GROUP BY source, official ORDER BY max(key) DESC LIMIT ?`,
      )
      .all(limit)
      .map((file) => ({
        ...file,
        official: file.official ?? undefined,
        workspace: file.workspace ?? undefined,
        stamp: file.stamp ?? undefined,
      }));
  }

  summarisedThrough(official: string): number {
    return this.projection.mark<number>(`summarised ${official}`) ?? 0;
  }

  close(): void {
    this.db.close();
  }

  /** A write that fails, as on a full disk, is rolled back in the file but not in memory. */
  private write(change: () => void): Progress {
    try {
      change();
    } catch (error) {
      this.projection = new Projection(this.db);
      throw error;
    }
    return this.progress();
  }

  private startAfresh(): Projection {
    this.db.close();
    this.db = openProjection(this.path, true);
    return new Projection(this.db);
  }
}
