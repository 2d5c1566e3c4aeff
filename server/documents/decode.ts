import { isUtf8 } from 'node:buffer';
import { fact } from '../../shared/facts/index.ts';
import { CourtError } from '../errors.ts';

/** Undefined for bytes that are not UTF-8 text. A byte order mark is dropped. */
export function textOrNothing(bytes: Uint8Array): string | undefined {
  return isUtf8(bytes) && !bytes.includes(0) ? new TextDecoder().decode(bytes) : undefined;
}

export function decoded(bytes: Uint8Array, encoding: string): string {
  // Without `stream`, Node 20 reads Windows-1252 as Latin-1, which loses the euro sign.
  const decoder = new TextDecoder(encoding, { fatal: true });
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

/**
 * `encoding` is one of `TextDecoder`'s labels, for bytes that are not UTF-8. Forced on UTF-8, it would turn keys into
 * letters that nothing hides. Callers that can be given one always pass one, so that the refusal suggests it.
 */
export function textOf(bytes: Uint8Array, path: string, encoding?: string): string {
  const plain = textOrNothing(bytes);
  if (plain !== undefined) return plain;
  if (!encoding) throw new CourtError('bad_input', fact('notUtf8', { path }));
  try {
    const text = decoded(bytes, encoding);
    if (text.includes('\0')) throw new TypeError('not text');
    return text;
  } catch (error) {
    const code = error instanceof RangeError ? 'noSuchEncoding' : 'notInEncoding';
    throw new CourtError('bad_input', fact(code, { path, encoding }));
  }
}
