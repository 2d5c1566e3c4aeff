import { createHash, randomUUID } from 'node:crypto';
import { constants, createReadStream, lstatSync, readFileSync, type Stats } from 'node:fs';
import { chmod, chown, lstat, mkdir, readFile, readlink, rename, rm, symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { CourtError } from '../../errors.ts';
import { isMissing, type Located } from '../paths.ts';

/** The largest file that tools read or change, and that is kept for undo. */
export const MAX_FILE_BYTES = 50 * 1024 * 1024;
/** File systems keep times this coarsely, so a file this fresh could change again and keep its time. */
export const CLOCK_GRAIN_MS = 2000;
/** Up to this size, reading or writing at once costs less than the trips through the thread pool. */
export const SMALL_FILE_BYTES = 64 * 1024;

/** A file's bytes, or a link's target. */
export interface Content {
  bytes: Buffer;
  mode: number;
  hash: string;
}

export function isLinkMode(mode: number | undefined): boolean {
  return mode !== undefined && (mode & constants.S_IFMT) === constants.S_IFLNK;
}

export function hashOf(bytes: Uint8Array | string): string {
  return createHash('sha256').update(bytes).digest('hex');
}

export async function statOf(absolute: string): Promise<Stats | undefined> {
  return lstat(absolute).catch((error) => {
    if (!isMissing(error)) throw error;
    return undefined;
  });
}

/** Undefined where nothing is. Throws for a folder, a device, a pipe or a file that is too large. */
export async function bytesAt({ path, absolute }: Located): Promise<Omit<Content, 'hash'> | undefined> {
  const stats = lstatSync(absolute, { throwIfNoEntry: false });
  if (!stats) return undefined;
  if (stats.isDirectory()) throw new CourtError('bad_input', `${path || '.'} is a folder, not a file.`);
  if (!stats.isFile() && !stats.isSymbolicLink()) throw new CourtError('bad_input', `${path} is not a regular file.`);
  if (stats.size > MAX_FILE_BYTES) {
    throw new CourtError('too_large', `${path} is larger than ${MAX_FILE_BYTES / 2 ** 20} MB. Use a command on it.`);
  }
  const bytes = stats.isSymbolicLink()
    ? await readlink(absolute, 'buffer')
    : stats.size > SMALL_FILE_BYTES
      ? await readFile(absolute)
      : readFileSync(absolute);
  return { bytes, mode: stats.mode };
}

/** As `bytesAt`, with their hash. */
export async function contentOf(file: Located): Promise<Content | undefined> {
  const found = await bytesAt(file);
  return found && { bytes: found.bytes, mode: found.mode, hash: hashOf(found.bytes) };
}

/** The hash of a file of any size; null where nothing is. */
export async function versionOf(file: Located): Promise<string | null> {
  const stats = await statOf(file.absolute);
  if (!stats?.isFile()) return (await contentOf(file))?.hash ?? null;
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(file.absolute)) hash.update(chunk);
  return hash.digest('hex');
}

/** Names the file that is written beside `absolute` and then renamed over it. */
export function draftOf(absolute: string, id: string): string {
  return join(dirname(absolute), `.vermilion-${hashOf(id).slice(0, 16)}.tmp`);
}

interface Replacing {
  mode?: number;
  draft?: string;
  /** Runs at the last moment, and throws to leave the file alone. */
  check?(): Promise<void>;
}

/** Whoever reads the file, also after a crash, finds all of the old content or all of the new. */
export async function replaceFile(absolute: string, bytes: Buffer, options: Replacing = {}): Promise<void> {
  const { mode, draft = draftOf(absolute, randomUUID()), check } = options;
  await mkdir(dirname(absolute), { recursive: true });
  try {
    await rm(draft, { force: true });
    if (isLinkMode(mode)) await symlink(bytes, draft);
    else {
      await writeFile(draft, bytes, { flag: 'wx', flush: true, mode: mode === undefined ? undefined : mode & 0o777 });
      const old = await statOf(absolute);
      // Only root can, and needs to, keep another user's file theirs.
      if (old && process.getuid?.() === 0) await chown(draft, old.uid, old.gid).catch(() => {});
      if (mode !== undefined) await chmod(draft, mode & 0o777);
    }
    await check?.();
    await rename(draft, absolute);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}
