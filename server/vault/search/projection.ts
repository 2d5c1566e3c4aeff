import type { Database, Statement } from 'better-sqlite3';
import type { CourtEvent } from '../../../shared/events/index.ts';
import type { Memory } from '../../../shared/events/vault.ts';
import { type Hit, isDerived } from '../../../shared/vault.ts';
import { Catalogue, type Entry, type Filing } from './catalogue.ts';
import { Keywords } from './keywords.ts';
import { fromRow, type Row, type Stored, searchedText, toRow } from './rows.ts';
import { type Packed, pack, Vectors } from './vectors.ts';

const FILINGS = `SELECT key, id, category, author, official, workspace, source, batch, day, editedAt, drewOn,
  retired OR superseded AS hidden FROM states`;

/** Everything that writes the vault's file, and the copies of it in memory that searches read. */
export class Projection {
  readonly catalogue = new Catalogue();
  readonly keywords: Keywords;
  /** In the order in which they are to be embedded. */
  readonly unembedded = new Set<Entry>();
  vectors?: Vectors<Entry>;
  private readonly statements = new Map<string, Statement>();

  constructor(private readonly db: Database) {
    this.keywords = new Keywords(db);
    for (const filing of this.sql<Filing>(`${FILINGS} ORDER BY key`).iterate())
      this.unembedded.add(this.catalogue.add(filing));
    for (const { key, scale, integers } of this.sql<Packed & { key: number }>('SELECT * FROM vectors').iterate()) {
      this.hold(this.entryOf(key), { scale, integers });
    }
  }

  sql<Result = Row>(source: string): Statement<unknown[], Result> {
    if (!this.statements.has(source)) this.statements.set(source, this.db.prepare(source));
    return this.statements.get(source) as Statement<unknown[], Result>;
  }

  entryOf(key: number): Entry {
    return this.catalogue.entries.get(key) as Entry;
  }

  rowOf(id: string): Row | undefined {
    return this.sql('SELECT * FROM memories WHERE id = ?').get(id);
  }

  rowAt(entry: Entry): Row {
    return this.sql('SELECT * FROM memories WHERE key = ?').get(entry.key) as Row;
  }

  textAt(entry: Entry): string {
    return this.sql<string>('SELECT text FROM memories WHERE key = ?').pluck().get(entry.key) as string;
  }

  hitOf(row: Row): Hit {
    const formerly = row.supersedes === null ? undefined : this.rowOf(row.supersedes)?.text;
    const hit = { ...fromRow(row).memory, foundBy: [], formerly };
    if (!row.drewOn) return hit;
    const { outdated, officials, workspaces } = this.catalogue.lineageOf(this.entryOf(row.key));
    const limits = [...officials, ...workspaces];
    return { ...hit, outdated: outdated || undefined, limitedTo: limits.length > 0 ? limits : undefined };
  }

  mark<Value>(name: string): Value | undefined {
    return this.sql<Value>('SELECT value FROM marks WHERE name = ?').pluck().get(name);
  }

  apply(events: CourtEvent[]): void {
    const last = events.at(-1);
    if (!last) return;
    let erased = false;
    this.db.transaction(() => {
      for (const event of events) erased = this.project(event) || erased;
      this.setMark('seq', last.seq);
      this.setMark('at', last.at);
    })();
    // Until the log is emptied it holds the pages as they were.
    if (erased) this.db.pragma('wal_checkpoint(TRUNCATE)');
  }

  /** Vectors of two models cannot be compared, so a change of model or of size drops them all. */
  useModel(name: string, dimensions = this.vectors?.dimensions): void {
    if (name === this.mark('model') && (!this.vectors || dimensions === this.vectors.dimensions)) return;
    this.db.transaction(() => {
      this.sql('DELETE FROM vectors').run();
      this.setMark('model', name);
    })();
    this.vectors = undefined;
    for (const entry of this.catalogue.entries.values()) this.unembedded.add(entry);
  }

  /** Passes over a vector whose memory has been edited or deleted since its text was read. */
  storeVectors(model: string, embedded: { key: number; seq: number; vector: Float32Array }[]): void {
    if (model !== this.mark('model')) return;
    this.useModel(model, embedded[0]?.vector.length);
    this.db.transaction(() => {
      for (const { key, seq, vector } of embedded) {
        const current = this.sql('SELECT 1 FROM memories WHERE key = ? AND seq = ?').get(key, seq);
        if (!current || !this.unembedded.has(this.entryOf(key))) continue;
        const packed = pack(vector);
        this.sql('INSERT INTO vectors VALUES (?, ?, ?)').run(key, packed.scale, packed.integers);
        this.hold(this.entryOf(key), packed);
      }
    })();
  }

