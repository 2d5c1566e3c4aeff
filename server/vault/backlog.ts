import type { Sentence } from '../../shared/facts/index.ts';
import { causeOf } from '../errors.ts';
import { within } from '../waiting.ts';
import type { Embedder } from './embedder.ts';
import type { Remote } from './remote.ts';
import type { IndexService, Progress } from './search/service.ts';

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 10 * 60_000;
/** Whoever waits for their memories to be embedded gives up after this long without progress. */
const STALL_MS = 25_000;
/** For a model that is still being fetched, a few memories wait only briefly; a large batch takes a while anyway. */
const PREPARING_MS = { base: 4000, perMemory: 100 };

/** Gives every memory a vector from one embedder, in the background. */
export class Backlog {
  /** Why the last batch failed. */
  error?: Sentence;
  private working?: Promise<void>;
  private wanted = false;
  private batches = 0;
  /** Falls to one after a failure, in case a single text was the cause, and doubles with each success. */
  private size: number;
  private failures = 0;
  private retry?: NodeJS.Timeout;
  private closed = false;

  constructor(
    readonly embedder: Embedder,
    private readonly index: Remote<IndexService>,
    private readonly progressed: (progress?: Progress) => void,
  ) {
    this.size = embedder.batch;
  }

  /** Never rejects: a failure is left in `error`, and tried again later. */
  work(): Promise<void> {
    this.wanted = true;
    this.working ??= this.drain();
    return this.working;
  }

  /** Resolves once nothing is left to embed and search is at its best, or when that has failed or stalls. */
  async settled(count: number): Promise<void> {
    const brief = PREPARING_MS.base + PREPARING_MS.perMemory * count;
    const patience = this.embedder.prepared ? Math.min(brief, STALL_MS) : STALL_MS;
    const done = this.work()
      .then(() => this.embedder.prepared?.())
      .then(() => true);
    for (let seen = -1; seen < this.batches; ) {
      seen = this.batches;
      if (await within(patience, done)) return;
    }
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.retry);
    this.embedder.close();
  }

  private async drain(): Promise<void> {
    clearTimeout(this.retry);
    try {
      if (!this.closed) await this.index.useModel(this.embedder.name);
      while (this.wanted && !this.closed) {
        this.wanted = false;
        await this.embedBatch();
      }
    } catch (error) {
      if (this.closed) return;
      this.error = causeOf(error);
      this.size = 1;
      const delay = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LAST_RETRY_MS);
      this.retry = setTimeout(() => this.work(), delay).unref();
      this.progressed();
    } finally {
      this.working = undefined;
    }
  }

  private async embedBatch(): Promise<void> {
    const { embedder, index } = this;
    const taken = await index.takeUnembedded(this.size);
    if (taken.length === 0) return;
    const vectors = await embedder.embed(taken.map(({ text }) => text));
    const embedded = taken.map(({ key, seq }, i) => ({ key, seq, vector: vectors[i] as Float32Array }));
    const progress = await index.storeVectors(embedder.name, embedded);
    this.batches += 1;
    this.size = Math.min(2 * this.size, embedder.batch);
    this.failures = 0;
    this.error = undefined;
    this.wanted = true;
    this.progressed(progress);
  }
}
