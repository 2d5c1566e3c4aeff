import { setTimeout as sleep } from 'node:timers/promises';
import { fact, type Sentence } from '../../../shared/facts/index.ts';
import { oneLine } from '../../../shared/summary.ts';
import { BACKGROUND_NOTICE } from '../../../shared/tools.ts';
import type { Court } from '../../court.ts';
import type { CallPlace } from '../../kernel/ports.ts';
import type { CommandJob } from '../commands/run.ts';
import type { Bounds } from '../paths.ts';
import type { Entry, Yard } from './yard.ts';

const STARTING_POLL_MS = 100;

/**
 * The commands that run on after their calls, by edict. None outlives the court, so the journal holds only the calls,
 * and the page hears of the rest by a notice.
 */
export class Background {
  readonly yards = new Map<string, Yard>();
  private readonly court: Court;
  private readonly closing = new Set<Promise<void>>();
  private revision = 0;

  constructor(court: Court) {
    this.court = court;
    court.kernel.subscribe('background', (event) => {
      if (event.type === 'edict_finished' && event.edictId) return this.finish(event.edictId);
      if (event.type !== 'events_erased' || !event.payload.edictId) return undefined;
      return this.close(event.payload.edictId, fact('endedWithEdict'));
    });
    court.onClose(async () => {
      for (const edictId of this.yards.keys()) void this.close(edictId, fact('endedWithEdict'));
      await Promise.all(this.closing);
    });
  }

  /** Resolves once the command listens on a port, has ended, or has had the job's time. */
  async start({ memorial, call }: CallPlace, bounds: Bounds, job: CommandJob, signal: AbortSignal): Promise<Entry> {
    const { Yard } = await import('./yard.ts');
    signal.throwIfAborted();
    const yard = this.yards.get(memorial.id) ?? new Yard(() => this.announce());
    this.yards.set(memorial.id, yard);
    const entry = await yard.start(call.id, bounds, job);
    const { command } = entry;
    const deadline = Date.now() + job.limits.timeoutMs;
    while (!command.ending && !signal.aborted && yard.portsOf(command).length === 0 && Date.now() < deadline) {
      await sleep(STARTING_POLL_MS);
      await yard.tend(false);
    }
    if (signal.aborted || command.ending) await command.stop(fact('endedByUser'));
    return entry;
  }

  /** Ends what the user has not chosen to keep. */
  async finish(edictId: string): Promise<void> {
    const running = this.yards.get(edictId)?.running ?? [];
    const why = fact('endedWithEdict');
    if (!running.some(({ kept }) => kept)) return this.close(edictId, why);
    await Promise.all(running.filter(({ kept }) => !kept).map(({ command }) => command.stop(why)));
  }

  private async close(edictId: string, why: Sentence): Promise<void> {
    const closing = this.yards.get(edictId)?.close(why);
    if (!closing) return;
    this.yards.delete(edictId);
    this.closing.add(closing);
    await closing.finally(() => this.closing.delete(closing));
    this.announce();
  }

  private announce(): void {
    const running = [...this.yards].flatMap(([edictId, yard]) =>
      yard.running.map(({ text }) => ({ edictId, command: oneLine(text) })),
    );
    this.court.notify(BACKGROUND_NOTICE, { edicts: [...this.yards.keys()], running, revision: ++this.revision });
  }
}
