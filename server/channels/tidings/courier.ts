import type { Sentence } from '../../../shared/facts/index.ts';
import type { Court } from '../../court.ts';
import { problemOf } from '../../errors.ts';
import { Bookmark } from '../../settings/bookmark.ts';
import { NEWSWORTHY, type Tiding, tidingOf } from './tiding.ts';

const MAX_WAITING = 500;

export interface Carrier {
  deliver(tiding: Tiding): Promise<void>;
  report(problem: Sentence): void;
}

/**
 * Hands tidings to one carrier, in order and at least once. Only event ids wait on disk: the words are found as each
 * goes out, so that nothing erased or already decided is sent.
 */
export class Courier {
  private readonly queue: Bookmark<string[]>;
  private busy = false;

  /** Works until `signal` fires. */
  constructor(
    private readonly court: Court,
    name: string,
    private readonly carrier: Carrier,
    private readonly signal: AbortSignal,
  ) {
    this.queue = new Bookmark(court.home, `${name}-queue`, []);
    const unsubscribe = court.kernel.subscribe(name, (event) => {
      if (!NEWSWORTHY.has(event.type)) return undefined;
      this.queue.save([...this.queue.value, event.id].slice(-MAX_WAITING));
      return this.drain();
    });
    signal.addEventListener('abort', unsubscribe);
    this.drain().catch((error) => carrier.report(problemOf(error)));
  }

  get waiting(): number {
    return this.queue.value.length;
  }

  private async drain(): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    try {
      for (let id = this.queue.value[0]; id !== undefined; id = this.queue.value[0]) {
        await this.deliver(id).catch((error) => this.signal.aborted || this.carrier.report(problemOf(error)));
        if (this.signal.aborted) return;
        this.queue.save(this.queue.value.filter((waiting) => waiting !== id));
      }
    } finally {
      this.busy = false;
    }
  }

  private async deliver(id: string): Promise<void> {
    await this.court.kernel.durable();
    const event = this.court.journal.event(id);
    const memorial = event?.edictId ? this.court.kernel.memorial(event.edictId) : undefined;
    const tiding = event && memorial && tidingOf(event, memorial);
    if (tiding) await this.carrier.deliver(tiding);
  }
}
