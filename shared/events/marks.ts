import type { z } from 'zod';
import { id, json, nestedEvent, sentence, text } from './strings.ts';

const MARKED = { text, id, json, sentence, nestedEvent };

/** `none`: the schema does not know the value, or does not say what it is. */
export type Mark = keyof typeof MARKED | 'none';

/** `field` leads from the top to the value, without positions in lists or keys of records: `calls.args`. */
type Visit = (value: unknown, mark: Mark, field: string) => unknown;

const marks = new Map<unknown, Mark>(Object.entries(MARKED).map(([mark, schema]) => [schema, mark as Mark]));

/** A copy of `value` in which all but numbers, flags and the schema's own words is what `visit` makes of it. */
export function mapMarked(value: unknown, schema: z.core.$ZodType | undefined, visit: Visit, field = ''): unknown {
  if (value === undefined || value === null) return value;
  if (!schema || marks.has(schema)) return visit(value, marks.get(schema) ?? 'none', field);
  const { def, parent } = (schema as z.core.$ZodTypes)._zod;
  const as = (inner: z.core.$ZodType | undefined, part: unknown): unknown => mapMarked(part, inner, visit, field);
  // `describe` makes a copy that points to its original.
  if (parent) return as(parent, value);
  if ('innerType' in def) return as(def.innerType, value);
  switch (def.type) {
    case 'number':
    case 'boolean':
    case 'enum':
    case 'literal':
      return value;
    case 'union':
      return as(
        def.options.find((option) => (option as z.ZodType).safeParse(value).success),
        value,
      );
    case 'array':
      return (value as unknown[]).map((item) => as(def.element, item));
    case 'record':
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [as(def.keyType, key), as(def.valueType, item)]),
      );
    case 'object':
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [
          key,
          mapMarked(item, def.shape[key], visit, field ? `${field}.${key}` : key),
        ]),
      );
    default:
      return as(undefined, value);
  }
}
