import { z } from 'zod';
import { isRecord } from '../../../shared/values.ts';
import type { Path } from './findings.ts';
import { keyShape } from './yaml.ts';

export interface Remarks {
  unknownKey(path: Path): void;
  repeatedKey(path: Path): void;
}

function tidyKeys(schema: z.ZodObject, value: Record<string, unknown>, path: Path, remarks: Remarks): unknown {
  const known = new Map(Object.keys(schema.shape).map((key) => [keyShape(key), key]));
  const tidied = new Map<string, unknown>();
  for (const [written, entry] of Object.entries(value)) {
    const key = known.get(keyShape(written));
    if (key === undefined) {
      if (schema.def.catchall) tidied.set(written, entry);
      else remarks.unknownKey([...path, written]);
    } else if (tidied.has(key)) remarks.repeatedKey([...path, written]);
    else if (entry !== null) tidied.set(key, tidy(schema.shape[key], entry, [...path, key], remarks));
  }
  return Object.fromEntries(tidied);
}

/**
 * Brings a value as people type it into the form that `schema` takes, where it can mean only one thing: a key in
 * another letter case, a key with nothing under it, one item for a list, a quoted number, `yes` for true.
 */
export function tidy(schema: z.core.$ZodType, value: unknown, path: Path, remarks: Remarks): unknown {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable) {
    return value === null ? null : tidy(schema.unwrap(), value, path, remarks);
  }
  if (schema instanceof z.ZodUnion) {
    const option = isRecord(value) && schema.options.find((each) => each instanceof z.ZodObject);
    return option ? tidy(option, value, path, remarks) : value;
  }
  if (schema instanceof z.ZodObject) return isRecord(value) ? tidyKeys(schema, value, path, remarks) : value;
  if (schema instanceof z.ZodRecord && isRecord(value)) {
    const { valueType } = schema.def;
    const empty = valueType instanceof z.ZodNullable ? null : {};
    const entries = Object.entries(value);
    return Object.fromEntries(
      entries.map(([id, each]) => [id, tidy(valueType, each ?? empty, [...path, id], remarks)]),
    );
  }
  if (schema instanceof z.ZodArray && !isRecord(value)) {
    const items = [value].flat().filter((item) => item !== null);
    return items.map((item, index) => tidy(schema.element, item, [...path, index], remarks));
  }
  if (schema instanceof z.ZodString && typeof value === 'number') return String(value);
  if (typeof value !== 'string') return value;
  if (schema instanceof z.ZodNumber && /^\d[\d_]*(\.\d+)?$/.test(value)) return Number(value.replaceAll('_', ''));
  if (schema instanceof z.ZodBoolean) return z.stringbool().safeParse(value).data ?? value;
  return value;
}
