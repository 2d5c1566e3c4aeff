import type { Memory } from '../../shared/events/vault.ts';
import type { Passage } from '../documents/passages.ts';

export type Piece = Pick<Memory, 'text' | 'place' | 'numbered'>;

/** In bytes, which track tokens in English and Chinese alike: about 200, so that a passage is about one thing. */
const PASSAGE_BYTES = 800;

/** From the coarsest boundary to the finest. Each keeps its separator, so that pieces join back into the text. */
const BOUNDARIES = [
  /(?<=\n\n)(?=[^\n])/,
  /(?<=[.!?]\s|[。！？；])(?![”」』）])/,
  /(?<=\n)/,
  /(?<=[\s，、])/,
  /(?=.)/su,
];

function pieces(text: string, depth: number): string[] {
  const boundary = BOUNDARIES[depth];
  if (!boundary || Buffer.byteLength(text) <= PASSAGE_BYTES) return [text];
  const passages: string[] = [];
  let bytes = Number.POSITIVE_INFINITY;
  for (const piece of text.split(boundary).flatMap((part) => pieces(part, depth + 1))) {
    const size = Buffer.byteLength(piece);
    if (bytes + size > PASSAGE_BYTES) {
      passages.push(piece);
      bytes = size;
    } else {
      passages[passages.length - 1] += piece;
      bytes += size;
    }
  }
  return passages;
}

/** Cuts one section of a document. A section without a place of its own is cited by line. */
function splitSection({ text, place }: Passage, paged: boolean): Piece[] {
  const numbered = paged || place === undefined || undefined;
  let line = 1;
  const breaksIn = (part: string): number => part.split('\n').length - 1;
  return pieces(text.replace(/\r\n?/g, '\n'), 0).flatMap((piece) => {
    const passage = piece.trim();
    const first = line + breaksIn(piece.slice(0, piece.indexOf(passage)));
    line += breaksIn(piece);
    return passage ? [{ text: passage, place: place ?? `line ${first}`, numbered }] : [];
  });
}

/** A heading with nothing under it but further headings is left out: it is part of their place. */
export function splitDocument(sections: Passage[], paged = false): Piece[] {
  return sections
    .filter(({ text, place }, i) => text.trim().includes('\n') || !sections[i + 1]?.place?.startsWith(`${place} > `))
    .flatMap((section) => splitSection(section, paged));
}
