import { isDeepStrictEqual } from 'node:util';
import type { CourtEvent } from '../../shared/events/index.ts';
import type { Sentence } from '../../shared/facts/index.ts';
import { foldSession, type Session } from '../../shared/fold/session.ts';
import { isLive, type Memorial } from '../../shared/memorial.ts';
import { CourtError, problemOf } from '../errors.ts';
import { seqOf } from '../journal/chain.ts';
import type { Commit, Erasure, Journal } from '../journal/journal.ts';
import { COMMIT_RETRY_MS } from './tuning.ts';

export interface WriterListener {
  committed(events: CourtEvent[]): void;
  faultChanged(): void;
}

function changesArchive(event: CourtEvent, memorial: Memorial): boolean {
  return event.type.startsWith('edict_') || event.type === 'assignment_opened' || !isLive(memorial.status);
}

/** Gathers the events of one turn of the event loop into one commit. */
export class Writer {
  session: Session;
  /** Why the last commit failed. Its events stay here and are tried again. */
  fault: Sentence | null = null;
  private events: CourtEvent[] = [];
  private rows: Commit['rows'] = [];
  private readonly memorials = new Set<Memorial>();
  private scheduled: Promise<void> | undefined;
  private syncing: { upTo: number; done: Promise<void> } | undefined;
  private synced = 0;
  private retry: NodeJS.Timeout | undefined;
  private readonly awaitingCommit: (() => void)[] = [];
  private patient = true;

  constructor(
    private readonly journal: Journal,
    private readonly listener: WriterListener,
  ) {
    this.session = journal.storedSession();
  }

  get nextSeq(): number {
    return this.journal.lastSeq + this.rows.length + 1;
  }

  /** `payload` is the event's payload as JSON, taken before any reducer could hold on to it. */
  append(event: CourtEvent, payload: string, memorial: Memorial | undefined): void {
    if (!memorial) this.session = foldSession(this.session, event);
    else if (changesArchive(event, memorial)) this.memorials.add(memorial);
    const { seq, edictId: edict, type, source, parent, at } = event;
    this.rows.push({ seq, edict, type, source, parent: parent === null ? null : seqOf(parent), at, payload });
    this.events.push(event);
    this.scheduled ??= new Promise((resolve) => {
      setImmediate(() => {
        this.scheduled = undefined;
        this.flush();
        resolve();
      });
    });
  }

  /** Commits now. A failure is left in `fault`. */
  flush(): void {
    if (this.rows.length === 0) return;
    try {
      this.commit();
    } catch (error) {
      this.setFault(problemOf(error));
      clearTimeout(this.retry);
      this.retry = setTimeout(() => this.flush(), COMMIT_RETRY_MS).unref();
    }
  }

  /** Commits the event that accounts for an erasure together with the erasure, or neither. `apply` runs before anyone hears of it. */
  commitErasure(account: () => void, erasure: Erasure, apply?: () => void): void {
    this.flush();
    this.refuseIfFaulty();
    account();
    try {
      this.commit(erasure, apply);
    } catch (error) {
      this.clear();
      throw error;
    }
    this.journal.purge();
  }

  refuseIfFaulty(): void {
    if (this.fault) throw new CourtError('unavailable', this.fault);
  }

  /** Resolves once every event up to `wanted` is on disk. Callers in one turn of the event loop share one sync. */
  async durable(wanted: number = this.nextSeq - 1): Promise<void> {
    if (this.journal.lastSeq < wanted) await this.scheduled;
    if (this.journal.lastSeq < wanted) this.refuseIfFaulty();
    while (this.synced < wanted) {
      this.syncing ??= {
        upTo: this.journal.lastSeq,
        done: this.journal.sync().finally(() => {
          this.syncing = undefined;
        }),
      };
      const { upTo, done } = this.syncing;
      await done;
      this.synced = Math.max(this.synced, upTo);
    }
  }

  /** As `durable`, for work under way: it waits out a fault, where a request would be refused. */
  async eventuallyDurable(): Promise<void> {
    const wanted = this.nextSeq - 1;
    if (this.journal.lastSeq < wanted && this.patient)
      await new Promise<void>((resolve) => this.awaitingCommit.push(resolve));
    await this.durable(wanted);
  }

  /** A server that is stopping cannot wait for room. */
  stopWaiting(): void {
    this.patient = false;
    this.wake();
  }

  async close(): Promise<void> {
    // A fault has been reported already, and there is nothing more to be done about it now.
    await this.durable().catch(() => undefined);
    clearTimeout(this.retry);
  }

  private commit(erasure?: Erasure, apply?: () => void): void {
    const { events } = this;
    this.journal.commit({ rows: this.rows, memorials: this.memorials, session: this.session, erasure });
    this.clear();
    apply?.();
    this.setFault(null);
    this.wake();
    this.listener.committed(events);
  }

  private wake(): void {
    for (const resolve of this.awaitingCommit.splice(0)) resolve();
  }

  private clear(): void {
    this.events = [];
    this.rows = [];
    this.memorials.clear();
  }

  private setFault(fault: Sentence | null): void {
    if (isDeepStrictEqual(fault, this.fault)) return;
    this.fault = fault;
    this.listener.faultChanged();
  }
}
