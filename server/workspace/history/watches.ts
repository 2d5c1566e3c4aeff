import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { rm, utimes } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { movesAmong } from '../../../shared/changes.ts';
import type { Author } from '../../../shared/events/tools.ts';
import type { Memorial } from '../../../shared/memorial.ts';
import type { Court } from '../../court.ts';
import { messageOf } from '../../errors.ts';
import { groupBulk, type Pending, plainAmong } from '../bulk.ts';
import { flush, MAX_FILE_BYTES, replaceFile } from '../disk.ts';
import { onDisk } from '../names.ts';
import { inBatches } from '../paced.ts';
import { realBounds } from '../paths.ts';
import { repositoryAround } from '../sandbox/git.ts';
import { look, statsAt } from '../sight.ts';
import type { Ledger } from './ledger.ts';
import { type Held, Mirror, type Snapshot } from './mirror.ts';
import { type Source, Store } from './store.ts';
import { NOT_KEPT } from './undo.ts';

/** A running command's note is touched this often. After a crash, that tells its changes from the user's later ones. */
const PULSE_MS = 250;

/** On disk for as long as a program's changes have not been journaled. */
interface Note {
  edictId: string;
  author: Author;
  outerGit?: string;
  files: [string, Held][];
}

/** Ends a watch, journals what changed, and returns that. */
export type EndWatch = () => Promise<Pending[]>;

async function keep(kept: Store, source: Source): Promise<void> {
  if (kept.has(source.version)) return;
  if (!kept.canTake(source)) return kept.copy(source);
  // A second name needs no room, and leaves the mirror whole in case of a crash.
  await flush(source.place)
    .then(() => kept.takeWhile(source, () => {}))
    .catch(() => kept.copy(source));
}

/** Where there is no draft, a program's changes are found by comparing the workspace before and after it. */
export class Watches {
  private readonly court: Court;
  private readonly ledger: Ledger;
  private readonly folder: string;
  private readonly places = new Map<string, { mirror: Mirror; running: Set<Snapshot> }>();
  private readonly open = new Map<Promise<unknown>, string>();
  private recovery?: Promise<void>;

  constructor(court: Court, ledger: Ledger) {
    this.court = court;
    this.ledger = ledger;
    this.folder = join(court.home, 'mirrors', 'running');
    ledger.onChanged = (root, changes) => this.account(root, changes);
  }

  async begin(memorial: Memorial, by: Author): Promise<EndWatch> {
    await this.recover();
    const [snapshot, outerGit] = await this.ledger.inTurn(memorial, async (root) => {
      const { mirror, running } = this.placeOf(root);
      const outer = repositoryAround(root)?.outerGit;
      const outerGit = outer && relative(root, outer);
      const taken = await mirror.snapshot(outerGit).catch((error) => {
        // The copies may have taken the last room that the journal had.
        mirror.prune([...running], true);
        throw new Error(`It was not run, because the workspace could not be copied for undo: ${messageOf(error)}`);
      });
      running.add(taken);
      return [taken, outerGit] as const;
    });
    const note: Note = {
      edictId: memorial.id,
      author: { ...by, batch: randomUUID().slice(0, 13) },
      outerGit,
      files: [...snapshot],
    };
    const file = join(this.folder, `${note.author.batch}.json`);
    const pulse = setInterval(() => utimes(file, new Date(), new Date()).catch(() => {}), PULSE_MS).unref();
    let end = (): void => {};
    const ended = new Promise<void>((resolve) => {
      end = resolve;
    })
      .then(() => this.settle(memorial, note, snapshot, Infinity))
      .finally(() => {
        clearInterval(pulse);
        this.open.delete(ended);
        return rm(file, { force: true });
      });
    this.open.set(ended, memorial.id);
    await replaceFile(file, Buffer.from(JSON.stringify(note))).catch((error) => {
      end();
      throw error;
    });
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

  /** A mirror may hold files that an erased edict wrote. */
  emptyMirrors(): void {
    for (const { mirror, running } of this.places.values()) if (this.open.size === 0) mirror.prune([...running], true);
  }

  /** Journals what programs had changed when the server died. */
  recover(): Promise<void> {
    const report = (error: unknown): void => this.court.kernel.reportHandlerError('undo', error, null);
    this.recovery ??= Promise.resolve()
      .then(async () => {
        for (const name of existsSync(this.folder) ? readdirSync(this.folder) : []) {
          if (name.endsWith('.json')) await this.recoverNote(join(this.folder, name)).catch(report);
        }
        await rm(dirname(this.folder), { recursive: true, force: true });
      })
      .catch(report);
    return this.recovery;
  }

  private async recoverNote(file: string): Promise<void> {
    const note: Note = JSON.parse(readFileSync(file, 'utf8'));
    const memorial = this.court.kernel.memorial(note.edictId);
    if (memorial && memorial.lastBatch !== note.author.batch)
      await this.settle(memorial, note, new Map(note.files), statSync(file).mtimeMs + 2 * PULSE_MS);
  }

  private placeOf(root: string): { mirror: Mirror; running: Set<Snapshot> } {
    const place = this.places.get(root) ?? {
      mirror: new Mirror(realBounds({ workspace: root, home: this.court.home })),
      running: new Set(),
    };
    this.places.set(root, place);
    return place;
  }

  /** Keeps a change that is accounted for from being laid to the programs still running. */
  private async account(root: string, changes: Pending[]): Promise<void> {
    const place = this.places.get(root);
    for (const { path, bulk } of place?.running.size ? changes : []) {
      const stats = bulk?.kind === 'generated' ? undefined : statsAt(onDisk(root, path));
      const held = stats && (await place?.mirror.hold(path, stats).catch(() => place.mirror.hold(path, stats, true)));
      for (const snapshot of place?.running ?? []) {
        if (held) snapshot.set(path, held);
        else snapshot.delete(path);
      }
    }
  }

  private settle(
    memorial: Memorial,
    { author, outerGit }: Note,
    snapshot: Snapshot,
    until: number,
  ): Promise<Pending[]> {
    return this.ledger.inTurn(memorial, async (root) => {
      const { mirror, running } = this.placeOf(root);
      running.delete(snapshot);
      if (!existsSync(root)) return [];
      const { changes, earlier } = await mirror.changesSince(snapshot, outerGit, until);
      groupBulk(changes, { root, outerGit, planted: () => false });
      const kept = Store.of(this.court.home, memorial.id);
      const moved = new Set([...movesAmong(plainAmong(changes))].flat());
      await inBatches(
        changes.filter((change) => !moved.has(change) && change.before !== change.after),
        async (change) => {
          const source = earlier.get(change.before ?? '');
          earlier.delete(change.before ?? '');
          if (source) await keep(kept, source).catch(() => Object.assign(change, { unkept: true }));
          if (change.before === NOT_KEPT) change.unkept = true;
          const now = change.bulk ? undefined : await look(root, change.path);
          if (now?.version !== change.after || now.stats.isDirectory() || now.stats.size > MAX_FILE_BYTES) return;
          // The copy is only for the Files tab.
          await kept.copy({ ...now, path: change.path, place: onDisk(root, change.path) }).catch(() => {});
        },
      );
      await this.ledger.record(memorial, changes, author);
      for (const { path } of changes) snapshot.delete(path);
      if (until === Infinity) mirror.prune([snapshot, ...running], running.size > 0);
      return changes;
    });
  }
}
