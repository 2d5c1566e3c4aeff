import { fact } from '../../shared/facts/index.ts';
import { CourtError } from '../errors.ts';
import { textOf } from './decode.ts';
import { documentKind, extensionOf, isMarkdown } from './formats.ts';

export interface Passage {
  /** Such as `page 3`, `sheet Q1` or `Setup > Linux`. */
  place?: string;
  text: string;
  /** It holds a scan that OCR had no time for. */
  unread?: boolean;
}

/** Each section is held, and in the vault stored, by itself. */
const MAX_HEADINGS = 100_000;

/** Cuts Markdown at its headings. The passages, joined, are the text again. */
export function sectionsOf(markdown: string): Passage[] {
  const starts: { place?: string; at: number }[] = [{ at: 0 }];
  const trail: string[] = [];
  let fence: string | undefined;
  const marks = markdown.matchAll(/(?<![^\n])(?: {0,3}(`{3,}|~{3,})|(#{1,6})[ \t]+(\S.*))/g);
  for (const { 1: mark, 2: hashes, 3: title, index } of marks) {
    if (mark && (!fence || mark.startsWith(fence))) fence = fence ? undefined : mark;
    if (fence || !hashes || !title) continue;
    trail.length = hashes.length - 1;
    trail.push(title.trim().replace(/ #+$/, ''));
    if (starts.push({ place: trail.filter(Boolean).join(' > '), at: index }) > MAX_HEADINGS) break;
  }
  return starts
    .map(({ at, ...place }, index) => ({ ...place, text: markdown.slice(at, starts[index + 1]?.at) }))
    .filter(({ text }) => text !== '');
}

const SAVE_AS = new Map([
  ['ppt', 'PPTX'],
  ['pps', 'PPTX'],
  ['pages', 'DOCX'],
  ['numbers', 'XLSX'],
  ['wps', 'DOCX'],
]);

export function plainPassages(bytes: Uint8Array, path: string, encoding?: string): Passage[] {
  const format = SAVE_AS.get(extensionOf(path));
  if (format) throw new CourtError('bad_input', fact('unreadableFormat', { path, format }));
  const text = textOf(bytes, path, encoding);
  return isMarkdown(path) ? sectionsOf(text) : [{ text }];
}

/** One text, with pages, slides, sheets and attachments marked. Headings mark themselves. */
export function joinPassages(passages: Passage[], name: string): string {
  const marked = (documentKind(name) ?? 'text') !== 'text';
  return passages.map(({ place, text }) => (marked ? `${place ? `[${place}]\n` : ''}${text}\n` : text)).join('');
}
