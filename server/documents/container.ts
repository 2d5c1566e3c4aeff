import { fact } from '../../shared/facts/index.ts';
import { ToldError } from '../errors.ts';
import { Archive } from './archive.ts';
import { Unreadable } from './unreadable.ts';

const COMPOUND_FILE = 'd0cf11e0';
/** In the header of a DOC file: [MS-DOC] 2.5.2. */
const WORD_ENCRYPTED = { at: 11, bit: 1 };

/**
 * Goes by the bytes, since a `.doc` or `.xls` is often the newer format under the older name. Office's older files, and
 * all its locked ones, are compound files. Undefined for bytes that are neither.
 */
export async function openContainer(bytes: Uint8Array): Promise<Archive | 'compound' | undefined> {
  if (bytes.length === 0) throw new ToldError(fact('fileEmpty'));
  const start = Buffer.from(bytes.subarray(0, 4)).toString('hex');
  if (start.startsWith('504b')) return Archive.open(bytes);
  if (start !== COMPOUND_FILE) return undefined;
  const { CFB } = await import('@e965/xlsx');
  const file = CFB.read(Buffer.from(bytes), { type: 'buffer' });
  const flags = CFB.find(file, '/WordDocument')?.content[WORD_ENCRYPTED.at] ?? 0;
  if (CFB.find(file, '/EncryptedPackage') || flags & WORD_ENCRYPTED.bit) throw new Unreadable('locked');
  return 'compound';
}
