import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Memory } from '../../shared/events/vault.ts';
import { fact, type Sentence } from '../../shared/facts/index.ts';
import type { Versions } from '../../shared/fold/vault.ts';
import { type Hit, isDerived, type VaultStatus } from '../../shared/vault.ts';
import type { Court } from '../court.ts';
import { CourtError, causeOf } from '../errors.ts';
import { oneAtATime } from '../waiting.ts';
import { Backlog } from './backlog.ts';
import type { Embedder } from './embedder.ts';
import { descendantsOf, Erasure, idsOf, outlivesMemorial } from './erasure.ts';
import { Follower } from './follower.ts';
import { type Change, type Index, type NewMemory, SLICE } from './records.ts';
import { retrieve, type Search, TooSlow } from './retrieve.ts';
import { fingerprintOf, type Stored } from './search/rows.ts';
import type { Progress } from './search/service.ts';

/** A model that has kept one search waiting does not get to delay the next ones. */
const REST_MS = 30_000;

/** The court's long-term memory. Writes go to the journal, one at a time; reads see every write that has resolved. */
export class Vault {
  /** Rises whenever a memory begins to be changed, replaced or erased. */
  withdrawals = 0;
  private withdrawing?: Promise<unknown>;
  private readonly erasure: Erasure;
  private readonly path: string;
  private readonly follower: Follower;
  /** The `seq` of a saved memory, the latest of this process. The index hears of one a moment after the journal. */
  private lastSaved: number;
  private backlog?: Backlog;
  private progress?: Progress;
  private modelChosen?: Promise<void>;
  /** Why the last query could not be embedded or reranked, and until when the model is left alone. */
  private searchFault?: { error: Sentence; restUntil: number };
  private readonly inTurn = oneAtATime();

  constructor(private readonly court: Court) {
    this.erasure = new Erasure(court, { index: () => this.index(), rewrite: (...args) => this.rewrite(...args) });
    this.lastSaved = court.journal.courtEvents(['memory_saved'], 0, 1)[0]?.seq ?? 0;
    this.path = join(court.home, 'vault.db');
    this.follower = new Follower(this.path, court.journal, (progress) => this.publish(progress));
  }

  get empty(): boolean {
    const { count = 0, seq = 0 } = this.progress ?? {};
    return count === 0 && seq >= this.lastSaved;
  }

  get status(): VaultStatus {
    const { count = 0, passages = 0, superseded = 0, seq = 0, unembedded = 0 } = this.progress ?? {};
    if (!this.backlog)
      return { count, passages, superseded, seq, unembedded: 0, model: { name: 'none', state: 'off' } };
    const { name, preparing } = this.backlog.embedder;
    const error = this.backlog.error ?? this.searchFault?.error;
    const state = error ? 'failed' : count > 0 ? 'ready' : 'idle';
    return { count, passages, superseded, seq, unembedded, model: { name, ...(preparing ?? { state, error }) } };
  }

  /** The index, level with the journal. */
  async index(): Promise<Index> {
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
    if ((await index.orphans()).length > 0) await this.sweep();
    if (this.progress?.unembedded) void this.backlog?.work();
  }

  /** Resolves once the `count` memories just saved can be found by meaning too, or the model has failed or stalls. */
  async embedded(count: number): Promise<void> {
    await this.index();
    await this.backlog?.settled(count);
  }

  /** Reads again if a memory was withdrawn meanwhile, so that what is handed on at once is still in force. */
  async steady<Result>(read: (index: Index) => Promise<Result>): Promise<Result> {
    for (;;) {
      const { withdrawals } = this;
      await this.withdrawing;
      const result = await read(await this.index());
      if (withdrawals === this.withdrawals) return result;
    }
  }

  search(query: string, search: Search = {}): Promise<Hit[]> {
    return this.steady((index) => this.find(index, query, search));
  }

  async get(id: string): Promise<Memory> {
    return (await this.require(id)).memory;
  }

  /**
   * Resolves to the ids in order, once words find them. A memory that the vault already holds, by id or by what it
   * says, is not saved twice, unless to supersede that very one: its id comes back.
   */
  save(memories: NewMemory[]): Promise<string[]> {
    const saving = (): Promise<string[]> => this.saveAll(memories);
    return memories.some(({ supersedes }) => supersedes) ? this.withdraw(saving) : this.write(saving);
  }

  /** Journals a memory in the commit now being gathered, for a caller that must record something else with it. */
  record({ id = randomBytes(6).toString('hex'), createdAt = Date.now(), ...memory }: NewMemory): string {
    const sourced = isDerived(memory.category) && memory.edictIds?.length;
    const saved = {
      id,
      ...memory,
      drewOn: memory.drewOn ?? (sourced ? this.givenTo(memory.edictIds) : undefined),
      createdAt,
    };
    this.lastSaved = this.court.kernel.record(null, 'memory_saved', saved, { source: memory.author }).seq;
    return id;
  }

  /** The earlier version is erased. A function gets the memory as it is when its turn to write has come. */
  update(id: string, change: Change | ((memory: Memory) => Change), by = 'emperor'): Promise<Memory> {
    return this.withdraw(async () => {
      const stored = await this.require(id);
      const changed = typeof change === 'function' ? change(stored.memory) : change;
      const corrected = by === 'emperor' && changed.text !== undefined && changed.text !== stored.memory.text;
      return this.rewrite(stored, corrected ? { ...changed, ...(await this.correction(stored.memory)) } : changed, by);
    });
  }

