import { expect, test } from 'vitest';
import { z } from 'zod';
import { rewriteText } from '../shared/events/erase.ts';
import { eventSchemas } from '../shared/events/index.ts';
import * as strings from '../shared/events/strings.ts';

/** The paths at which a schema takes a string without saying whether it is text. */
function undecided(schema, path, seen = new Set()) {
  if (Object.values(strings).includes(schema) || seen.has(schema)) return [];
  const { def, parent } = schema._zod;
  if (['number', 'boolean', 'null', 'enum', 'literal'].includes(def.type)) return [];
  const inner = parent ?? def.innerType ?? def.element ?? def.getter?.();
  const children = inner ? { '': inner } : (def.shape ?? def.options ?? (def.keyType && [def.keyType, def.valueType]));
  if (!children) return [path];
  const within = new Set([...seen, schema]);
  return Object.entries(children).flatMap(([key, child]) => undecided(child, key ? `${path}.${key}` : path, within));
}

test('every string in an event is marked as text or as an id, with the schemas of shared/events/strings.ts', () => {
  expect(Object.entries(eventSchemas).flatMap(([type, schema]) => undecided(schema, type))).toEqual([]);
  const careless = z.object({ a: z.string().optional(), b: z.record(strings.id, z.unknown()), c: strings.text });
  expect(undecided(careless, 'new')).toEqual(['new.a', 'new.b.1']);
});

test('text is rewritten wherever it stands, in inherited history too, and ids and kinds are not', () => {
  const asked = (word) => ({
    type: 'approval_request',
    source: 'low',
    payload: { call: 'low', tool: 'low', risk: 'low', reason: word, args: { [word]: [word, 1, null] }, unknown: word },
  });
  const inherited = (word) => ({ type: 'history_inherited', payload: { events: [asked(word)] } });
  expect(rewriteText(inherited('low'), (text) => text.replace('low', 'gone'))).toEqual(inherited('gone'));
});
