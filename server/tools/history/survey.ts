import { lstatSync } from 'node:fs';
import { pacer } from '../paced.ts';
import { type Bounds, type Located, locate } from '../paths.ts';
import { type Entry, walk } from '../walk.ts';

export const MAX_SNAPSHOT_ENTRIES = 50_000;

/** Changes whenever the file does. */
export interface Stamp {
  size: number;
  ino: number;
  mtimeMs: number;
  ctimeMs: number;
}

export interface Sighting extends Located {
  mode: number;
  stamp: Stamp;
}

export interface Survey {
  /** Links included. */
  files: Sighting[];
  /** True for a folder that was looked into. */
  folders: Map<string, boolean>;
  /** Files that went since their folder was listed, or may not be looked at. */
  unseen: Set<string>;
}

export function isUnchanged(old: Stamp | undefined, now: Stamp): boolean {
  return old?.ctimeMs === now.ctimeMs && old.mtimeMs === now.mtimeMs && old.size === now.size && old.ino === now.ino;
}

/** Undefined for a workspace with too much in it. */
export async function listWorkspace(bounds: Bounds): Promise<Entry[] | undefined> {
  const entries: Entry[] = [];
  const pace = pacer();
  for (const entry of walk(bounds, locate(bounds, '.'))) {
    if (entries.push(entry) > MAX_SNAPSHOT_ENTRIES) return undefined;
    await pace();
  }
  return entries;
}

/** What a workspace holds, without reading any file. Undefined for one with too much in it. */
export async function survey(bounds: Bounds): Promise<Survey | undefined> {
  const entries = await listWorkspace(bounds);
  if (!entries) return undefined;
  const found: Survey = { files: [], folders: new Map(), unseen: new Set() };
  const pace = pacer();
  for (const { path, absolute, kind } of entries) {
    if (kind === 'folder' || kind === 'closed') {
      found.folders.set(path, kind === 'folder');
      continue;
    }
    try {
      const { mode, size, ino, mtimeMs, ctimeMs } = lstatSync(absolute);
      found.files.push({ path, absolute, mode, stamp: { size, ino, mtimeMs, ctimeMs } });
    } catch {
      found.unseen.add(path);
    }
    await pace();
  }
  return found;
}
