import { createHash } from 'node:crypto';
import { createReadStream, lstatSync, readFileSync, readlinkSync, realpathSync, type Stats } from 'node:fs';
import { FOLDER } from '../../shared/changes.ts';
import type { Change } from '../../shared/events/tools.ts';
import { hashOf, SMALL_FILE_BYTES } from './disk.ts';
import { indexEntries, isGitIndex } from './git-index.ts';
import { type DiskPath, onDisk, parentOf } from './names.ts';
import { isMissing } from './paths.ts';

/** Begins the version of a file that may not be read. */
export const UNREAD = 'unread-';
const REMEMBERED = 10_000;

/** What stands at a path. */
export interface Sight {
  /** The hash of a file's content or a link's target, or `FOLDER`. */
  version: string;
  stats: Stats;
}

export function statsAt(place: DiskPath): Stats | undefined {
  try {
    return lstatSync(place, { throwIfNoEntry: false });
  } catch (error) {
    if (!isMissing(error)) throw error;
    return undefined;
  }
}

/** Differs once a file has been written to or replaced. */
export function stampOf({ dev, ino, size, mtimeMs, ctimeMs }: Stats): string {
  return `${dev} ${ino} ${size} ${mtimeMs} ${ctimeMs}`;
}

/** False while a further change could leave the stamp as it is. Some file systems keep times to two seconds only. */
export function hasSettled({ ctimeMs }: Stats): boolean {
  return Date.now() - ctimeMs > (ctimeMs % 10 === 0 ? 2000 : 20);
}

/** The hashes of large files by stamp, since the door, the approval and the change each look at them. */
const known = new Map<string, string>();

async function hashOfLarge(place: DiskPath, stats: Stats): Promise<string> {
  const stamp = stampOf(stats);
  const remembered = known.get(stamp);
  if (remembered) return remembered;
  const settled = hasSettled(stats);
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(place, { highWaterMark: 2 ** 20 })) hash.update(chunk);
  const version = hash.digest('hex');
  if (known.size >= REMEMBERED) known.clear();
  if (settled) known.set(stamp, version);
  return version;
}

/** `path` is the name that the content has in the workspace. */
export function versionOf(bytes: Buffer, path: string): string {
  return hashOf(isGitIndex(path) ? indexEntries(bytes) : bytes);
}

/** As `versionOf`, for whatever stands at a place. */
export async function versionAt(place: DiskPath, stats: Stats, path: string): Promise<string> {
  if (stats.isDirectory()) return FOLDER;
  if (stats.isSymbolicLink()) return hashOf(readlinkSync(place, 'buffer'));
  const unread = UNREAD + hashOf(`${stats.ino} ${stats.size} ${stats.mtimeMs}`);
  if (!stats.isFile()) return unread;
  try {
    const large = stats.size > SMALL_FILE_BYTES && !isGitIndex(path);
    return large ? await hashOfLarge(place, stats) : versionOf(readFileSync(place), path);
  } catch (error) {
    if (!isMissing(error) && (error as NodeJS.ErrnoException).code !== 'EACCES') throw error;
    return unread;
  }
}

/** True if the folder exists and no link leads to it, so that nothing done in it lands elsewhere. `root` is a real path. */
export function isPlainFolder(root: string, folder: string): boolean {
  const place = onDisk(root, folder);
  if (!statsAt(place)?.isDirectory()) return false;
  const real = realpathSync.native(place, 'buffer');
  // Where letter case is ignored, the real path has the case in which the folder was made.
  return (
    real.equals(Buffer.from(place)) ||
    (process.platform !== 'linux' && `${real}`.toLowerCase() === `${place}`.toLowerCase())
  );
}

/** Undefined where nothing is, and behind a link. In a folder that is closed, it is a version that matches no other. */
export async function look(root: string, path: string): Promise<Sight | undefined> {
  const place = onDisk(root, path);
  let stats: Stats | undefined;
  try {
    stats = statsAt(place);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EACCES') throw error;
    return { version: UNREAD, stats: lstatSync(root) };
  }
  if (!stats || !isPlainFolder(root, parentOf(path))) return undefined;
  return { version: await versionAt(place, stats, path), stats };
}

export type Side = { version: string; stats: Pick<Stats, 'mode' | 'mtimeMs'> } | undefined;

export function changeOf(path: string, before: Side, after: Side): Change {
  return {
    path,
    before: before?.version ?? null,
    after: after?.version ?? null,
    mode: before?.stats.mode,
    mtime: before?.stats.mtimeMs,
    modeAfter: after?.stats.mode,
    mtimeAfter: after?.stats.mtimeMs,
  };
}

/** None, one, or two where a file has taken the place of a folder or the other way round. */
export function changesBetween(path: string, before: Side, after: Side): Change[] {
  if (!before || !after) return before || after ? [changeOf(path, before, after)] : [];
  if ((before.version === FOLDER) !== (after.version === FOLDER))
    return [changeOf(path, before, undefined), changeOf(path, undefined, after)];
  const dated =
    before.version !== FOLDER && !isGitIndex(path) && Math.abs(before.stats.mtimeMs - after.stats.mtimeMs) >= 1;
  const moded = (before.stats.mode ^ after.stats.mode) & ~0o7000;
  return before.version !== after.version || dated || moded ? [changeOf(path, before, after)] : [];
}
