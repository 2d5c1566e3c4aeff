import type { Entry } from './catalogue.ts';
import type { Term } from './keywords.ts';
import { indexTerms } from './terms.ts';

/** Fitted by softmax regression on three LoCoMo conversations. docs/vault-search.md has the method and the figures. */
const WEIGHTS = {
  words: 1.1,
  meaning: 1.6,
  /** The match of the passage before and the one before that: a pronoun follows its name. */
  before: [1.1, 0.9],
  after: [0.8, 0.4],
  /** The best match within `REACH`, which tells what this stretch of the source is about. */
  stretch: 1.8,
  /** The share of the query's words that stand within so many passages. */
  coverage: [
    [0, 1.1],
    [2, 1.5],
    [8, 1],
  ],
  /** The query names what the memory begins with, which is mostly its subject or speaker. */
  subject: 2.3,
  /** A short passage seldom says much. */
  length: 0.53,
  asks: -0.6,
  /** The passage before is a question that matches. */
  answers: 1.5,
} as const;
const REACH = 8;
/** Lengths, in bytes, count only between these. */
const LENGTHS = { least: 20, most: 300 };
/** How many memories have their text read and are scored in full. */
const SHORTLIST = 120;
/** What a match passes on to the two after it and the two before it, for the shortlist. */
const SHARES = { after: [0.4, 0.25], before: [0.25, 0.15] };

/** How well each memory matches, from 0 to 1. */
export interface Matches {
  words(entry: Entry): number;
  meaning(entry: Entry): number;
  found: Set<Entry>;
  terms: Term[];
  asked: Set<string>;
  admits(entry: Entry): boolean;
  textOf(entry: Entry): string;
}

/** Nearest first. */
function beside(entry: Entry, side: 'before' | 'after', reach: number, { admits }: Matches): Entry[] {
  const found: Entry[] = [];
  for (let other = entry[side], left = reach; other && left > 0; other = other[side], left--)
    if (admits(other)) found.push(other);
  return found;
}

const matchOf = (entry: Entry, { words, meaning }: Matches): number => (words(entry) + meaning(entry)) / 2;

/** The share of the terms, by weight, that any of these memories holds. */
export function coverage(entries: Entry[], terms: Term[]): number {
  let [held, all] = [0, 0];
  for (const { weight, keys } of terms) {
    all += weight;
    if (entries.some(({ key }) => keys.has(key))) held += weight;
  }
  return all && held / all;
}

function shortlist(matches: Matches, limit: number): Entry[] {
  const scores = new Map([...matches.found].map((entry) => [entry, matchOf(entry, matches)]));
  for (const entry of matches.found) {
    const own = matchOf(entry, matches);
    for (const side of ['after', 'before'] as const) {
      const others = beside(entry, side, 2, matches);
      for (const [i, share] of SHARES[side].entries()) {
        const other = others[i] ?? entry;
        scores.set(other, (scores.get(other) ?? 0) + share * own * (others[i] ? 1 : 0.5));
      }
    }
  }
  return byScore(scores)
    .slice(0, Math.max(SHORTLIST, limit))
    .map(([entry]) => entry);
}

function scoreOf(entry: Entry, matches: Matches): number {
  const text = matches.textOf(entry);
  const own = matchOf(entry, matches);
  const [before, after] = [beside(entry, 'before', REACH, matches), beside(entry, 'after', REACH, matches)];
  // A memory that stands alone would otherwise always lose to a passage.
  const at = (other: Entry | undefined): number => (other ? matchOf(other, matches) : own / 2);
  const [first = ''] = indexTerms(text.slice(0, 40));
  const length = entry.run ? Math.max(LENGTHS.least, Math.min(LENGTHS.most, Buffer.byteLength(text))) : LENGTHS.most;
  const answers = before[0] && /[?？]/.test(matches.textOf(before[0])) ? at(before[0]) : 0;
  return [
    WEIGHTS.words * matches.words(entry),
    WEIGHTS.meaning * matches.meaning(entry),
    ...WEIGHTS.before.map((weight, i) => weight * at(before[i])),
    ...WEIGHTS.after.map((weight, i) => weight * at(after[i])),
    WEIGHTS.stretch * Math.max(own, ...before.map(at), ...after.map(at)),
    ...WEIGHTS.coverage.map(
      ([reach, weight]) =>
        weight * coverage([entry, ...before.slice(0, reach), ...after.slice(0, reach)], matches.terms),
    ),
    WEIGHTS.subject * Number(first.length > 1 && matches.asked.has(first)),
    WEIGHTS.length * Math.log(length),
    WEIGHTS.asks * Number(/[?？]$/.test(text.trimEnd())),
    WEIGHTS.answers * answers,
  ].reduce((sum, part) => sum + part);
}

/** The matches and the passages around them, best first. */
export function rank(matches: Matches, limit: number): [Entry, number][] {
  return byScore(new Map(shortlist(matches, limit).map((entry) => [entry, scoreOf(entry, matches)]))).slice(0, limit);
}

export function byScore<Item>(scores: Map<Item, number>): [Item, number][] {
  return [...scores].sort((a, b) => b[1] - a[1]);
}
