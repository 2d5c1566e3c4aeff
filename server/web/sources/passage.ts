const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}';
/** A link's address, as a page's text holds it; a number with its sign and separators; a word; a sign of a unit. */
const PIECE = new RegExp(
  `(\\[(?:https?|mailto):[^\\s\\]]*\\]|\\]\\(https?:[^\\s)]*\\))|(?:(?<![\\p{L}\\p{N}-])[-−])?\\p{N}+(?:[.,]\\p{N}+)*|[${UNSPACED}\\p{Sc}%]|(?:(?![${UNSPACED}])[\\p{L}\\p{M}])+`,
  'gu',
);
const OMISSION = /…|\.{3}/;

export interface Passage {
  start: number;
  end: number;
}

function wordsOf(text: string): (Passage & { word: string })[] {
  return [...text.matchAll(PIECE)].flatMap(({ 0: piece, 1: link, index }) =>
    link
      ? []
      : { word: piece.normalize('NFKC').toLowerCase().replace('−', '-'), start: index, end: index + piece.length },
  );
}

/** Finds quotations in `text`: the same words and numbers in the same order, whatever the case, spacing and punctuation. */
export function passageFinder(text: string): (quote: string) => Passage | undefined {
  const words = wordsOf(text);
  return (quote) => {
    const runs = quote.split(OMISSION).map(wordsOf);
    let first: number | undefined;
    let next = 0;
    for (const run of runs.filter(({ length }) => length > 0)) {
      const at = words.findIndex((_, i) => i >= next && run.every(({ word }, j) => words[i + j]?.word === word));
      if (at < 0) return undefined;
      first ??= at;
      next = at + run.length;
    }
    const [head, tail] = [words[first ?? -1], words[next - 1]];
    return head && tail && { start: head.start, end: tail.end };
  };
}
