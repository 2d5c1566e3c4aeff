import {
  constants,
  copyFileSync,
  linkSync,
  mkdirSync,
  readlinkSync,
  rmSync,
  type Stats,
  statfsSync,
  symlinkSync,
} from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { FOLDER } from '../../../shared/changes.ts';
import { isFilled, type Pending } from '../bulk.ts';
import { hashOf, SMALL_FILE_BYTES } from '../disk.ts';
import { childOf, entriesOf, onDisk, parentOf } from '../names.ts';
import { pacer } from '../paced.ts';
import { type Bounds, isCourtData } from '../paths.ts';
import { changesBetween, hasSettled, isPlainFolder, type Side, stampOf, statsAt, versionAt } from '../sight.ts';
import type { Source } from './store.ts';
import { NOT_KEPT } from './undo.ts';

const MAX_COPIED_BYTES = 10 * 2 ** 30;

/** One file or folder as it was. */
export interface Held extends Pick<Stats, 'mode' | 'mtimeMs' | 'size' | 'ino'> {
  /** Absent where it cannot be trusted to change with the file. */
  stamp?: string;
  /** The name of its copy in the mirror. Absent for a folder, and a file that could not be read. */
  copy?: string;
  /** The copy is only a second name for the file, which outlives its removal but not a change to its content. */
  linked?: boolean;
}

export type Snapshot = Map<string, Held>;

const isFolderMode = (mode: number): boolean => (mode & constants.S_IFMT) === constants.S_IFDIR;

/** Everything in the workspace and in a git folder outside it, except what is inside the folders that programs fill. */
export async function survey(bounds: Bounds, outerGit?: string): Promise<Map<string, Stats>> {
  const found = new Map<string, Stats>();
  const queue = outerGit ? ['', outerGit] : [''];
  const pace = pacer();
  for (const folder of queue) {
    const entries = entriesOf(bounds.workspace, folder);
    for (const [name, entry] of entries) {
      const path = childOf(folder, name);
      const absolute = join(bounds.workspace, path);
      if (
        entry.isDirectory() &&
        (isFilled(name, entries) || (absolute.startsWith(bounds.home) && isCourtData(bounds, absolute)))
      )
        continue;
      const stats = statsAt(onDisk(bounds.workspace, path));
      if (stats?.isDirectory()) queue.push(path);
      if (stats?.isDirectory() || stats?.isFile() || stats?.isSymbolicLink()) found.set(path, stats);
      await pace();
    }
  }
  return found;
}

/** The files that there is no room to copy, which are the largest. */
export function beyondRoom(home: string, found: Map<string, Stats>): Set<string> {
  const { bavail, bsize } = statfsSync(home);
  let room = Math.min(MAX_COPIED_BYTES, (bavail * bsize) / 2);
  const files = [...found].filter(([, stats]) => stats.isFile()).sort(([, a], [, b]) => a.size - b.size);
  const beyond = new Set<string>();
  for (const [path, { size }] of files) {
    room -= size;
    if (room < 0) beyond.add(path);
  }
  return beyond;
}

/** Where there is no draft: a copy of one workspace's files, brought up to date before each command. */
export class Mirror {
  readonly folder: string;
  private readonly bounds: Bounds;
  private readonly copies = new Set<string>();

  constructor(bounds: Bounds) {
    this.bounds = bounds;
    this.folder = join(bounds.home, 'mirrors', hashOf(bounds.workspace).slice(0, 16));
  }

  async snapshot(outerGit?: string): Promise<Snapshot> {
    const found = await survey(this.bounds, outerGit);
    // A folder that had to be made holds no copies, whatever was put there before.
    if (mkdirSync(this.folder, { recursive: true, mode: 0o700 })) this.copies.clear();
    const large = beyondRoom(this.bounds.home, found);
    const snapshot: Snapshot = new Map();
    const pace = pacer();
    for (const [path, stats] of found) {
      snapshot.set(path, await this.hold(path, stats, large.has(path)));
      await pace();
    }
    return snapshot;
  }

