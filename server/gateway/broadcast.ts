import type { CourtEvent } from '../../shared/events/index.ts';
import type { Draft } from '../../shared/wire.ts';
import type { Kernel } from '../kernel/kernel.ts';

/** The first event after a quiet spell goes out at once; in a burst, one message carries this long a stretch. */
const EVENT_BATCH_MS = 16;
const DELTA_BATCH_MS = 50;

export interface Audience {
  isEmpty(): boolean;
  send(events: CourtEvent[], deltas: Record<string, Draft>): void;
}

/** Gathers committed events and streamed text into few messages, and costs nothing while no page is open. */
export class Broadcast {
  private events: CourtEvent[] = [];
  private readonly deltas = new Map<string, Draft>();
  private sentAt = 0;
  private eventTimer: NodeJS.Timeout | undefined;
  private deltaTimer: NodeJS.Timeout | undefined;

  constructor(
    private readonly kernel: Kernel,
    private readonly audience: Audience,
  ) {
    kernel.subscribe('pages', (event) => {
      if (audience.isEmpty()) return;
      this.events.push(event);
      this.eventTimer ??= setTimeout(() => this.flush(), Math.max(0, this.sentAt + EVENT_BATCH_MS - performance.now()));
    });
    kernel.effects.onDelta = (key, channel, text) => {
      if (audience.isEmpty()) return;
      const delta = this.deltas.get(key) ?? { text: '', thinking: '' };
      delta[channel] += text;
      this.deltas.set(key, delta);
      this.deltaTimer ??= setTimeout(() => this.flush(), DELTA_BATCH_MS);
    };
  }

  /** Afterwards every page knows all that the kernel does. */
  flush(): void {
    this.kernel.stored();
    clearTimeout(this.eventTimer);
    clearTimeout(this.deltaTimer);
    this.eventTimer = undefined;
    this.deltaTimer = undefined;
    this.sentAt = performance.now();
    // The event that ends a draft carries its whole text.
    const unfinished = [...this.deltas].filter(([key]) => this.kernel.effects.running.has(key));
    this.audience.send(this.events, Object.fromEntries(unfinished));
    this.events = [];
    this.deltas.clear();
  }
}
