import { writeFileSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { inBatches, pacer } from '../paced.ts';
import type { Bounds } from '../paths.ts';
import { CLOCK_GRAIN_MS, type Content, contentOf, hashOf, MAX_FILE_BYTES, SMALL_FILE_BYTES } from './disk.ts';
import { isUnchanged, type Stamp, survey } from './survey.ts';
import { NOT_KEPT, Versions } from './versions.ts';

const MAX_SNAPSHOT_BYTES = 1024 * 2 ** 20;

export interface FileState {
  hash: string;
  mode: number;
  /** Spares reading the file again. Absent where it cannot be trusted. */
  stamp?: Stamp;
}

export interface Snapshot {
  files: Map<string, FileState>;
  /** True for a folder that was looked into. */
  folders: Map<string, boolean>;
}

/** A copy of one workspace's files, brought up to date before each command. Only what changed is read again. */
export class Mirror {
  readonly versions: Versions;
  private readonly bounds: Bounds;
  private latest = new Map<string, FileState>();
  private readonly copied = new Set<string>();

  constructor(bounds: Bounds) {
    this.bounds = bounds;
    this.versions = new Versions(join(bounds.home, 'mirrors', hashOf(bounds.workspace).slice(0, 16)));
  }

  /** Undefined for a workspace with too much in it. */
  async snapshot(): Promise<Snapshot | undefined> {
    const trustedBefore = Date.now() - CLOCK_GRAIN_MS;
    const found = await survey(this.bounds);
    if (!found) return undefined;
    // A folder that had to be made holds no copies, whatever was put there before.
    if (await mkdir(this.versions.folder, { recursive: true, mode: 0o700 })) {
      this.copied.clear();
      this.latest.clear();
    }
    const files = new Map<string, FileState>();
    const pace = pacer();
    let room = MAX_SNAPSHOT_BYTES;
    for (const file of found.files.sort((a, b) => a.stamp.size - b.stamp.size)) {
      const { path, mode, stamp } = file;
      room -= stamp.size;
      const known = this.latest.get(path);
      if (known && isUnchanged(known.stamp, stamp)) {
        files.set(path, known);
        continue;
      }
      const fits = room >= 0 && stamp.size <= MAX_FILE_BYTES;
      const content = fits ? await contentOf(file).catch(() => undefined) : undefined;
      if (content) await this.copy(content);
      const trusted = !content || stamp.ctimeMs < trustedBefore;
      files.set(path, { hash: content?.hash ?? NOT_KEPT, mode, stamp: trusted ? stamp : undefined });
      await pace();
    }
    this.latest = new Map(files);
    return { files, folders: found.folders };
  }

  /** Drops every copy that is not of one of these files. */
  async prune(files: Map<string, FileState>): Promise<void> {
    for (const [path, { hash }] of this.latest) if (files.get(path)?.hash !== hash) this.latest.delete(path);
    const unwanted = new Set(this.copied);
    for (const { hash } of files.values()) unwanted.delete(hash);
    for (const hash of unwanted) this.copied.delete(hash);
    await inBatches([...unwanted], (hash) => rm(this.versions.fileOf(hash), { force: true }));
  }

  /** Not flushed, which would take minutes for a large project. A damaged copy fails its hash and is never restored. */
  private async copy({ bytes, hash }: Content): Promise<void> {
    if (this.copied.has(hash)) return;
    const file = this.versions.fileOf(hash);
    try {
      if (bytes.length > SMALL_FILE_BYTES) await writeFile(file, bytes, { mode: 0o600 });
      else writeFileSync(file, bytes, { mode: 0o600 });
    } catch (error) {
      await rm(file, { force: true });
      throw error;
    }
    this.copied.add(hash);
  }
}
