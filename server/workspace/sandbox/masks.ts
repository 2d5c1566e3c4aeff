import {
  chmodSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  type Stats,
  statSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { relative } from 'node:path';
import { foldersOf } from '../../../shared/changes.ts';
import { nameOf, onDisk } from '../names.ts';
import { MAX_KEY_FILE_BYTES, type Mask, placeholderOf } from '../placeholders.ts';
import { statsAt } from '../sight.ts';

export interface KeyFile extends Mask {
  /** Its real place, with odd names escaped as in the workspace's paths. */
  file: string;
  stats: Stats;
}

/** Undefined for a file that holds no key, or that a command could not read either. */
export function keyFileAt(root: string, path: string): KeyFile | undefined {
  try {
    const stats = statSync(onDisk(root, path), { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size > MAX_KEY_FILE_BYTES) return undefined;
    const place = realpathSync.native(onDisk(root, path), 'buffer');
    const real = readFileSync(place);
    const placeholder = placeholderOf(path, real);
    const names = place.toString('latin1').split('/');
    return (
      placeholder && {
        file: names.map((name) => nameOf(Buffer.from(name, 'latin1'))).join('/'),
        stats,
        real,
        placeholder,
      }
    );
  } catch {
    return undefined;
  }
}

/** Writes the placeholders into `layer`, at the paths, and with the dates and permissions, that they have under `root`. */
export function writeMasks(layer: string, root: string, keys: KeyFile[]): void {
  const folders = new Set(keys.flatMap(({ file }) => foldersOf(relative(root, file))));
  mkdirSync(layer, { recursive: true });
  for (const folder of folders) mkdirSync(onDisk(layer, folder));
  const liken = (path: string): void => {
    const { mode, atimeMs, mtimeMs } = statsAt(onDisk(root, path)) as Stats;
    chmodSync(onDisk(layer, path), mode & 0o7777);
    utimesSync(onDisk(layer, path), atimeMs / 1000, mtimeMs / 1000);
  };
  for (const { file, placeholder } of keys) {
    writeFileSync(onDisk(layer, relative(root, file)), placeholder);
    liken(relative(root, file));
  }
  for (const folder of [...folders].reverse()) liken(folder);
}
