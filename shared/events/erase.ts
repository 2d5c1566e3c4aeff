import type { z } from 'zod';
import { type CourtEvent, eventSchemas } from './index.ts';
import { id, json, nestedEvent } from './strings.ts';

export const ERASED = '[erased]';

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

function wholeWords(forms: string[]): RegExp {
  const literals = forms.map((form) => form.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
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

/** The schema of what stands under `key` in an object or array. */
function inside({ _zod: { def } }: z.core.$ZodTypes, key: string): z.core.$ZodType | undefined {
  if (def.type === 'object') return def.shape[key];
  if (def.type === 'record') return def.valueType;
  return def.type === 'array' ? def.element : undefined;
}

/** A copy of `value` with each text rewritten. Without a schema, every string is text. */
export function mapText(value: unknown, rewrite: Rewrite, schema: z.core.$ZodType = json): unknown {
  const { def, parent } = (schema as z.core.$ZodTypes)._zod;
  if (schema === id || def.type === 'enum' || def.type === 'literal') return value;
  if (schema === nestedEvent) return rewriteText(value as CourtEvent, rewrite);
  // `describe` makes a copy that points to its original.
  if (parent) return mapText(value, rewrite, parent);
  if ('innerType' in def) return mapText(value, rewrite, def.innerType);
  if (def.type === 'lazy') return mapText(value, rewrite, def.getter());
  if (def.type === 'union') {
    const fitting = def.options.find((option) => (option as z.ZodType).safeParse(value).success);
    return mapText(value, rewrite, fitting);
  }
  if (typeof value === 'string') return rewrite(value);
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).map(([key, field]) => [
    schema === json || (def.type === 'record' && def.keyType !== id) ? rewrite(key) : key,
    mapText(field, rewrite, inside(schema as z.core.$ZodTypes, key)),
  ]);
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

/** A copy of the event with each text rewritten. A field that its schema does not know counts as text. */
export function rewriteText(event: CourtEvent, rewrite: Rewrite): CourtEvent {
  return { ...event, payload: mapText(event.payload, rewrite, eventSchemas[event.type]) } as CourtEvent;
}
