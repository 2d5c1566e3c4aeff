import { expect, test } from 'vitest';
import { withFittedArguments } from './loose-arguments.ts';

const pair = { type: 'object', properties: { n: { type: 'integer' }, on: { type: 'boolean' } } };
const fit = (schema, value) =>
  withFittedArguments({ ref: '1', name: 'tool', args: { value } }, [
    { name: 'tool', description: '', parameters: { type: 'object', properties: { value: schema } } },
  ]).args;

test.each([
  [{ type: 'number' }, ' 2.5', 2.5],
  [{ type: 'boolean' }, 'False', false],
  [{ type: 'string' }, 2026, '2026'],
  [{ type: 'array', items: { type: 'string' } }, '1.10', ['1.10']],
  [{ type: 'array', items: pair }, '[{"n": "3", "on": null}]', [{ n: 3 }]],
  [{ type: 'array', items: pair }, { on: 'true' }, [{ on: true }]],
])('%j takes %j as %j', (schema, value, expected) => expect(fit(schema, value)).toEqual({ value: expected }));

test.each([
  [{ type: 'number' }, ''],
  [{ type: 'number' }, '1,000'],
  [{ type: 'boolean' }, 'no'],
  [{ type: 'string' }, 1.1],
  [{ type: 'string' }, '{"a": 1}'],
  [{ type: ['string', 'null'] }, null],
  [{ anyOf: [{ type: 'string' }, { type: 'number' }] }, '7'],
])('%j leaves %j alone', (schema, value) => expect(fit(schema, value)).toEqual({ value }));
