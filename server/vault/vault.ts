import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { eraser, mapText } from '../../shared/events/erase.ts';
import type { Memory } from '../../shared/events/vault.ts';
import { fact } from '../../shared/facts/index.ts';
import type { Hit, VaultStatus } from '../../shared/vault.ts';
import type { Court } from '../court.ts';
import { CourtError, messageOf } from '../errors.ts';
import { Backlog } from './backlog.ts';
import type { Embedder } from './embedder.ts';
import { Follower } from './follower.ts';
import { wordingsIn } from './quotes.ts';
import type { Remote } from './remote.ts';
import { retrieve, type Search, TooSlow } from './retrieve.ts';
import { fingerprintOf, type Stored } from './search/rows.ts';
import type { IndexService, Progress } from './search/service.ts';
import { oneAtATime } from './waiting.ts';

export type NewMemory = Omit<Memory, 'id' | 'createdAt'> & Partial<Pick<Memory, 'id' | 'createdAt'>>;
export type Change = Partial<Omit<Memory, 'id' | 'createdAt'>>;

/** A large batch is journaled this many at a time, with the kernel's own work in between. */
const SLICE = 500;
const RETELLINGS: Memory['category'][] = ['lesson', 'daily_summary'];
/** A model that has kept one search waiting does not get to delay the next ones. */
const REST_MS = 30_000;

/** The court's long-term memory. Writes go to the journal, one at a time; reads see every write that has resolved. */
export class Vault {
  private readonly court: Court;
  private readonly path: string;
  private readonly follower: Follower;
  /** The `seq` of a saved memory, the latest of this process. The index hears of one a moment after the journal. */
  private lastSaved: number;
  private backlog?: Backlog;
  private progress?: Progress;
  private modelChosen?: Promise<void>;
  /** Why the last query could not be embedded or reranked, and until when the model is left alone. */
  private searchFault?: { error: string; restUntil: number };
  private readonly inTurn = oneAtATime();

  constructor(court: Court) {
    this.court = court;
    this.lastSaved = court.journal.courtEvents(['memory_saved'], 0, 1)[0]?.seq ?? 0;
    this.path = join(court.home, 'vault.db');
    this.follower = new Follower(this.path, court.journal, (progress) => this.publish(progress));
  }

  get empty(): boolean {
    const { count = 0, seq = 0 } = this.progress ?? {};
    return count === 0 && seq >= this.lastSaved;
  }

  get status(): VaultStatus {
    const { count = 0, superseded = 0, seq = 0, unembedded = 0 } = this.progress ?? {};
    if (!this.backlog) return { count, superseded, seq, unembedded: 0, model: { name: 'none', state: 'off' } };
    const { name, preparing } = this.backlog.embedder;
    const error = this.backlog.error ?? this.searchFault?.error;
    const state = error ? 'failed' : count > 0 ? 'ready' : 'idle';
    return { count, superseded, seq, unembedded, model: { name, ...(preparing ?? { state, error }) } };
  }

  /** The index, level with the journal. */
  async index(): Promise<Remote<IndexService>> {
    const { index } = this.follower;
    await this.follower.catchUp();
    this.modelChosen ??=
      this.backlog && index.useModel(this.backlog.embedder.name).then((progress) => this.publish(progress));
    await this.modelChosen;
    return index;
  }

  useEmbedder(embedder: Embedder | undefined): void {
    this.backlog?.close();
    this.backlog = embedder && new Backlog(embedder, this.follower.index, (progress) => this.publish(progress));
    this.modelChosen = undefined;
    this.searchFault = undefined;
    this.publish();
  }

  /** Takes in what the journal has gained, deletes what came from erased memorials, and starts embedding. */
  async refresh(): Promise<void> {
    if (!this.progress && this.empty && !existsSync(this.path)) return;
    const index = await this.index();
    const orphans = await index.orphans();
    if (orphans.length > 0) await this.forget(orphans, { keepPredecessors: true });
    if (this.progress?.unembedded) void this.backlog?.work();
  }

  /** Resolves once the `count` memories just saved can be found by meaning too, or the model has failed or stalls. */
  async embedded(count: number): Promise<void> {
    await this.index();
    await this.backlog?.settled(count);
  }

  async search(query: string, search: Search = {}): Promise<Hit[]> {
    const index = await this.index();
    const { count = 0, unembedded = 0 } = this.progress ?? {};
    if (count === 0) return [];
    const usable = search.mode !== 'keyword' && unembedded < count && Date.now() >= (this.searchFault?.restUntil ?? 0);
    const embedder = usable ? this.backlog?.embedder : undefined;
    let fault: Vault['searchFault'];
    const failed = (cause: unknown): undefined => {
      fault = { error: messageOf(cause), restUntil: cause instanceof TooSlow ? Date.now() + REST_MS : 0 };
    };
    const hits = await retrieve(query, search, { index, embedder, failed });
    if (embedder) void this.afterSearch(fault);
    return hits;
  }

  async get(id: string): Promise<Memory> {
    return (await this.require(id)).memory;
  }

  /**
   * Resolves to the ids in order, once words find them. A memory that the vault already holds, by id or by what it
   * says, is not saved twice, unless to supersede that very one: its id comes back.
   */
  save(memories: NewMemory[]): Promise<string[]> {
    return this.write(async () => {
      const ids: string[] = [];
      for (let start = 0; start < memories.length; start += SLICE) {
        ids.push(...(await this.saveSlice(memories.slice(start, start + SLICE))));
      }
      return ids;
    });
  }

  /** Journals a memory in the commit now being gathered, for a caller that must record something else with it. */
  record({ id = randomBytes(6).toString('hex'), createdAt = Date.now(), ...memory }: NewMemory): string {
    const saved = { id, ...memory, createdAt };
    this.lastSaved = this.court.kernel.record(null, 'memory_saved', saved, { source: memory.author }).seq;
    return id;
  }

