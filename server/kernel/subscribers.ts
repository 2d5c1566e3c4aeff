import type { CourtEvent } from '../../shared/events/index.ts';

export type Listener = (event: CourtEvent) => unknown;
type Report = (subscriber: string, error: unknown, edictId: string | null) => void;

/** Those who hear committed events. One that throws or rejects is reported, and stops nobody else. */
export class Subscribers {
  private readonly all = new Set<{ name: string; listener: Listener }>();

  constructor(private readonly report: Report) {}

  add(name: string, listener: Listener): () => void {
    const subscriber = { name, listener };
    this.all.add(subscriber);
    return () => this.all.delete(subscriber);
  }

  publish(events: CourtEvent[]): void {
    for (const event of events) {
      for (const { name, listener } of this.all) {
        try {
          const result = listener(event);
          if (result instanceof Promise) result.catch((error) => this.failed(name, error, event));
        } catch (error) {
          this.failed(name, error, event);
        }
      }
    }
  }

  private failed(name: string, error: unknown, { type, edictId }: CourtEvent): void {
    // A report of an error about the report of an error would never end.
    if (type !== 'handler_error') this.report(name, error, edictId);
  }
}
