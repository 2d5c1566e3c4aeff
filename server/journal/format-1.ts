import { readFileSync } from 'node:fs';
import type Database from 'better-sqlite3';
import type { Sentence } from '../../shared/facts/index.ts';
import { packagePath } from '../package.ts';
import { chainHash, digestOf } from './chain.ts';

// Format 1 held the court's sentences in English. Only this upgrade knows their wording, which never changes.

const SHAPES: Record<string, string> = {
  n: '[\\d.]+',
  rule: '[^\\s:]+',
  feedback: '[^]*',
  official: '[\\w-]+',
  tier: 'simple|standard|complex|enterprise',
};

/** A part that ends its sentence takes the rest of the text. Only a full stop lets another sentence follow. */
function patternOf(wording: string): RegExp {
  const source = wording
    .replace(/[.*+?^$()|[\]\\]/g, '\\$&')
    .replace(/\{(\w+)\}/g, (part, name: string, at: number, whole: string) => {
      return `(?<${name}>${SHAPES[name] ?? (at + part.length === whole.length ? '[^]*' : '.{1,500}?')})`;
    });
  return new RegExp(`^${source}${/[.?]$/.test(wording) ? '(?=[ \\n][^]|$)' : '$'}`);
}

/** The longer wording is the more exact, and is tried first. */
function loadPatterns(): { code: string; pattern: RegExp }[] {
  return Object.entries<string>(JSON.parse(readFileSync(packagePath('assets/format-1-sentences.json'), 'utf8')))
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([code, wording]) => ({ code, pattern: patternOf(wording) }));
}
let patterns: ReturnType<typeof loadPatterns> | undefined;

function paramOf(name: string, text: string): Sentence | Sentence[] {
  if (name === 'causes') return text.split(', ').map(factOf);
  if (name === 'needs') return text.split(', ');
  return name === 'cause' || name === 'judge' ? factOf(text) : text;
}

/** From the first sentence that is not known, the text stays as it is. */
export function factOf(text: string): Sentence {
  patterns ??= loadPatterns();
  for (const { code, pattern } of patterns) {
    const match = pattern.exec(text);
    if (!match) continue;
    const params = Object.entries(match.groups ?? {}).map(([name, part]) => [name, paramOf(name, part)]);
    const first = { code, params: Object.fromEntries(params) };
    const rest = text.slice(match[0].length);
    return rest
      ? { code: rest[0] === ' ' ? 'joined' : 'stacked', params: { first, second: factOf(rest.slice(1)) } }
      : first;
  }
  return text;
}

type Fields = Record<string, unknown>;

/** Where each type of event held a sentence. Arrays on the way are passed through. */
const PLACES: Record<string, (payload: Fields) => string[]> = {
  edict_paused: () => ['reason'],
  edict_finished: () => ['issues'],
  message_delivered: ({ kind }) => (kind === 'rework' ? ['text'] : []),
  assignment_finished: ({ outcome }) => (outcome === 'done' ? [] : ['text']),
  model_failed: () => ['message'],
  approval_request: () => ['reason', 'preview.warning'],
  changes_undone: () => ['skipped.reason'],
  team_mustered: () => ['rationale', 'team.reason'],
  team_adjusted: () => ['reason', 'member.reason'],
  gate_judged: ({ outcome }) => (outcome === 'unjudged' ? ['feedback'] : []),
  rule_triggered: () => ['message'],
  audit_closed: () => ['issues', 'warnings'],
  protocol_ended: ({ reason }) => (reason === 'completed' || reason === 'cancelled' ? [] : ['text']),
  history_inherited: () => ['events'],
};

function codedAt(value: unknown, [key, ...rest]: string[]): unknown {
  if (Array.isArray(value)) return value.map((item) => codedAt(item, key ? [key, ...rest] : []));
  if (typeof value !== 'object' || value === null) return typeof value === 'string' ? factOf(value) : value;
  const fields = value as Fields;
  // What a path ends in is a sentence, or else an inherited event.
  if (!key) return { ...fields, payload: coded(fields.type as string, fields.payload as Fields) };
  return { ...fields, [key]: codedAt(fields[key], rest) };
}

function coded(type: string, payload: Fields): unknown {
  return (PLACES[type]?.(payload) ?? []).reduce<unknown>((value, path) => codedAt(value, path.split('.')), payload);
}

/**
 * Puts codes in place of the sentences. As in a redaction, each event keeps its original digest, so no hash changes,
 * and one new event accounts for the new payloads.
 */
export function codeSentences(db: Database.Database): void {
  const rows = db
    .prepare<[string], { seq: number; type: string; payload: string }>(
      'SELECT seq, type, payload FROM events WHERE type IN (SELECT value FROM json_each(?)) AND payload IS NOT NULL',
    )
    .all(JSON.stringify(Object.keys(PLACES)));
  const rewrite = db.prepare('UPDATE events SET digest = coalesce(digest, unhex(?)), payload = ? WHERE seq = ?');
  const digests: Record<number, string> = {};
  for (const { seq, type, payload } of rows) {
    const now = JSON.stringify(coded(type, JSON.parse(payload)));
    if (now === payload) continue;
    rewrite.run(digestOf(payload), now, seq);
    digests[seq] = digestOf(now);
  }
  const last = db
    .prepare<[], { seq: number; hash: string }>('SELECT seq, lower(hex(hash)) AS hash FROM events ORDER BY seq DESC')
    .get();
  if (!last || Object.keys(digests).length === 0) return;
  const payload = JSON.stringify({ digests });
  const row = {
    seq: last.seq + 1,
    edict: null,
    type: 'events_migrated',
    source: 'kernel',
    parent: null,
    at: Date.now(),
    payload,
  };
  db.prepare(
    'INSERT INTO events VALUES (:seq, :edict, :type, :source, :parent, :at, :payload, NULL, unhex(:hash))',
  ).run({ ...row, hash: chainHash(last.hash, row, digestOf(payload)) });
  db.exec('UPDATE head SET seq = seq + 1');
}
