import { setTimeout as sleep } from 'node:timers/promises';
import { fact, type Sentence } from '../../../shared/facts/index.ts';
import type { Memorial } from '../../../shared/memorial.ts';
import { oneLine } from '../../../shared/summary.ts';
import { BACKGROUND_NOTICE } from '../../../shared/tools.ts';
import type { Court } from '../../court.ts';
import { CourtError } from '../../errors.ts';
import type { CallPlace } from '../../kernel/ports.ts';
import type { CommandJob } from '../commands/run.ts';
import type { Bounds } from '../paths.ts';
import type { Workspaces } from '../workspaces.ts';
import { Keeping } from './keeping.ts';
import type { Entry, Yard } from './yard.ts';

const STARTING_POLL_MS = 100;

/**
 * The commands that run on after their calls, by edict. None outlives the court, so the journal holds only the calls,
 * and the page hears of the rest by a notice.
 */
export class Background {
  readonly yards = new Map<string, Yard>();
  readonly keeping: Keeping;
  private readonly court: Court;
  private readonly closing = new Set<{ edictId: string; yard: Yard; done: Promise<void> }>();
  private revision = 0;
  private closed = false;

  constructor(court: Court, workspaces: Workspaces) {
    this.court = court;
    this.keeping = new Keeping(court, workspaces);
    court.kernel.subscribe('background', (event) => {
      if (event.type === 'edict_finished' && event.edictId) return this.finish(event.edictId);
      if (event.type !== 'events_erased' || !event.payload.edictId) return undefined;
      return this.close(event.payload.edictId, fact('endedWithEdict'));
    });
    court.onClosing(async () => {
      this.closed = true;
      for (const edictId of this.yards.keys()) void this.close(edictId, fact('endedWithEdict'));
      await Promise.all([...this.closing].map(({ done }) => done));
      await this.keeping.settled();
    });
  }

  /** Resolves once the command listens on a port, has ended, or has had the job's time. */
  async start(place: CallPlace, bounds: Bounds, job: CommandJob, signal: AbortSignal): Promise<Entry> {
    const { memorial, call } = place;
    // The same command again starts from the data that the earlier one leaves.
    const earlier = this.yards.get(memorial.id)?.entries.find(({ text }) => text === job.command);
    await earlier?.command.stop(fact('endedReplaced'));
    await Promise.all(this.unfinished(memorial.id).map(({ command }) => command.ending && command.gone));
    await this.keeping.settled(memorial.id);
    const { Yard } = await import('./yard.ts');
    signal.throwIfAborted();
    if (this.closed) throw new Error('The court is closing.');
    const yard = this.yards.get(memorial.id) ?? new Yard(() => this.announce());
    this.yards.set(memorial.id, yard);
    const entry = await yard.start(call.id, bounds, job, () => this.keeping.keeperOf(place, job), earlier);
    const { command } = entry;
    const deadline = Date.now() + job.limits.timeoutMs;
    while (!command.ending && !signal.aborted && yard.portsOf(command).length === 0 && Date.now() < deadline) {
      await sleep(STARTING_POLL_MS);
      await yard.tend(false);
    }
    if (signal.aborted || command.ending) await command.stop(fact('endedByUser'));
    return entry;
  }

  /** Ends what the user has not chosen to keep, and is true until its changes are at the door. */
  lingers(memorial: Memorial): boolean {
    const going = this.unfinished(memorial.id).filter(({ kept, command }) => !kept || command.ending);
    for (const { command } of going)
      void command.stop(fact('endedWithEdict')).then(() => this.court.kernel.touch(memorial));
    return going.length > 0;
  }

  /** Without a draft, what a command has changed is not known until it ends. */
  refuseIfWriting(edictId: string): void {
    const writing = this.unfinished(edictId).find(({ command }) => command.direct);
    if (writing) throw new CourtError('conflict', fact('stopItFirst', { command: oneLine(writing.text) }));
  }

  /** What a command writes is kept with its memorial. */
  refuseIfRunning(edictId: string): void {
    const [running] = this.unfinished(edictId);
    if (running) throw new CourtError('conflict', fact('stopItFirst', { command: oneLine(running.text) }));
  }

  /** Ends what the user has not chosen to keep. */
  async finish(edictId: string): Promise<void> {
    const running = this.yards.get(edictId)?.running ?? [];
    const why = fact('endedWithEdict');
    if (!running.some(({ kept }) => kept)) return this.close(edictId, why);
    await Promise.all(running.filter(({ kept }) => !kept).map(({ command }) => command.stop(why)));
  }

  private async close(edictId: string, why: Sentence): Promise<void> {
    const yard = this.yards.get(edictId);
    if (!yard) return;
    this.yards.delete(edictId);
    const closing = { edictId, yard, done: yard.close(why) };
    this.closing.add(closing);
    await closing.done.finally(() => this.closing.delete(closing));
    this.announce();
  }

  private unfinished(edictId: string): Entry[] {
    const closing = [...this.closing].flatMap((one) => (one.edictId === edictId ? one.yard.entries : []));
    return [...(this.yards.get(edictId)?.entries ?? []), ...closing].filter(({ command }) => !command.isGone);
  }

  private announce(): void {
    const running = [...this.yards].flatMap(([edictId, yard]) =>
      yard.running.map(({ text }) => ({ edictId, command: oneLine(text) })),
    );
    this.court.notify(BACKGROUND_NOTICE, { edicts: [...this.yards.keys()], running, revision: ++this.revision });
  }
}