  /** The earlier version is erased. A function gets the memory as it is when its turn to write has come. */
  update(id: string, change: Change | ((memory: Memory) => Change), by = 'emperor'): Promise<Memory> {
    return this.write(async () => {
      const stored = await this.require(id);
      return this.rewrite(stored, typeof change === 'function' ? change(stored.memory) : change, by);
    });
  }

  /**
   * Erases memories from the journal and the index, and resolves to how many there were. What they superseded goes
   * with them unless `keepPredecessors` puts it back in force; memorials lose their text unless `keepQuotes`.
   */
  forget(ids: string[], { keepPredecessors = false, keepQuotes = false } = {}): Promise<number> {
    return this.write(async () => {
      const index = await this.index();
      const doomed = new Map<string, Stored>();
      for (let wanted = ids; wanted.length > 0; ) {
        const found = (await index.read(wanted)).filter(({ memory }) => !doomed.has(memory.id));
        for (const stored of found) doomed.set(stored.memory.id, stored);
        wanted = keepPredecessors ? [] : found.flatMap(({ memory }) => memory.supersedes ?? []);
      }
      // When the middle of a fact's history goes, its oldest wording must not come back into force.
      for (const successor of await index.successors([...doomed.keys()])) {
        if (doomed.has(successor.memory.id)) continue;
        let { supersedes } = successor.memory;
        for (let steps = doomed.size; steps > 0 && supersedes && doomed.has(supersedes); steps--) {
          supersedes = doomed.get(supersedes)?.memory.supersedes;
        }
        this.rewrite(successor, { supersedes }, 'kernel');
      }
      if (doomed.size > 0)
        this.court.kernel.record(null, 'memories_condemned', { ids: [...doomed.keys()], keepQuotes });
      await this.eraseCondemned();
      return doomed.size;
    });
  }

  /** Finishes a deletion that the last process was killed in. */
  async recover(): Promise<void> {
    if (this.court.journal.courtEvents(['memories_condemned']).length > 0)
      await this.write(() => this.eraseCondemned());
  }

  /** Tells every page. */
  publish(progress = this.progress): void {
    this.progress = progress;
    this.court.notify('vault', this.status);
  }

  async close(): Promise<void> {
    this.backlog?.close();
    await this.inTurn(() => this.follower.close());
  }

  /** A query's vector may have shown that the model has another size now, and everything needs embedding again. */
  private async afterSearch(fault: Vault['searchFault']): Promise<void> {
    const progress = await this.follower.index.progress().catch(() => undefined);
    const dropped = progress && progress.unembedded > (this.progress?.unembedded ?? 0);
    const changed = dropped || fault?.error !== this.searchFault?.error;
    this.searchFault = fault;
    if (changed) this.publish(progress);
    if (dropped) await this.backlog?.work();
  }

  private async eraseCondemned(): Promise<void> {
    const { kernel, journal } = this.court;
    await kernel.durable();
    for (const { seq, payload } of journal.courtEvents(['memories_condemned'])) {
      const index = await this.index();
      const stored = await index.read(payload.ids);
      const present = new Map(stored.map(({ memory }) => [memory.id, memory.text]));
      for (const edictId of payload.keepQuotes ? [] : await index.quoters(payload.ids)) {
        await this.redact(edictId, wordingsIn(journal.eventsOf(edictId), present), new Set(payload.ids));
      }
      const seqs = [...stored.map((one) => one.seq), seq];
      for (let start = 0; start < seqs.length; start += SLICE) {
        kernel.erase(seqs.slice(start, start + SLICE));
        await this.index();
      }
    }
  }

  /** Takes texts out of a memorial, of the lessons and summaries made from it, and of the memorials that quote those. */
  private async redact(edictId: string, texts: string[], seen: Set<string>): Promise<void> {
    const index = await this.index();
    for (const stored of await index.read(await index.idsFromEdict(edictId))) {
      const { id, category, text, meta } = stored.memory;
      const left = mapText({ text, meta }, eraser(texts)) as Change;
      if (seen.has(id) || !RETELLINGS.includes(category) || isDeepStrictEqual(left, { text, meta })) continue;
      seen.add(id);
      for (const quoter of await index.quoters([id])) await this.redact(quoter, texts, seen);
      this.rewrite(stored, left, 'kernel');
    }
    this.court.kernel.redact(edictId, texts);
  }

  private rewrite({ memory, key, seq }: Stored, change: Change, by: string): Memory {
    const changed = { ...memory, ...change };
    this.court.kernel.record(null, 'memory_saved', { ...changed, firstSeq: key }, { source: by });
    this.court.kernel.erase([seq]);
    return changed;
  }

  private async require(id: string): Promise<Stored> {
    const [stored] = await (await this.index()).read([id]);
    if (!stored) throw new CourtError('not_found', fact('noMemory', { id }));
    return stored;
  }

  private write<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.inTurn(async () => {
      await this.court.kernel.durable();
      const result = await work();
      await this.court.kernel.durable();
      await this.index();
      return result;
    });
  }

  private async saveSlice(memories: NewMemory[]): Promise<string[]> {
    const held = await (await this.index()).duplicates(memories);
    const fresh = new Map<string, string>();
    const ids = memories.map((memory, i) => {
      const identity = memory.id ?? fingerprintOf(memory)?.toString('hex') ?? `passage ${i}`;
      const known = held[i] === memory.supersedes ? undefined : held[i];
      const id = known ?? fresh.get(identity) ?? this.record(memory);
      fresh.set(identity, id);
      return id;
    });
    await this.court.kernel.durable();
    return ids;
  }
}
