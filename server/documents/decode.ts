import { isUtf8 } from 'node:buffer';
import { fact } from '../../shared/facts/index.ts';
import { CourtError } from '../errors.ts';

/** Undefined for bytes that are not UTF-8 text. A byte order mark is dropped. */
export function textOrNothing(bytes: Uint8Array): string | undefined {
  return isUtf8(bytes) && !bytes.includes(0) ? new TextDecoder().decode(bytes) : undefined;
}

export function textOf(bytes: Uint8Array, name: string): string {
  const text = textOrNothing(bytes);
  if (text !== undefined) return text;
  throw new CourtError('bad_input', fact('notUtf8', { path: name }));
}
