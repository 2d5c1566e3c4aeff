import { diffArrays } from 'diff';
import type { Edit } from './parts.ts';

const MAX_LISTED = 8;
const AROUND = 30;
/** A figure such as 1,200.50 is one word, and so is each Chinese character. */
const WORDS = /\d+(?:[.,]\d+)*|\p{sc=Han}|[^\p{sc=Han}\P{L}]+|./gsu;
/** Two changes with fewer letters between them read better as one. */
const MIN_KEPT = 4;

/** A paragraph or a cell. */
export interface Passage {
  text: string;
  place: string;
}

export interface Match<Found extends Passage> {
  passage: Found;
  start: number;
  end: number;
}

export interface Splice {
  start: number;
  end: number;
  text: string;
}

/** Nobody can tell these from their plain forms when copying. Each stays one character, so places hold. */
const evened = (text: string): string => text.replace(/\s/g, ' ').replace(/[‘’]/g, "'").replace(/[“”]/g, '"');

/** An official reads headings and lists with marks that are not in the file. */
export const unmarked = (text: string): string => text.replace(/^\s*(#+|-|\d+(\.\d+)*[.)]?) +/, '');

function matchesOf<Found extends Passage>(passages: Found[], old: string): Match<Found>[] {
  const wanted = evened(old);
  return passages.flatMap((passage) => {
    const [text, found] = [evened(passage.text), [] as Match<Found>[]];
    for (
      let start = wanted ? text.indexOf(wanted) : -1;
      start >= 0;
      start = text.indexOf(wanted, start + wanted.length)
    ) {
      found.push({ passage, start, end: start + wanted.length });
    }
    return found;
  });
}

/** The places that an edit means, the last first, and what goes there. Throws unless that is clear. */
export function meant<Found extends Passage>(passages: Found[], edit: Edit): { matches: Match<Found>[]; text: string } {
  const { old = '', nth } = edit;
  const exact = matchesOf(passages, old);
  const isMarked = exact.length === 0;
  const all = isMarked
    ? matchesOf(passages, unmarked(old).trim()).filter(({ start }) => start === 0 || unmarked(old) === old)
    : exact;
  if (all.length === 0) throw new Error(`"${old}" is not in the file. Copy words from within one paragraph or cell.`);
  // No more of a whole paragraph could be given.
  const whole = all.filter(({ passage, start, end }) => end - start === passage.text.trim().length);
  const matches =
    nth === 0 || (!nth && all.length === 1) ? all : nth ? all.slice(nth - 1, nth) : whole.length === 1 ? whole : [];
  const isHeading = isMarked && unmarked(old) !== old;
  if (matches.length > 0)
    return { matches: matches.reverse(), text: isHeading ? unmarked(edit.new ?? '') : (edit.new ?? '') };
  const listed = all.slice(0, MAX_LISTED).map(({ passage: { place, text }, start, end }, at) => {
    return `${at + 1}. ${place}: ${text.slice(Math.max(0, start - AROUND), end + AROUND)}`;
  });
  throw new Error([`"${old}" is in ${all.length} places. Give more of it, or nth (0 for all):`, ...listed].join('\n'));
}

/** Only the words that differ, the last first. The others keep their formatting, and are not marked as changed. */
export function splicesOf(old: string, fresh: string, offset: number): Splice[] {
  const wordsOf = (text: string): string[] => text.match(WORDS) ?? [];
  const comparator = (one: string, other: string): boolean =>
    one === other || (other !== '\n' && evened(one) === evened(other));
  const splices: Splice[] = [];
  let at = offset;
  for (const { value, added, removed } of diffArrays(wordsOf(old), wordsOf(fresh), { comparator })) {
    const text = value.join('');
    if (added || removed) {
      if (at - (splices.at(-1)?.end ?? -Infinity) >= MIN_KEPT) splices.push({ start: at, end: at, text: '' });
      const last = splices.at(-1) as Splice;
      last.text += old.slice(last.end - offset, at - offset) + (added ? text : '');
      last.end = at + (removed ? text.length : 0);
    }
    if (!added) at += text.length;
  }
  return splices.reverse();
}
