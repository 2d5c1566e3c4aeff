import { existsSync } from 'node:fs';
import { link, mkdir, open, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isMissing, memorialFolder } from '../paths.ts';
import { hashOf, replaceFile } from './disk.ts';

/** Stands in place of the hash of content that was too large to keep. */
export const NOT_KEPT = 'not-kept';

/** A folder of file contents, each named by its hash. */
export class Versions {
  readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  static of(home: string, edictId: string): Versions {
    return new Versions(join(memorialFolder(home, edictId), 'versions'));
  }

  fileOf(hash: string): string {
    return join(this.folder, hash);
  }

  async keep({ bytes, hash }: { bytes: Buffer; hash: string }): Promise<void> {
    if (!existsSync(this.fileOf(hash))) await replaceFile(this.fileOf(hash), bytes, { mode: 0o600 });
  }

  /** Keeps what another folder holds, and says whether that had it. A second name for the file needs no room on the disk. */
  async adopt(source: Versions, hash: string): Promise<boolean> {
    if (existsSync(this.fileOf(hash))) return true;
    const bytes = await source.read(hash);
    if (!bytes) return false;
    await mkdir(this.folder, { recursive: true });
    const file = await open(source.fileOf(hash), 'r+');
    await file.datasync().finally(() => file.close());
    // Some file systems, such as exFAT, have no hard links.
    await link(source.fileOf(hash), this.fileOf(hash)).catch(() => this.keep({ bytes, hash }));
    return true;
  }

  /** Undefined for content that was not kept, or is damaged. */
  async read(hash: string): Promise<Buffer | undefined> {
    const bytes = await readFile(this.fileOf(hash)).catch((error) => {
      if (!isMissing(error)) throw error;
    });
    return bytes && hashOf(bytes) === hash ? bytes : undefined;
  }
}
