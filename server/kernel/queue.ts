import type { Priority } from '../../shared/events/core.ts';
import type { Model } from './ports.ts';

const RANK: Record<Priority, number> = { low: 0, normal: 1, high: 2, urgent: 3 };

interface Waiter {
  model: Model;
  /** Read when a place comes free, since the emperor may change it meanwhile. */
  owner: { priority: Priority };
  /** Must call `leave` exactly once. */
  start(leave: () => void): void;
}

interface Line {
  running: number;
  waiting: Waiter[];
  serving: boolean;
}

/** Limits the model calls at once for each provider. The most urgent goes next and, among equals, the earliest. */
export class ModelQueue {
  private readonly lines = new Map<string, Line>();

  join(waiter: Waiter): void {
    const line = this.lines.get(waiter.model.provider) ?? { running: 0, waiting: [], serving: false };
    this.lines.set(waiter.model.provider, line);
    line.waiting.push(waiter);
    this.serve(line);
  }

  private serve(line: Line): void {
    // A waiter that is no longer needed leaves at once; looping here keeps a long line of those off the stack.
    if (line.serving) return;
    line.serving = true;
    try {
      while (line.running < (line.waiting.at(-1)?.model.concurrency ?? 0)) {
        const next = line.waiting.reduce((best, waiter) =>
          RANK[waiter.owner.priority] > RANK[best.owner.priority] ? waiter : best,
        );
        line.waiting.splice(line.waiting.indexOf(next), 1);
        line.running += 1;
        next.start(() => {
          line.running -= 1;
          this.serve(line);
        });
      }
    } finally {
      line.serving = false;
    }
  }
}
