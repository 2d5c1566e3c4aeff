import type { IncomingMessage } from 'node:http';
import { AS_FACTS, catalogue, type Fact, inEnglish } from '../../shared/facts/index.ts';

/** A model's own JSON, which is passed on whatever it looks like. */
const FOREIGN = ['args', 'editedArgs', 'carry'];

function isFact(value: unknown): value is Fact {
  const { code = '', params } = (value ?? {}) as Partial<Fact>;
  return typeof params === 'object' && Object.hasOwn(catalogue, code);
}

function worded(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (isFact(value)) return inEnglish(value);
  if (Array.isArray(value)) return value.map(worded);
  const fields = Object.entries(value);
  const facts = fields.filter(([key, field]) => !FOREIGN.includes(key) && [field].flat().some(isFact));
  const plain = fields.map(([key, field]) => [key, FOREIGN.includes(key) ? field : worded(field)]);
  return Object.fromEntries(facts.length > 0 ? [...plain, ['facts', Object.fromEntries(facts)]] : plain);
}

/** JSON for other programs: each fact is an English sentence, and stands beside it under `facts`. */
export function englishJson(value: unknown, request?: IncomingMessage): string {
  const json = JSON.stringify(value);
  const asFacts = request?.headers['vermilion-facts'] === AS_FACTS['vermilion-facts'];
  return asFacts || !json.includes('"params":') ? json : JSON.stringify(worded(value));
}
