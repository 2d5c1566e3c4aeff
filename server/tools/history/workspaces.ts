import { realLocation } from '../paths.ts';
import type { Change } from './compare.ts';
import { Mirror, type Snapshot } from './snapshot.ts';
import type { Versions } from './versions.ts';

/** A command that is running, and the state against which its changes will be found. */
export interface Watch {
  snapshot: Snapshot;
  /** Where the contents that the snapshot names are kept. */
  sources: Set<Versions>;
}

/** What the edicts at work in one workspace share. */
export class WorkspaceHistory {
  readonly mirror: Mirror;
  readonly watches = new Set<Watch>();
  private last: Promise<unknown> = Promise.resolve();

  constructor(workspace: string, home: string) {
    this.mirror = new Mirror({ workspace, home });
  }

  /** Writes, undos and snapshots take turns, so that none sees another half done. */
  inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.last.then(work);
    this.last = result.catch(() => {});
    return result;
  }

  /** Keeps a change that is accounted for from being laid to the commands still running. */
  account({ path, after, mode }: Pick<Change, 'path' | 'after' | 'mode'>, kept: Versions): void {
    for (const { snapshot, sources } of this.watches) {
      if (after === null) snapshot.files.delete(path);
      else snapshot.files.set(path, { hash: after, mode: mode ?? 0o644 });
      if (![...sources].some(({ folder }) => folder === kept.folder)) sources.add(kept);
    }
  }
}

export class Workspaces {
  private readonly home: string;
  private readonly known = new Map<string, WorkspaceHistory>();

  constructor(home: string) {
    this.home = home;
  }

  of(workspace: string): WorkspaceHistory {
    const real = realLocation(workspace);
    const history = this.known.get(real) ?? new WorkspaceHistory(real, this.home);
    this.known.set(real, history);
    return history;
  }

  /** A mirror may hold files that an erased edict wrote. One in use is pruned when its commands end. */
  async emptyMirrors(): Promise<void> {
    for (const history of this.known.values()) {
      await history.inTurn(async () => history.watches.size === 0 && history.mirror.prune(new Map()));
    }
  }
}
