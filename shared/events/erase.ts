import { ERASED } from '../erased.ts';
import { rewritten, type Sentence } from '../facts/index.ts';
import { type CourtEvent, eventSchemas } from './index.ts';
import { mapMarked } from './marks.ts';

type Rewrite = (text: string) => string;

/** A shorter text is erased only as whole words, and a shorter piece of a text is not taken for a quotation. */
const TELLING_LENGTH = 12;
/** Where a text was shortened: an ellipsis, or a line in brackets. */
const CUT = /(…|\n\[[^\]\n]*\]\n)/;
const WORD = String.raw`[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\p{N}]`;

/** As it is quoted: in JSON, on one line, or within a sentence. */
function formsOf(text: string): string[] {
  const bare = text.trim().replace(/(?<=[\p{L}\p{N}])[.。!！]$/u, '');
  return [text, bare].flatMap((form) => [form, JSON.stringify(form).slice(1, -1), form.replace(/\s+/g, ' ')]);
}

/** The pattern that matches just this text. */
export const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

function wholeWords(forms: string[]): RegExp {
  const literals = forms.map(literal);
  const edge = `(?:(?<!${WORD})|(?!${WORD}))`;
  // The mark stands for itself, or erasing twice could eat into it.
  return new RegExp(String.raw`\[erased\]|(?:${edge}|(?<=\\n))(?:${literals.join('|')})${edge}`, 'gu');
}

/** Erases the start of `form` where `piece` ends with it. */
function withoutHead(piece: string, form: string): string {
  const start = form.slice(0, TELLING_LENGTH);
  for (let at = piece.indexOf(start, piece.length - form.length); at >= 0; at = piece.indexOf(start, at + 1)) {
    if (form.startsWith(piece.slice(at))) return piece.slice(0, at) + ERASED;
  }
  return piece;
}

/** Erases the end of `form` where `piece` starts with it. */
function withoutTail(piece: string, form: string): string {
  const at = piece.lastIndexOf(form.slice(-TELLING_LENGTH), form.length - TELLING_LENGTH);
  const end = at + TELLING_LENGTH;
  return at >= 0 && form.endsWith(piece.slice(0, end)) ? ERASED + piece.slice(end) : piece;
}

/** Replaces these texts, and what is left of them on either side of a cut. */
export function eraser(texts: string[]): Rewrite {
  // The longest goes first, since it may hold a shorter one.
  const forms = [...new Set(texts.flatMap(formsOf))].filter((form) => form.trim()).sort((a, b) => b.length - a.length);
  const long = forms.filter((form) => form.length >= TELLING_LENGTH);
  const short = long.length < forms.length && wholeWords(forms.slice(long.length));
  return (text) => {
    const pieces = long.reduce((left, form) => left.replaceAll(form, ERASED), text).split(CUT);
    for (let cut = 1; cut < pieces.length; cut += 2) {
      pieces[cut - 1] = long.reduce(withoutHead, pieces[cut - 1] as string);
      pieces[cut + 1] = long.reduce(withoutTail, pieces[cut + 1] as string);
    }
    return short ? pieces.join('').replace(short, ERASED) : pieces.join('');
  };
}

/** A copy of any JSON with each string rewritten, its keys too. */
export function mapText(value: unknown, rewrite: Rewrite): unknown {
  if (typeof value === 'string') return rewrite(value);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => mapText(item, rewrite));
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [rewrite(key), mapText(field, rewrite)]));
}

/** A copy of the event with each text rewritten. A field that its schema does not know counts as text. */
export function rewriteText(event: CourtEvent, rewrite: Rewrite): CourtEvent {
  const payload = mapMarked(event.payload, eventSchemas[event.type], (value, mark) => {
    if (mark === 'id') return value;
    if (mark === 'nestedEvent') return rewriteText(value as CourtEvent, rewrite);
    return mark === 'sentence' ? rewritten(value as Sentence, rewrite) : mapText(value, rewrite);
  });
  return { ...event, payload } as CourtEvent;
}