  /** Has a memory and the one that it superseded change places, and resolves to the latter. */
  restore(id: string): Promise<Memory> {
    return this.withdraw(async () => {
      const newer = await this.require(id);
      const [older] = await (await this.index()).read([newer.memory.supersedes ?? '']);
      if (!older) throw new CourtError('conflict', fact('nothingSuperseded', { id }));
      for (const successor of await (await this.index()).successors([id]))
        this.rewrite(successor, { supersedes: older.memory.id }, 'emperor');
      this.rewrite(newer, { supersedes: older.memory.supersedes }, 'emperor');
      return this.rewrite(older, { supersedes: id }, 'emperor');
    });
  }

  /**
   * Erases the memories that `choose` names when its turn to write has come, and resolves to how many there were.
   * Memorials lose their text unless `keepQuotes`.
   */
  forget(choose: (index: Index) => Promise<string[]>, { keepQuotes = false } = {}): Promise<number> {
    return this.withdraw(async () => this.erasure.erase(await choose(await this.index()), keepQuotes));
  }

  /** Erases what came from memorials that have been erased, except what the emperor has rewritten. */
  sweep(): Promise<number> {
    return this.forget(async (index) => {
      const orphans = await index.read(await index.orphans());
      for (const own of orphans.filter(outlivesMemorial)) {
        const edictIds = this.court.journal.archive.summariesOf(own.memory.edictIds ?? []).map(({ id }) => id);
        this.rewrite(own, { edictIds }, 'kernel');
      }
      const ids = idsOf(orphans.filter((one) => !outlivesMemorial(one)));
      return [...ids, ...idsOf(await descendantsOf(await this.index(), ids))];
    });
  }

  /**
   * Version 0.2.0 saved everything for the whole court. Each such memory goes to the project of its memorials, and a
   * summary of work in several projects is retired, since none of them may read all of it.
   */
  fileByProject(): Promise<void> {
    return this.withdraw(async () => {
      for (const stored of await (await this.index()).unfiled()) {
        const origins = this.court.journal.archive.summariesOf(stored.memory.edictIds ?? []);
        const [workspace, another] = new Set(origins.map((origin) => origin.workspace));
        if (workspace) this.rewrite(stored, another ? { retired: true } : { workspace }, 'kernel');
      }
    });
  }

  /** Puts passages in place of those that `choose` names. One that has the id of an earlier one takes over from it. */
  replace(choose: (index: Index) => Promise<string[]>, passages: NewMemory[]): Promise<void> {
    return this.withdraw(async () => {
      const index = await this.index();
      const earlier = await index.read(await choose(index));
      const staying = new Set(passages.map(({ id }) => id));
      for (let start = 0; start < passages.length; start += SLICE) {
        for (const passage of passages.slice(start, start + SLICE)) this.record(passage);
        await this.court.kernel.durable();
      }
      const repeated = earlier.filter(({ memory }) => staying.has(memory.id)).map(({ seq }) => seq);
      if (repeated.length > 0) this.court.kernel.erase(repeated);
      await this.erasure.erase(
        idsOf(earlier).filter((id) => !staying.has(id)),
        true,
      );
    });
  }

  /** Finishes a deletion that the last process was killed in. */
  async recover(): Promise<void> {
    if (this.court.journal.courtEvents(['memories_condemned']).length > 0)
      await this.withdraw(() => this.erasure.finish());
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
    const changed = dropped || !isDeepStrictEqual(fault?.error, this.searchFault?.error);
    this.searchFault = fault;
    if (changed) this.publish(progress);
    if (dropped) await this.backlog?.work();
  }

  private async find(index: Index, query: string, search: Search): Promise<Hit[]> {
    const { count = 0, unembedded = 0 } = this.progress ?? {};
    if (count === 0) return [];
    const usable = search.mode !== 'keyword' && unembedded < count && Date.now() >= (this.searchFault?.restUntil ?? 0);
    const embedder = usable ? this.backlog?.embedder : undefined;
    let fault: Vault['searchFault'];
    const failed = (cause: unknown): undefined => {
      fault = { error: causeOf(cause), restUntil: cause instanceof TooSlow ? Date.now() + REST_MS : 0 };
    };
    const hits = await retrieve(query, search, { index, embedder, failed });
    if (embedder) void this.afterSearch(fault);
    return hits;
  }

  private givenTo(edictIds: string[] = []): Versions {
    return Object.assign({}, ...edictIds.map((id) => this.court.kernel.memorial(id)?.vault?.drewOn));
  }

  /** A summary that the emperor has corrected no longer answers for what was withdrawn under it. */
  private async correction({ editedAt = 0, drewOn }: Memory): Promise<Change> {
    const sources = Object.entries(drewOn ?? {});
    const lineages = await (await this.index()).lineages(sources.map((source) => Object.fromEntries([source])));
    return {
      editedAt: Math.max(Date.now(), editedAt + 1),
      drewOn: drewOn && Object.fromEntries(sources.filter((_, i) => !lineages[i]?.outdated)),
    };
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

  private withdraw<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.write(work);
    this.withdrawals += 1;
    this.withdrawing = done.catch(() => undefined);
    return done;
  }

  private async saveAll(memories: NewMemory[]): Promise<string[]> {
    const ids: string[] = [];
    for (let start = 0; start < memories.length; start += SLICE) {
      ids.push(...(await this.saveSlice(memories.slice(start, start + SLICE))));
    }
    return ids;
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
