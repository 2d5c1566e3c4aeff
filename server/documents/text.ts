import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { fact } from '../../shared/facts/index.ts';
import { hasPages } from '../../shared/pages.ts';
import { CourtError } from '../errors.ts';
import type { Page } from './canvas.ts';
import { extensionOf, isPackedDocument } from './formats.ts';
import { KEPT_IDLE_MS, offload } from './offload.ts';
import { joinPassages, type Passage, plainPassages } from './passages.ts';

export { joinPassages, type Passage };

/** Within a job's time limit, with room for the page that OCR has begun. */
const OCR_MS = 30_000;

/** Officials read a long document page by page, and search the same ones again. */
const unpacked = new LRUCache<string, Passage[]>({ maxSize: 50_000_000 });
const forgetting = setTimeout(() => unpacked.clear(), KEPT_IDLE_MS).unref();

export interface Reading {
  /** Of a plain text file. */
  encoding?: string;
  /** How long OCR may go on. A scan that it has not reached says so, and its passage is `unread`. */
  ocrMs?: number;
}

/** The text of a document or a plain text file. Throws `bad_input` with the cause. */
export async function documentText(
  bytes: Uint8Array,
  name: string,
  signal?: AbortSignal,
  { encoding, ocrMs = OCR_MS }: Reading = {},
): Promise<Passage[]> {
  if (!isPackedDocument(name)) return plainPassages(bytes, name, encoding);
  const key = `${hash('sha256', bytes)}.${extensionOf(name)}`;
  const timeLimitMs = Math.max(ocrMs, OCR_MS) + OCR_MS;
  const passages = unpacked.get(key) ?? (await offload('unpack', [bytes, name, ocrMs], signal, timeLimitMs));
  const length = passages.reduce((sum, { text }) => sum + text.length, 0);
  if (!passages.some(({ unread }) => unread)) unpacked.set(key, passages, { size: length + 1 });
  forgetting.refresh();
  return passages;
}

/** A page, slide or sheet as a picture. Counts from 1. */
export function documentPage(bytes: Uint8Array, name: string, number: number, signal?: AbortSignal): Promise<Page> {
  if (!hasPages(name)) throw new CourtError('bad_input', fact('notPaged'));
  return offload('pageOf', [bytes, name, number], signal);
}

/** A picture within a document. Counts from 1. */
export function documentPicture(
  bytes: Uint8Array,
  name: string,
  number: number,
  signal?: AbortSignal,
): Promise<Uint8Array> {
  return offload('pictureIn', [bytes, name, number], signal);
}
