import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, parse } from 'node:path';
import { foldersOf } from '../../shared/changes.ts';
import { fact } from '../../shared/facts/index.ts';
import { CourtError, causeOf } from '../errors.ts';
import { hashOf } from '../workspace/disk.ts';
import { knownWrite } from '../workspace/history/known-writes.ts';
import { type Bounds, type Located, locate, realLocation } from '../workspace/paths.ts';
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

/** False if the name is taken. */
async function create({ path, absolute }: Located, bytes: Buffer): Promise<boolean> {
  await mkdir(dirname(absolute), { recursive: true });
  try {
    await writeFile(absolute, bytes, { flag: 'wx', flush: true });
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    // Half a file would pass for the whole.
    await rm(absolute, { force: true });
    throw new CourtError('unavailable', fact('notSaved', { path, cause: causeOf(error) }));
  }
}

/** Never replaces a file: another of the same name gets a number, and the same file again gets its old path. */
export async function saveAttachment(bounds: Bounds, given: string, bytes: Buffer): Promise<string> {
  const { name, ext } = parse(plainFileName(given));
  const [root, hash] = [realLocation(bounds.workspace), hashOf(bytes)];
  for (let copy = 1; ; copy += 1) {
    const file = locate(bounds, `${FOLDER}/${name}${copy > 1 ? `-${copy}` : ''}${ext}`, { follow: false });
    if (await knownWrite(root, [...foldersOf(file.path), file.path], () => create(file, bytes))) return file.path;
    const there = await look(root, file.path);
    if (there?.stats.isFile() && there.version === hash) return file.path;
  }
}
