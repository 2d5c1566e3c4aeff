import { randomBytes, randomUUID } from 'node:crypto';
import {
  chmodSync,
  constants,
  existsSync,
  linkSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  type Stats,
  writeFileSync,
} from 'node:fs';
import { copyFile, readFile, rename, rm, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { flush, isLinkMode, MAX_FILE_BYTES, replaceFile, SMALL_FILE_BYTES } from '../disk.ts';
import type { DiskPath } from '../names.ts';
import { memorialFolder } from '../paths.ts';
import { MAX_KEY_FILE_BYTES, mayHoldKeys, placeholderOf } from '../placeholders.ts';
import { statsAt } from '../sight.ts';
import { decrypt, encrypt } from './cipher.ts';

export const KEY_BYTES = 32;

/** A file whose content is to be kept, with the name that it has in the workspace. */
export interface Source {
  place: DiskPath;
  stats: Stats;
  version: string;
  path: string;
}

export function keyIn(home: string): Buffer {
  const file = join(home, 'versions.key');
  if (!existsSync(file)) {
    writeFileSync(`${file}.part`, randomBytes(KEY_BYTES), { mode: 0o600, flush: true });
    renameSync(`${file}.part`, file);
  }
  return readFileSync(file);
}

/** A folder of file contents, each named by its hash. Files of keys are encrypted, with a key that no backup holds. */
export class Store {
  constructor(
    readonly folder: string,
    private readonly key: () => Buffer,
  ) {}

  /** What undo and redo need for one edict. */
  static of(home: string, edictId: string): Store {
    return new Store(join(memorialFolder(home, edictId), 'versions'), () => keyIn(home));
  }

  /** A second name means that a crash fell between linking a file here and replacing it: it may have changed since. */
  has(version: string): boolean {
    return statsAt(this.fileOf(version))?.nlink === 1 || this.unseal(version) !== undefined;
  }

  /** Undefined for content that is not here, or too large to hold in memory. */
  async read(version: string, limit = MAX_FILE_BYTES): Promise<Buffer | undefined> {
    const stats = statsAt(this.fileOf(version));
    if (!stats) return this.unseal(version);
    if (stats.size > limit) return undefined;
    return stats.size > SMALL_FILE_BYTES ? readFile(this.fileOf(version)) : readFileSync(this.fileOf(version));
  }

  async write(version: string, bytes: Buffer, path = ''): Promise<void> {
    if (placeholderOf(path, bytes)) return this.seal(version, bytes);
    if (!this.has(version)) await replaceFile(this.fileOf(version), bytes);
  }

  /** Moving a file here needs neither time nor room. False where it must be copied instead. */
  canTake({ stats, path }: Source): boolean {
    if (!stats.isFile() || stats.nlink > 1 || (mayHoldKeys(path) && stats.size <= MAX_KEY_FILE_BYTES)) return false;
    return stats.dev === this.device();
  }

  take({ place, version }: Source): void {
    renameSync(place, this.fileOf(version));
    this.makePrivate(version);
  }

  /** Keeps a file that `replace` is about to put another in place of. */
  takeWhile({ place, version }: Source, replace: () => void): void {
    rmSync(this.fileOf(version), { force: true });
    linkSync(place, this.fileOf(version));
    replace();
    this.makePrivate(version);
  }

  async copy({ place, stats, version, path }: Source): Promise<void> {
    if (stats.isSymbolicLink()) return this.write(version, readlinkSync(place, 'buffer'));
    if (!stats.isFile()) throw new Error('It is not a regular file.');
    if (stats.size <= MAX_KEY_FILE_BYTES) return this.write(version, readFileSync(place), path);
    if (this.has(version)) return;
    this.device();
    const part = this.fileOf(`${randomUUID()}.part`);
    try {
      await copyFile(place, part, constants.COPYFILE_FICLONE);
      chmodSync(part, 0o600);
      await flush(part);
      await rename(part, this.fileOf(version));
    } finally {
      await rm(part, { force: true });
    }
  }

  /** Copies from another store, sealed if it is sealed there. */
  async adopt(other: Store | undefined, version: string): Promise<void> {
    const place = other?.fileOf(version) ?? '';
    const [sealed, stats] = [other?.unseal(version), other && statsAt(place)];
    if (sealed) await this.seal(version, sealed);
    else if (stats) await this.copy({ place, stats, version, path: '' });
  }

  /** Makes a new file, or a link if `mode` says so, of the content. */
  async copyOut(version: string, place: DiskPath, mode: number | undefined): Promise<void> {
    if (isLinkMode(mode)) return symlink((await this.read(version)) as Buffer, place);
    const sealed = this.unseal(version);
    if (sealed) await writeFile(place, sealed, { flag: 'wx', mode: 0o600 });
    else await copyFile(this.fileOf(version), place, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
  }

  async seal(version: string, bytes: Buffer): Promise<void> {
    await replaceFile(this.fileOf(`${version}.sealed`), encrypt(bytes, this.key()));
    await rm(this.fileOf(version), { force: true });
  }

  fileOf(version: string): string {
    return join(this.folder, version);
  }

  device(): number {
    if (!statsAt(this.folder)) mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    return (statsAt(this.folder) as Stats).dev;
  }

  private makePrivate(version: string): void {
    try {
      chmodSync(this.fileOf(version), 0o600);
    } catch {
      // It is another user's file, and the data folder is private anyway.
    }
  }

  private unseal(version: string): Buffer | undefined {
    const file = this.fileOf(`${version}.sealed`);
    if (!existsSync(file)) return undefined;
    try {
      return decrypt(readFileSync(file), this.key());
    } catch {
      // It came with a backup from another machine.
      return undefined;
    }
  }
}
