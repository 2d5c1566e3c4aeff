/** The start of a request that is kept with its plan or lesson. No more of a new one is compared, or none would be like it. */
export const REQUEST_LENGTH = 600;
/** Words that any two requests share. */
const FILLER = new Set(
  'the and for with from that this into our your then please can you its are was has have all any out also them they'.split(
    ' ',
  ),
);
/** Enough of a word to make "report", "reports" and "reporting" one. */
const STEM_LENGTH = 5;

function termsOf(text: string): Set<string> {
  const plain = text.slice(0, REQUEST_LENGTH).normalize('NFKC').toLowerCase();
  // Figures are left out: next quarter's request is the same work as this quarter's.
  const words = (plain.match(/[^\P{L}\p{Script=Han}]{3,}/gu) ?? []).filter((word) => !FILLER.has(word));
  const pairs = [...plain.matchAll(/(?=(\p{Script=Han}{2}))/gu)].map((match) => match[1] as string);
  return new Set([...words.map((word) => word.replace(/s$/, '').slice(0, STEM_LENGTH)), ...pairs]);
}

/** The share of their words that two requests have in common, from 0 to 1 (the Sørensen–Dice coefficient). */
export function likeness(a: string, b: string): number {
  const [ours, theirs] = [termsOf(a), termsOf(b)];
  const shared = [...ours].filter((term) => theirs.has(term)).length;
  return shared === 0 ? 0 : (2 * shared) / (ours.size + theirs.size);
}
