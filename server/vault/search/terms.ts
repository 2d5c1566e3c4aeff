const UNSPACED = String.raw`\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Script=Thai}ー`;
const RUNS = new RegExp(String.raw`([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`, 'gu');

/** Words that frame an English question and say nothing of its subject. */
const FUNCTION_WORDS = new Set(
  `a about an and any are as at be been being but by can could d did do does for from had has have he her hers him his how
   i if in into is it its ll m me my of on or our re s she should so some t than that the their them then there these they
   this those to us ve was we were what when where which who whom whose why will with would you your`.split(/\s+/),
);
/** The same for Chinese, where they are cut out before characters are paired. */
const QUESTION_WORDS = /为什么|什么|甚么|什麼|怎么样|怎么|怎样|如何|多少|哪些|哪里|哪儿|哪个|哪一|哪|谁|吗|呢/gu;

interface Run {
  text: string;
  unspaced: boolean;
}

function runs(text: string): Run[] {
  return Array.from(text.normalize('NFKC').toLowerCase().matchAll(RUNS), (match) => ({
    text: match[0],
    unspaced: match[1] !== undefined,
  }));
}

/** Scripts without spaces are matched by characters and by pairs of them, which needs no dictionary. */
function pieces({ text, unspaced }: Run): string[] {
  if (!unspaced) return [text];
  const characters = [...text];
  return [...characters, ...characters.slice(1).map((character, i) => characters[i] + character)];
}

/** What the keyword index holds for a text. Terms contain only letters, marks and digits. */
export function indexTerms(text: string): string[] {
  return runs(text).flatMap(pieces);
}

/** The distinct terms to look for. A query made only of function words keeps them. */
export function queryTerms(query: string): string[] {
  const telling = indexTerms(query.replace(QUESTION_WORDS, ' ')).filter((term) => !FUNCTION_WORDS.has(term));
  return [...new Set(telling.length > 0 ? telling : indexTerms(query))];
}

/** Words that the query joins without a space, such as a date or a file name: found in this order, they count again. */
export function queryPhrases(query: string): string[] {
  return query
    .replace(/['’]s\b/g, '')
    .split(/\s+/)
    .map(runs)
    .filter((parts) => parts.length > 1 && parts.every((part) => !part.unspaced))
    .map((parts) => parts.map((part) => part.text).join(' '));
}

/** The same for two spellings of one statement: letter case, spacing and the punctuation of sentences do not count. */
export function plainForm(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[.,;:!?]{1,3}(?=\s|$|\p{Script=Han})|[。、"“”「」]/gu, ' ')
    .replace(/\s+/g, ' ')
    .replace(/ (?=\p{Script=Han})|(?<=\p{Script=Han}) /gu, '')
    .trim();
}
