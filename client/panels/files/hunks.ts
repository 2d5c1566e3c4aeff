import { diffWordsWithSpace } from 'diff';
import type { Piece } from '../../ui/highlight.ts';

/** Lines that differ in more words than this are simply different, and no word of them is marked. */
const MAX_WORD_EDITS = 40;

export interface Line {
  number: number;
  text: string;
  /** The file ends here, without a line break. */
  unbroken?: boolean;
}

/** Lines that stand side by side: the same on both, or some that went and some that came. */
export interface Block {
  changed: boolean;
  before: Line[];
  after: Line[];
}

export interface Hunk {
  /** How many unchanged lines lie between it and the one above. */
  skipped: number;
  blocks: Block[];
}

/** Takes the lines of a unified diff. It may be cut short, or redacted, so the counts in its headers are not relied on. */
export function hunksOf(lines: string[]): Hunk[] {
  const hunks: Hunk[] = [];
  const next = { before: 1, after: 1 };
  let latest: Line[] = [];
  for (const line of lines) {
    const [, before, after] = /^@@ -(\d+)\S* \+(\d+)/.exec(line) ?? [];
    if (before) {
      hunks.push({ skipped: Math.max(0, Number(before) - next.before), blocks: [] });
      Object.assign(next, { before: Number(before), after: Number(after) });
      continue;
    }
    const blocks = hunks.at(-1)?.blocks;
    if (!blocks || !line) continue;
    if (line.startsWith('\\')) {
      for (const each of latest) each.unbroken = true;
      continue;
    }
    const sides = (['before', 'after'] as const).filter((side) => line[0] !== (side === 'before' ? '+' : '-'));
    const changed = sides.length === 1;
    if (blocks.at(-1)?.changed !== changed) blocks.push({ changed, before: [], after: [] });
    latest = sides.map((side) => {
      const added = { number: next[side]++, text: line.slice(1) };
      blocks.at(-1)?.[side].push(added);
      return added;
    });
  }
  return hunks;
}

type Span = [start: number, end: number];

/** Where each of two lines has words that the other lacks. Nowhere, if less than half of either is shared. */
export function changedWords(before: string, after: string): Record<'before' | 'after', Span[]> {
  const spans = { before: [] as Span[], after: [] as Span[] };
  const at = { before: 0, after: 0 };
  let shared = 0;
  for (const { value, added, removed } of diffWordsWithSpace(before, after, { maxEditLength: MAX_WORD_EDITS }) ?? []) {
    if (removed) spans.before.push([at.before, at.before + value.length]);
    else if (added) spans.after.push([at.after, at.after + value.length]);
    else shared += value.length;
    if (!added) at.before += value.length;
    if (!removed) at.after += value.length;
  }
  return shared * 2 < Math.max(before.length, after.length) ? { before: [], after: [] } : spans;
}

/** Cuts a line's pieces where the spans begin and end. */
export function markedPieces(pieces: Piece[], spans: Span[]): (Piece & { marked: boolean })[] {
  let end = 0;
  return pieces.flatMap(({ text, className }) => {
    const start = end;
    end += text.length;
    const cuts = [start, ...spans.flat().filter((cut) => start < cut && cut < end)];
    return cuts.map((from, index) => ({
      text: text.slice(from - start, (cuts[index + 1] ?? end) - start),
      className,
      marked: spans.some(([first, last]) => first <= from && from < last),
    }));
  });
}