  private hold(entry: Entry, packed: Packed): void {
    this.vectors ??= new Vectors(packed.integers.length);
    this.vectors.add(entry, packed);
    this.unembedded.delete(entry);
  }

  private setMark(name: string, value: string | number): void {
    this.sql('INSERT OR REPLACE INTO marks VALUES (?, ?)').run(name, value);
  }

  /** True if the event took text away. */
  private project(event: CourtEvent): boolean {
    switch (event.type) {
      case 'memory_saved': {
        const { firstSeq = event.seq, ...memory } = event.payload;
        const edited = this.remove(memory.id);
        this.insert({ memory: this.withSources(memory), key: firstSeq, seq: event.seq });
        return edited;
      }
      case 'events_erased': {
        const { seqs = [], edictId = null } = event.payload;
        // Kept, because a write that was under way may yet name the memorial.
        if (edictId) this.setMark(`erased ${edictId}`, 1);
        this.sql('UPDATE origins SET erased = 1 WHERE edict = ?').run(edictId);
        const ids = seqs.flatMap((seq) => this.sql<string>('SELECT id FROM memories WHERE seq = ?').pluck().all(seq));
        for (const id of ids) this.remove(id);
        return ids.length > 0;
      }
      case 'memories_quoted':
        for (const id of event.payload.ids)
          this.sql('INSERT OR IGNORE INTO quotes VALUES (?, ?)').run(id, event.payload.edictId);
        return false;
      case 'work_summarised':
        this.setMark(`summarised ${event.payload.official}`, event.payload.through);
        return false;
      default:
        return false;
    }
  }

  /** What 0.2.0 wrote names no sources. They are what its memorials had been given by then. */
  private withSources(memory: Memory): Memory {
    if (memory.drewOn || !isDerived(memory.category)) return memory;
    const quoted = this.sql<string>(
      'SELECT id FROM quotes WHERE edict = ? AND id IN (SELECT id FROM memories)',
    ).pluck();
    const ids = (memory.edictIds ?? []).flatMap((edict) => quoted.all(edict));
    return ids.length > 0 ? { ...memory, drewOn: Object.fromEntries(ids.map((id) => [id, 0])) } : memory;
  }

  private insert(stored: Stored): void {
    const row = toRow(stored);
    this.sql(
      `INSERT INTO memories VALUES (@key, @id, @seq, @category, @author, @official, @workspace, @source, @always,
         @retired, @supersedes, @fingerprint, @batch, @day, @editedAt, @drewOn, @text, @rest)`,
    ).run(row);
    for (const edict of stored.memory.edictIds ?? [])
      this.sql('INSERT OR IGNORE INTO origins VALUES (?, ?, ?)').run(edict, row.id, this.mark(`erased ${edict}`) ?? 0);
    for (const source of Object.keys(stored.memory.drewOn ?? {}))
      this.sql('INSERT INTO sources VALUES (?, ?)').run(source, row.id);
    this.keywords.add(row.key, searchedText(row));
    this.unembedded.add(this.catalogue.add(this.filingOf(row.id) as Filing));
    this.refile(row.supersedes);
  }

  private remove(id: string): boolean {
    const row = this.rowOf(id);
    if (!row) return false;
    const entry = this.entryOf(row.key);
    this.sql('DELETE FROM memories WHERE key = ?').run(row.key);
    this.sql('DELETE FROM vectors WHERE key = ?').run(row.key);
    this.sql('DELETE FROM origins WHERE id = ?').run(id);
    this.sql('DELETE FROM sources WHERE id = ?').run(id);
    this.keywords.remove(row.key, searchedText(row));
    this.catalogue.remove(entry);
    this.unembedded.delete(entry);
    this.vectors?.remove(entry);
    this.refile(row.supersedes);
    return true;
  }

  private filingOf(id: string): Filing | undefined {
    return this.sql<Filing>(`${FILINGS} WHERE id = ?`).get(id);
  }

  /** Hides a memory that has gained a successor, and shows one that has lost it. */
  private refile(id: string | null): void {
    const filing = id === null ? undefined : this.filingOf(id);
    if (filing) this.catalogue.hide(this.entryOf(filing.key), filing.hidden === 1);
  }
}
