import type { Readable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { messageOf } from '../errors.ts';

const LAST_WORDS_LENGTH = 600;

/** Keeps the end of a program's error output, which usually says why it died. */
export function lastWordsOf(stderr: Readable): () => string {
  let tail = '';
  stderr.setEncoding('utf8').on('data', (text: string) => {
    tail = (tail + text).slice(-LAST_WORDS_LENGTH);
  });
  return () => stripVTControlCharacters(tail).trim();
}

/** Names the cause that Node hides behind `fetch failed` and `spawn ENOENT`. */
export function causeOf(error: unknown): string {
  const { code, path, cause } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT' && path) return `"${path}" was not found; install it, or give its full path`;
  if (!(cause instanceof Error)) return messageOf(error);
  return `${messageOf(error)} (${cause.message || (cause as NodeJS.ErrnoException).code})`;
}
