import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Author } from '../../../shared/events/tools.ts';
import { type Call, callOf, type Memorial } from '../../../shared/memorial.ts';
import type { Court } from '../../court.ts';
import type { CallPlace } from '../../kernel/ports.ts';
import type { Pending } from '../bulk.ts';
import { entriesOf } from '../names.ts';
import { realBounds } from '../paths.ts';
import type { Ledger } from './ledger.ts';
import { LOG_ENDING, type Program, Watch } from './watch.ts';
import { WatchLog } from './watch-log.ts';

/** A worker lets a command run on for 8 seconds after its court has fallen silent. */
const WORKER_PATIENCE_MS = 10_000;

/** Ends the watch of a program, and returns the changes to files that are listed under it. */
export type EndWatch = () => Promise<Pending[]>;

/** Where there is no draft, what changes while a program runs is found by comparing the workspace with a copy. */
export class Watches {
  private readonly places = new Map<string, Watch>();
  private readonly open = new Map<Promise<unknown>, string>();
  private readonly warned = new WeakMap<Call, string[]>();
  private recovery?: Promise<void>;

  constructor(
    private readonly court: Court,
    private readonly ledger: Ledger,
  ) {}

  /** For the call's approval: the files that there is no room to copy, so that a write to them could not be undone. */
  async warnOfUncopied({ memorial, call }: CallPlace): Promise<string[]> {
    const paths = await this.watchOf(memorial.edict.workspace).uncopied();
    this.warned.set(call, paths);
    return paths;
  }

  /** Throws if there is no room to copy a file of which no approval has warned. */
  async begin(memorial: Memorial, author: Author): Promise<EndWatch> {
    await this.recover();
    const watch = this.watchOf(memorial.edict.workspace);
    const program: Program = { edictId: memorial.id, author, changes: [] };
    await watch.begin(program, (author.call && this.warned.get(callOf(memorial, author.call))) || []);
    let end = (): void => {};
    const ended = new Promise<void>((resolve) => {
      end = resolve;
    })
      .then(() => watch.end(program))
      .then(() => program.changes)
      .finally(() => this.open.delete(ended));
    this.open.set(ended, memorial.id);
    return () => {
      end();
      return ended;
    };
  }

  /** A cancelled command's changes are journaled only once its processes have ended. */
  async settled(edictId?: string): Promise<void> {
    await this.recover();
    await Promise.allSettled([...this.open].flatMap(([work, id]) => (!edictId || id === edictId ? [work] : [])));
  }

  async emptyMirrors(): Promise<void> {
    await Promise.all([...this.places.values()].map((watch) => watch.empty()));
  }

  /** Journals what had changed when the server died, and clears the mirrors. */
  recover(): Promise<void> {
    const folder = join(this.court.home, 'mirrors');
    const report = (error: unknown): void => this.court.kernel.reportHandlerError('undo', error, null);
    this.recovery ??= Promise.resolve()
      .then(async () => {
        for (const name of entriesOf(folder, '').keys())
          if (name.endsWith(LOG_ENDING)) await this.recoverFrom(join(folder, name)).catch(report);
        await rm(folder, { recursive: true, force: true });
      })
      .catch(report);
    return this.recovery;
  }

  private async recoverFrom(log: string): Promise<void> {
    const cutOff = new WatchLog(log).read();
    if (this.court.settings.current.queue) {
      cutOff.until += WORKER_PATIENCE_MS;
      await sleep(Math.max(0, cutOff.until - Date.now()));
    }
    const bounds = realBounds({ workspace: cutOff.workspace, home: this.court.home });
    await new Watch(this.court, this.ledger, bounds).recover(cutOff);
  }

  private watchOf(workspace: string): Watch {
    const bounds = realBounds({ workspace, home: this.court.home });
    const watch = this.places.get(bounds.workspace) ?? new Watch(this.court, this.ledger, bounds);
    this.places.set(bounds.workspace, watch);
    return watch;
  }
}
