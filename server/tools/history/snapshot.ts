import { existsSync, lstatSync, statSync, writeFileSync } from 'node:fs';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { paced } from '../paced.ts';
import { type Bounds, locate } from '../paths.ts';
import { type Entry, walk } from '../walk.ts';
import { CLOCK_GRAIN_MS, type Content, contentOf, hashOf, MAX_FILE_BYTES, SMALL_FILE_BYTES } from './disk.ts';
import { NOT_KEPT, Versions } from './versions.ts';

export const MAX_SNAPSHOT_ENTRIES = 50_000;
const MAX_SNAPSHOT_BYTES = 1024 * 2 ** 20;

export interface FileState {
  hash: string;
  mode: number;
  /** Changes whenever the file does, and so spares reading it. Empty where it cannot be trusted. */
  stamp: string;
}

export interface Snapshot {
  files: Map<string, FileState>;
  /** True for a folder that was looked into. */
  folders: Map<string, boolean>;
}

export interface Sighting extends Entry {
  size: number;
  mode: number;
  stamp: string;
  changedAt: number;
}

/** Undefined for a workspace with too much in it. */
export async function listWorkspace(bounds: Bounds): Promise<Entry[] | undefined> {
  const entries: Entry[] = [];
  for await (const entry of walk(bounds, locate(bounds, '.'))) {
    if (entries.push(entry) > MAX_SNAPSHOT_ENTRIES) return undefined;
  }
  return entries;
}

export async function sightFiles(entries: Entry[]): Promise<Sighting[]> {
  const sightings: Sighting[] = [];
  for await (const file of paced(entries.filter(({ kind }) => kind === 'file' || kind === 'link'))) {
    try {
      const { size, mode, ino, mtimeMs, ctimeMs } = lstatSync(file.absolute);
      sightings.push({ ...file, size, mode, stamp: `${size} ${ino} ${mtimeMs} ${ctimeMs}`, changedAt: ctimeMs });
    } catch {
      // It went since the folder was listed, or may not be looked at.
    }
  }
  return sightings;
}

/** A copy of one workspace's files, brought up to date before each command. Only what changed is read again. */
export class Mirror {
  readonly versions: Versions;
  private readonly bounds: Bounds;
  private latest = new Map<string, FileState>();

  constructor(bounds: Bounds) {
    this.bounds = bounds;
    this.versions = new Versions(join(bounds.home, 'mirrors', hashOf(bounds.workspace).slice(0, 16)));
  }

  async snapshot(): Promise<Snapshot | undefined> {
    const entries = await listWorkspace(this.bounds);
    if (!entries) return undefined;
    await mkdir(this.versions.folder, { recursive: true, mode: 0o700 });
    const trustedBefore = Date.now() - CLOCK_GRAIN_MS;
    const files = new Map<string, FileState>();
    let room = MAX_SNAPSHOT_BYTES;
    for await (const file of paced((await sightFiles(entries)).sort((a, b) => a.size - b.size))) {
      room -= file.size;
      const known = this.latest.get(file.path);
      if (known?.stamp === file.stamp) {
        files.set(file.path, known);
        continue;
      }
      const fits = room >= 0 && file.size <= MAX_FILE_BYTES;
      const content = fits ? await contentOf(file).catch(() => undefined) : undefined;
      if (content) await this.copy(content);
      const stamp = !content || file.changedAt < trustedBefore ? file.stamp : '';
      files.set(file.path, { hash: content?.hash ?? NOT_KEPT, mode: file.mode, stamp });
    }
    this.latest = new Map(files);
    const folders = entries.filter(({ kind }) => kind === 'folder' || kind === 'closed');
    return { files, folders: new Map(folders.map(({ path, kind }) => [path, kind === 'folder'])) };
  }

  /** Drops every copy that is not of one of these files. */
  async prune(files: Map<string, FileState>): Promise<void> {
    for (const [path, { hash }] of this.latest) if (files.get(path)?.hash !== hash) this.latest.delete(path);
    const wanted = new Set([...files.values()].map(({ hash }) => hash));
    for (const name of existsSync(this.versions.folder) ? await readdir(this.versions.folder) : []) {
      if (!wanted.has(name)) await rm(this.versions.fileOf(name), { force: true });
    }
  }

  /** Not flushed, which would take minutes for a large project. A damaged copy fails its hash and is never restored. */
  private async copy({ bytes, hash }: Content): Promise<void> {
    const file = this.versions.fileOf(hash);
    if (statSync(file, { throwIfNoEntry: false })?.size === bytes.length) return;
    if (bytes.length > SMALL_FILE_BYTES) await writeFile(file, bytes);
    else writeFileSync(file, bytes);
  }
}
