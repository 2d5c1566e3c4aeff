import { isUtf8 } from 'node:buffer';
import { fact } from '../../shared/facts/index.ts';
import { CourtError } from '../errors.ts';

/** Undefined for bytes that are not UTF-8 text. A byte order mark is dropped. */
export function textOrNothing(bytes: Uint8Array): string | undefined {
  return isUtf8(bytes) && !bytes.includes(0) ? new TextDecoder().decode(bytes) : undefined;
}

/** `encoding` is one of `TextDecoder`'s labels. Callers that can be given another pass one, so the refusal suggests it. */
export function textOf(bytes: Uint8Array, path: string, encoding?: string): string {
  if (!encoding) {
    const text = textOrNothing(bytes);
    if (text === undefined) throw new CourtError('bad_input', fact('notUtf8', { path }));
    return text;
  }
  try {
    // Without `stream`, Node 20 and 22 read Windows-1252 as Latin-1, which loses the euro sign.
    const decoder = new TextDecoder(encoding, { fatal: true });
    const text = decoder.decode(bytes, { stream: true }) + decoder.decode();
    if (text.includes('\0')) throw new TypeError('not text');
    return text;
  } catch (error) {
    const code = error instanceof RangeError ? 'noSuchEncoding' : 'notInEncoding';
    throw new CourtError('bad_input', fact(code, { path, encoding }));
  }
}
