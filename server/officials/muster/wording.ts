import { simplified } from './simplified.ts';

/** A request says what it wants near its start; reading further only costs time. */
const READ_LENGTH = 3000;
/** What follows "translate the following:" is material, however much it talks of systems. */
const MATERIAL = /(?<=(?:translate|summari[sz]e|proofread|翻译|总结|润色)[^:\n]{0,60}):[\s\S]*|```[\s\S]*/;
const RULED_OUT =
  /(?:\b(?:no(?! downtime)|without|skip|don't (?:need|touch)|doesn't need)\b|不需要|不用|不要|无需)(?:[^,.;。\n]|,(?=[^,.;。\n]{0,20}\b(?:or|nor)\b))*|[^,.;。\n]*(?:out of scope|comes? later|不用动|不做)/g;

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
