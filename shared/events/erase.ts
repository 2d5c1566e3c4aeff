import type { z } from 'zod';
import { type CourtEvent, eventSchemas } from './index.ts';
import { id, json, nestedEvent } from './strings.ts';

export const ERASED = '[erased]';

type Rewrite = (text: string) => string;

export function eraser(texts: string[]): Rewrite {
  // A tool's output may quote a text as JSON. The longest goes first, since it may hold a shorter one.
  const forms = texts.flatMap((text) => [text, JSON.stringify(text).slice(1, -1)]).sort((a, b) => b.length - a.length);
  return (text) => forms.reduce((left, form) => left.replaceAll(form, ERASED), text);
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
