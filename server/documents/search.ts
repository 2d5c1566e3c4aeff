import { availableParallelism } from 'node:os';
import { extensionOf } from './formats.ts';
import { documentText, joinPassages, type Passage } from './text.ts';

/** A long PDF takes seconds to unpack. After this, a search passes over documents and goes on with plain files. */
const DOCUMENTS_FOR_MS = 20_000;
/** One of the documents' processes is left for others. */
const AT_ONCE = Math.min(2, availableParallelism());

export const TEXT_ENDINGS = ['txt', 'csv', 'tsv', 'md', 'log', 'xml', 'json', 'ppt'];

/** Of a file with zeros in it, as programs and pictures have: whether a search should say that it passed over it. */
export function isNamedAsText(name: string): boolean {
  return TEXT_ENDINGS.includes(extensionOf(name));
}

/** The documents of one search, unpacked side by side while the search goes on. */
export class DocumentSearch {
  private readonly until = Date.now() + DOCUMENTS_FOR_MS;
  /** Oldest first, and reported in that order. */
  private readonly running: { path: string; reading: Promise<Passage[] | undefined> }[] = [];

  /** `missed` hears of each document that was not searched, or not whole. */
  constructor(
    private readonly signal: AbortSignal,
    private readonly found: (path: string, text: string) => Promise<void>,
    private readonly missed: (path: string) => void,
  ) {}

  /** Resolves once there is room for the next. */
  async add(path: string, load: () => Promise<Uint8Array | undefined>): Promise<void> {
    if (Date.now() > this.until) return this.missed(path);
    // One long scan must leave time for the other documents.
    const ocrMs = (this.until - Date.now()) / 2;
    const reading = load().then((bytes) => (bytes ? documentText(bytes, path, this.signal, { ocrMs }) : []));
    if (this.running.push({ path, reading: reading.catch(() => undefined) }) >= AT_ONCE) await this.finish(1);
  }

  async finish(count = Infinity): Promise<void> {
    for (const { path, reading } of this.running.splice(0, count)) {
      const passages = await reading;
      if (!passages || passages.some(({ unread }) => unread)) this.missed(path);
      if (passages) await this.found(path, joinPassages(passages, path));
    }
  }
}
