import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, parse } from 'node:path';
import { fact } from '../../shared/facts/index.ts';
import { CourtError, causeOf } from '../errors.ts';
import { hashOf } from '../workspace/disk.ts';
import { type Bounds, locate, realLocation } from '../workspace/paths.ts';
import { look } from '../workspace/sight.ts';

const FOLDER = 'attachments';
const MAX_NAME_BYTES = 200;

export function plainFileName(given: string): string {
  const plain = (given.split(/[/\\]/).at(-1) ?? '')
    .normalize('NFC')
    .replace(/[\p{C}<>:"|?*]/gu, '_')
    .trim();
  if (/^\.*$/.test(plain) || Buffer.byteLength(plain) > MAX_NAME_BYTES) {
    throw new CourtError('bad_input', fact('badFileName', { n: MAX_NAME_BYTES }));
  }
  return plain;
}

/** Never replaces a file: another of the same name gets a number, and the same file again gets its old path. */
export async function saveAttachment(bounds: Bounds, given: string, bytes: Buffer): Promise<string> {
  const { name, ext } = parse(plainFileName(given));
  const hash = hashOf(bytes);
  for (let copy = 1; ; copy += 1) {
    const file = locate(bounds, `${FOLDER}/${name}${copy > 1 ? `-${copy}` : ''}${ext}`, { follow: false });
    await mkdir(dirname(file.absolute), { recursive: true });
    try {
      await writeFile(file.absolute, bytes, { flag: 'wx', flush: true });
      return file.path;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') {
        // Half a file would pass for the whole.
        await rm(file.absolute, { force: true });
        throw new CourtError('unavailable', fact('notSaved', { path: file.path, cause: causeOf(error) }));
      }
      const there = await look(realLocation(bounds.workspace), file.path);
      if (there?.stats.isFile() && there.version === hash) return file.path;
    }
  }
}
