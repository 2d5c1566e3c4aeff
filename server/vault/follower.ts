import { Worker } from 'node:worker_threads';
import { fact } from '../../shared/facts/index.ts';
import { CourtError } from '../errors.ts';
import { eventId } from '../journal/chain.ts';
import type { Journal } from '../journal/journal.ts';
import { moduleBeside } from '../package.ts';
import { connect, type Remote } from './remote.ts';
import type { IndexService, Progress } from './search/service.ts';

export const PROJECTED_EVENTS = ['memory_saved', 'memories_quoted', 'work_summarised', 'events_erased'] as const;
/** Reading this many events holds the main thread for a few milliseconds. */
const PAGE = 500;

/** Keeps the index level with the journal. Its thread starts on first use, so an empty vault costs nothing. */
export class Follower {
  readonly index: Remote<IndexService>;
  private readonly journal: Journal;
  private readonly progressed: (progress: Progress) => void;
  private readonly sever: (error: Error) => void;
  private worker?: Worker;
  private seq?: Promise<number>;

  constructor(path: string, journal: Journal, progressed: (progress: Progress) => void) {
    this.journal = journal;
    this.progressed = progressed;
    const { service, receive, sever } = connect<IndexService>((message) => {
      this.worker ??= new Worker(moduleBeside(import.meta.url, 'search/worker'), { workerData: path })
        .on('message', receive)
        .on('error', (error) => sever(new Error(`The vault cannot use ${path}: ${(error as Error).message}`)));
      this.worker.postMessage(message);
    });
    this.index = service;
    this.sever = sever;
  }

  /** Resolves once every event committed so far is searchable. After a failure, the next call tries again. */
  async catchUp(): Promise<void> {
    this.seq = (this.seq?.catch(() => this.resume()) ?? this.resume()).then((seq) => this.applyAfter(seq));
    await this.seq;
  }

  async close(): Promise<void> {
    await this.seq?.then(() => this.index.close()).catch(() => undefined);
    this.sever(new CourtError('unavailable', fact('closing')));
    await this.worker?.terminate();
  }

  /** An index that was made from another journal, as after a restore, is made again. */
  private async resume(): Promise<number> {
    const { seq, at } = await this.index.position();
    if (seq > 0 && this.journal.event(eventId(seq))?.at !== at) await this.index.reset();
    const progress = await this.index.progress();
    this.progressed(progress);
    return progress.seq;
  }

  private async applyAfter(seq: number): Promise<number> {
    const events = this.journal.courtEvents(PROJECTED_EVENTS, seq, PAGE);
    if (events.length === 0) return seq;
    const progress = await this.index.apply(events);
    this.progressed(progress);
    return this.applyAfter(progress.seq);
  }
}
