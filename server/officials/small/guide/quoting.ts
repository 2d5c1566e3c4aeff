/** A line that has this share of a sentence's words retells that sentence. */
const RETOLD = 0.6;
/** A sentence of fewer words could be found in any line. */
const LEAST_WORDS = 4;
const MARKED = /^(\s*(?:(?:[-*+]|\d+[.)]|#+) +)?)(.*)/;

export const wordsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/\p{sc=Han}|[a-z]{3,}|\d+/gu));

export interface Line {
  /** The indent, and the mark of a list item or a heading. */
  mark: string;
  text: string;
}

export function linesOf(text: string): Line[] {
  return text.split('\n').map((line) => {
    const [, mark = '', rest = ''] = MARKED.exec(line) ?? [];
    return { mark, text: rest.trim() };
  });
}

export function sentencesOf(text: string): string[] {
  return [...new Intl.Segmenter('en', { granularity: 'sentence' }).segment(text)].map(({ segment }) => segment);
}

/**
 * Puts the source's own sentences in place of the lines that retell them. A small model picks well, but in its words a
 * question becomes a decision, and a deadline goes missing.
 */
export function inWordsOf(source: string, answer: string): string {
  const unwrapped = source.replace(/\n *(?=\p{Ll})/gu, ' ');
  const originals = linesOf(unwrapped)
    .flatMap(({ mark, text }) => (mark.startsWith('#') ? [] : sentencesOf(`${text} `)))
    .map((sentence) => ({ sentence, words: [...wordsOf(sentence)] }))
    .filter(({ words }) => words.length >= LEAST_WORDS);
  const known = wordsOf(source);

  function quoted(line: string): string {
    const own = wordsOf(line);
    // It may have worked that figure out, and then no sentence of the source gives the answer.
    if ([...own].some((word) => /\d/.test(word) && !known.has(word))) return line;
    const shared = (words: string[]): string[] => words.filter((word) => own.has(word));
    const retold = originals.filter(({ words }) => shared(words).length >= words.length * RETOLD);
    const covered = new Set(retold.flatMap(({ words }) => shared(words)));
    const sentences = retold.map(({ sentence }) => sentence);
    return sentences.length > 0 && covered.size >= own.size * RETOLD ? sentences.join('').trim() : line;
  }
  return linesOf(answer)
    .map(({ mark, text }) => mark + quoted(text))
    .join('\n');
}
