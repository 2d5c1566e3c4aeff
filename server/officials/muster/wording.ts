import { simplified } from './simplified.ts';

/** A request says what it wants near its start; reading further only costs time. */
const READ_LENGTH = 3000;
/** What follows "translate the following:" is material, however much it talks of systems. */
const MATERIAL = /(?<=(?:translate|summari[sz]e|proofread|翻译|总结|润色)[^:\n]{0,60}):[\s\S]*|```[\s\S]*/;
/** What follows "no" in its clause or list, and a whole clause that ends by setting its subject aside. */
const RULED_OUT = new RegExp(
  [
    String.raw`(?:\b(?:no(?! downtime)|without|skip|never|nothing|(?:do|does|wo|should|must)(?:n't| not)(?! forget))\b|不(?![存得能是同断])|无[需须]|没有|别|免)`,
    String.raw`(?:[^,.;。\n]|,(?=[^,.;。\n]{0,20}\b(?:or|nor)\b))*|(?<=^|[,.;。\n])[^,.;。\n]*`,
    String.raw`(?:out of scope|\blater\b|another team|unchanged|(?:is|are)(?:n't| not) (?:ne|req)|next year|\b(?:alone|out)(?=[.,;]|$)|不[用必做搞变在]|用不上|别人|另一个团队|原样)`,
  ].join(''),
  'g',
);

/** A family of expressions. English ones match from the start of a word to its end or its plural. */
export function terms(english: string, chinese: string): RegExp {
  return new RegExp(`\\b(?:${english.replaceAll(' ', '[\\s-]')})(?:e?s)?\\b|${chinese}`, 'g');
}

/** The request's own words, parted into what it asks for and what it rules out. */
export function readBrief(text: string): { wanted: string; refused: string } {
  const plain = simplified(text.slice(0, READ_LENGTH).normalize('NFKC').toLowerCase().replaceAll('’', "'"));
  const own = plain.replace(MATERIAL, '');
  return { wanted: own.replace(RULED_OUT, ''), refused: own.match(RULED_OUT)?.join('\n') ?? '' };
}
