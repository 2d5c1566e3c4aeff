import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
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

  /** Undefined for content that was not kept, or is damaged. */
  async read(hash: string): Promise<Buffer | undefined> {
    const bytes = await readFile(this.fileOf(hash)).catch((error) => {
      if (!isMissing(error)) throw error;
    });
    return bytes && hashOf(bytes) === hash ? bytes : undefined;
  }
}
