import { isUtf8 } from 'node:buffer';
import { type Dirent, readdirSync } from 'node:fs';
import { join } from 'node:path';

/*
 * A file's name is bytes, and need not be UTF-8: archives from older Windows unpack to GBK names. In such a name, each
 * byte above 127 is written as one character of a private range, so that it survives JSON and URLs.
 */
const OFFSET = 0xf700;
const ESCAPED = /([\uf780-\uf7ff])/;

export function nameOf(bytes: Buffer): string {
  const text = bytes.toString();
  if (process.platform === 'win32' || (isUtf8(bytes) && !ESCAPED.test(text))) return text;
  return String.fromCharCode(...[...bytes].map((byte) => (byte < 0x80 ? byte : OFFSET + byte)));
}

export type DiskPath = string | Buffer;

/** What to hand to the file system for a path under `root`. */
export function onDisk(root: string, path: string): DiskPath {
  const whole = join(root, path);
  if (process.platform === 'win32' || !ESCAPED.test(path)) return whole;
  const pieces = whole.split(ESCAPED);
  return Buffer.concat(
    pieces.map((piece, at) => (at % 2 ? Buffer.of(piece.charCodeAt(0) - OFFSET) : Buffer.from(piece))),
  );
}

export function childOf(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name;
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** Empty for a folder that has gone, or may not be looked into. */
export function entriesOf(root: string, folder: string): Map<string, Dirent<DiskPath>> {
  const place = onDisk(root, folder);
  try {
    // Names as bytes take twice as long, and are seldom needed.
    const plain = readdirSync(place, { withFileTypes: true });
    if (!plain.some(({ name }) => /[\ufffd\uf780-\uf7ff]/.test(name)))
      return new Map(plain.map((entry) => [entry.name, entry]));
    return new Map(
      readdirSync(place, { withFileTypes: true, encoding: 'buffer' }).map((entry) => [nameOf(entry.name), entry]),
    );
  } catch {
    return new Map();
  }
}
