import { existsSync, readdirSync } from 'node:fs';
import { readFile, rm, stat, utimes } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { ownerOf } from '../../../shared/memorial.ts';
import type { Court } from '../../court.ts';
import { messageOf } from '../../errors.ts';
import type { CallPlace } from '../../kernel/ports.ts';
import { boundsOf } from '../context.ts';
import { inBatches } from '../paced.ts';
import { type Change, changesSince } from './compare.ts';
import { hashOf, replaceFile } from './disk.ts';
import type { FileState, Snapshot } from './snapshot.ts';
import { Versions } from './versions.ts';
import type { Watch, Workspaces } from './workspaces.ts';

/** A running command's note is touched this often. After a crash, that tells its changes from the user's later ones. */
const PULSE_MS = 250;

/** On disk for as long as a command's changes have not been journaled. */
interface Note {
  edictId: string;
  call: string;
  files: [string, FileState][];
  folders: [string, boolean][];
}

export interface Watched<Result> {
  result: Result;
  /** Undefined for a workspace that is too large to watch. */
  changes?: Change[];
}

/** Finds what commands change, by comparing the workspace before and after. Git is not involved. */
export class CommandHistory {
  private readonly court: Court;
  private readonly workspaces: Workspaces;
  private readonly folder: string;
  private readonly pending = new Map<Promise<unknown>, string>();
  private recovery?: Promise<void>;

  constructor(court: Court, workspaces: Workspaces) {
    this.court = court;
    this.workspaces = workspaces;
    this.folder = join(court.home, 'mirrors', 'running');
  }

  watch<Result>(place: CallPlace, run: (snapshot?: Snapshot) => Promise<Result>): Promise<Watched<Result>> {
    const watched = this.runWatched(place, run).finally(() => this.pending.delete(watched));
    this.pending.set(watched, place.memorial.id);
    return watched;
  }

  /** A cancelled command's changes are journaled only once its processes have ended. */
  async settled(edictId?: string): Promise<void> {
    await this.recover();
    await Promise.allSettled([...this.pending].flatMap(([work, id]) => (!edictId || id === edictId ? [work] : [])));
  }

  /** Journals what commands had changed when the server died. */
  recover(): Promise<void> {
    this.recovery ??= (async () => {
      for (const name of existsSync(this.folder) ? readdirSync(this.folder) : []) {
        const file = join(this.folder, name);
        if (name.endsWith('.json')) await this.recoverNote(file).catch((error) => this.report(error));
      }
      // The notes are settled, and a mirror is made again when it is needed.
      await rm(dirname(this.folder), { recursive: true, force: true });
    })().catch((error) => this.report(error));
    return this.recovery;
  }

  private async runWatched<Result>(
    { memorial, call }: CallPlace,
    run: (snapshot?: Snapshot) => Promise<Result>,
  ): Promise<Watched<Result>> {
    await this.recover();
    const history = this.workspaces.of(memorial.edict.workspace);
    const watch = await history.inTurn(async () => {
      const snapshot = await history.mirror.snapshot().catch(async (error) => {
        // The copies may have taken the last room that the journal had.
        if (history.watches.size === 0) await history.mirror.prune(new Map());
        throw new Error(`It was not run, because the workspace could not be copied for undo: ${messageOf(error)}`);
      });
      const begun = snapshot && { snapshot, sources: new Set([history.mirror.versions]) };
      if (begun) history.watches.add(begun);
      return begun;
    });
    if (!watch) return { result: await run() };

    const { files, folders } = watch.snapshot;
    const note: Note = { edictId: memorial.id, call: call.id, files: [...files], folders: [...folders] };
    const file = join(this.folder, `${hashOf(`${memorial.id} ${call.id}`)}.json`);
    const pulse = setInterval(() => utimes(file, new Date(), new Date()).catch(() => {}), PULSE_MS);
    const running = replaceFile(file, Buffer.from(JSON.stringify(note))).then(() => run(watch.snapshot));
    await running.catch(() => {});
    const changes = await this.settle(watch, memorial.id, call.id, Infinity).finally(() => clearInterval(pulse));
    await rm(file, { force: true });
    return { result: await running, changes };
  }

  private async recoverNote(file: string): Promise<void> {
    const { edictId, call, files, folders } = JSON.parse(await readFile(file, 'utf8')) as Note;
    const memorial = this.court.kernel.memorial(edictId);
    if (!memorial) return;
    const { mirror } = this.workspaces.of(memorial.edict.workspace);
    const snapshot = { files: new Map(files), folders: new Map(folders) };
    const lastPulse = (await stat(file)).mtimeMs;
    await this.settle({ snapshot, sources: new Set([mirror.versions]) }, edictId, call, lastPulse + 2 * PULSE_MS);
  }

  private async settle(watch: Watch, edictId: string, call: string, until: number): Promise<Change[] | undefined> {
    const { kernel, home } = this.court;
    const memorial = kernel.memorial(edictId);
    if (!memorial) return undefined;
    const history = this.workspaces.of(memorial.edict.workspace);
    const kept = Versions.of(home, edictId);
    return history.inTurn(async () => {
      history.watches.delete(watch);
      const changes = await changesSince(watch.snapshot, boundsOf(this.court, memorial), kept, until);
      const earlier = [...new Set(changes?.flatMap(({ before }) => before ?? []))];
      await inBatches(earlier, (hash) => keepFrom(watch.sources, hash, kept));
      for (const change of changes ?? []) {
        kernel.record(memorial, 'file_changed', { call, ...change }, { source: ownerOf(memorial, call).official });
        history.account(change, kept);
        watch.snapshot.files.delete(change.path);
      }
      await kernel.writer.eventuallyDurable();
      if (history.watches.size === 0 && until === Infinity) await history.mirror.prune(watch.snapshot.files);
      return changes;
    });
  }

  private report(error: unknown): void {
    this.court.kernel.reportHandlerError('undo', error, null);
  }
}

async function keepFrom(sources: Iterable<Versions>, hash: string, kept: Versions): Promise<void> {
  for (const source of sources) if (await kept.adopt(source, hash)) return;
}
