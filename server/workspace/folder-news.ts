import { type FSWatcher, readFileSync, statfsSync, watch } from 'node:fs';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { DiskPath } from './names.ts';

/** Ext4, XFS, Btrfs, F2FS, ZFS and tmpfs, by statfs(2). A shared drive can change without this kernel's knowing. */
const LOCAL = new Set([0xef53, 0x58465342, 0x9123683e, 0xf2f52010, 0x2fc12fc1, 0x01021994]);

const limitOf = (name: string): number => Number(readFileSync(`/proc/sys/fs/inotify/${name}`, 'latin1'));

/** Holds for as long as no name in the folder has come or gone. */
export interface Calm {
  holds: boolean;
  end(): void;
}

/**
 * On Linux, vouches for folders in which nothing has happened, so that they need not be looked at. It must have all of
 * the process's `fs.watch`: they share one queue, and only by counting its events can an overflow be noticed.
 */
class FolderNews {
  private readonly calms = new Set<Calm>();
  private limits?: { watches: number; queued: number };
  private mounts = '';
  private heard = 0;
  private listeners = 0;

  /** Undefined where the folder must be looked at each time. Call it before looking. */
  follow(place: DiskPath): Calm | undefined {
    try {
      if (process.platform !== 'linux' || this.mayHaveOverflowed || !LOCAL.has(statfsSync(place).type))
        return undefined;
      if (this.calms.size === 0) this.noteMounts();
      return this.calms.size < this.share() ? this.calmOf(watch(place, { persistent: false })) : undefined;
    } catch {
      return undefined;
    }
  }

  /** Passes on what happens to each name in the folder. Returns what ends that, or undefined if it cannot be watched. */
  listen(place: DiskPath, hear: (type: string, name: Buffer) => void): (() => void) | undefined {
    try {
      if (this.listeners >= this.share()) return undefined;
      const watcher = watch(place, { persistent: false, encoding: 'buffer' }, (type, name) => {
        this.count();
        if (name) hear(type, name);
      });
      watcher.on('error', () => this.endAll());
      this.listeners += 1;
      return () => {
        this.listeners -= 1;
        this.close(watcher);
      };
    } catch {
      return undefined;
    }
  }

  /** Resolves once all that happened before the call has been heard. */
  async catchUp(): Promise<void> {
    if (this.calms.size === 0) return;
    // The kernel queues an event as it makes the change, and the queue is read between two turns.
    await nextTurn();
    await nextTurn();
    this.noteMounts();
  }

  /** How many watches the calms may take, and the listeners too. The user's editor needs the other half. */
  private share(): number {
    this.limits ??= { watches: limitOf('max_user_watches') / 4, queued: limitOf('max_queued_events') };
    return this.limits.watches;
  }

  private calmOf(watcher: FSWatcher): Calm {
    const calm: Calm = {
      holds: true,
      end: () => {
        calm.holds = false;
        this.calms.delete(calm);
        // Until the queue has been read to its end, its events must still be counted.
        setImmediate(() => this.close(watcher));
      },
    };
    watcher.on('error', calm.end).on('change', (type) => {
      this.count();
      if (type === 'rename' && calm.holds) calm.end();
    });
    this.calms.add(calm);
    return calm;
  }

  /** Each watch that is closed leaves an event that nobody hears, so many at once could fill the queue unnoticed. */
  private close(watcher: FSWatcher): void {
    watcher.close();
    this.count();
  }

  private count(): void {
    if (this.heard === 0)
      setImmediate(() => {
        this.heard = 0;
      });
    this.heard += 1;
    if (this.mayHaveOverflowed) this.endAll();
  }

  private get mayHaveOverflowed(): boolean {
    return this.heard >= (this.limits?.queued ?? Infinity) / 2;
  }

  /** A folder hears nothing of being mounted over. */
  private noteMounts(): void {
    const mounts = readFileSync('/proc/self/mountinfo', 'latin1');
    if (mounts !== this.mounts) this.endAll();
    this.mounts = mounts;
  }

  private endAll(): void {
    for (const calm of this.calms) calm.end();
  }
}

export const folderNews = new FolderNews();