  /** Copies are not flushed, which would take minutes for a large project. */
  async hold(path: string, stats: Stats, large = false): Promise<Held> {
    const { mode, mtimeMs, size, ino } = stats;
    const held = { mode, mtimeMs, size, ino };
    if (stats.isDirectory()) return held;
    const stamp = hasSettled(stats) ? stampOf(stats) : undefined;
    const copy = hashOf(`${path} ${stamp ?? Math.random()}`).slice(0, 32);
    if (this.copies.has(copy)) return { ...held, stamp, copy };
    const [from, to] = [onDisk(this.bounds.workspace, path), join(this.folder, copy)];
    try {
      if (stats.isSymbolicLink()) symlinkSync(readlinkSync(from, 'buffer'), to);
      else if (large) linkSync(from, to);
      else if (size > SMALL_FILE_BYTES) await copyFile(from, to, constants.COPYFILE_FICLONE);
      else copyFileSync(from, to);
    } catch (error) {
      rmSync(to, { force: true });
      if (!large && (error as NodeJS.ErrnoException).code === 'ENOSPC') throw error;
      return { ...held, stamp };
    }
    this.copies.add(copy);
    return { ...held, stamp, copy, linked: large };
  }

  /** How the workspace differs from the snapshot, and the earlier contents. What changed after `until` is someone else's work. */
  async changesSince(
    snapshot: Snapshot,
    outerGit: string | undefined,
    until: number,
  ): Promise<{ changes: Pending[]; earlier: Map<string, Source> }> {
    const found = await survey(this.bounds, outerGit);
    const [changes, earlier]: [Pending[], Map<string, Source>] = [[], new Map()];
    const pace = pacer();
    for (const path of [...new Set([...snapshot.keys(), ...found.keys()])].sort()) {
      const [held, place] = [snapshot.get(path), onDisk(this.bounds.workspace, path)];
      // It may have dropped out of the survey only because its folder now counts as a program's.
      const stats =
        found.get(path) ?? (isPlainFolder(this.bounds.workspace, parentOf(path)) ? statsAt(place) : undefined);
      const same =
        held &&
        stats &&
        (held.linked
          ? held.ino === stats.ino && held.mtimeMs === stats.mtimeMs && held.mode === stats.mode
          : held.stamp === stampOf(stats));
      if (same || (stats && stats.ctimeMs > until && !stats.isDirectory())) continue;
      const before = held && (await this.sideOf(path, held, earlier));
      changes.push(...changesBetween(path, before, stats && { stats, version: await versionAt(place, stats, path) }));
      await pace();
    }
    return { changes, earlier };
  }

  /** Drops every copy but those of the snapshots, and the second names, which would keep deleted files on the disk. */
  prune(snapshots: Snapshot[], running: boolean): void {
    const wanted = new Set(
      snapshots.flatMap((snapshot) =>
        [...snapshot.values()].flatMap(({ copy, linked, stamp }) => (running || (stamp && !linked) ? [copy] : [])),
      ),
    );
    for (const copy of this.copies)
      if (!wanted.has(copy) && this.copies.delete(copy)) rmSync(join(this.folder, copy), { force: true });
  }

  private async sideOf(path: string, held: Held, earlier: Map<string, Source>): Promise<Side> {
    if (isFolderMode(held.mode)) return { version: FOLDER, stats: held };
    const place = join(this.folder, held.copy ?? NOT_KEPT);
    const stats = statsAt(place);
    if (!stats || stats.size !== held.size || (held.linked && stats.mtimeMs !== held.mtimeMs))
      return { version: NOT_KEPT, stats: held };
    const version = await versionAt(place, stats, path);
    earlier.set(version, { place, stats, version, path });
    return { version, stats: held };
  }
}
