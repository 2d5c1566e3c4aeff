import type { Database, Statement } from 'better-sqlite3';
import { indexTerms, queryPhrases, queryTerms } from './terms.ts';

/**
 * BM25 costs time for every memory that holds a term, and the commonest terms say the least. So terms join a search
 * from the rarest up, until this many postings are to be scored.
 */
const POSTINGS = 10_000;
/** A long brief is searched by its beginning. */
const MAX_TERMS = 96;
/** Of a term that half of all memories hold, as any does in a vault of two. */
const LEAST_WEIGHT = 0.1;
const MAX_KNOWN_TERMS = 20_000;

export const KEYWORD_SCHEMA = `
  CREATE VIRTUAL TABLE words USING fts5(terms, content='', tokenize='porter unicode61 remove_diacritics 2');
  INSERT INTO words(words, rank) VALUES ('secure-delete', 1);`;

export interface KeywordQuery {
  text: string;
  /** The last word may be unfinished. */
  typing?: boolean;
}

/** A word of a query: how much it says, and the memories that hold it. */
export interface Term {
  weight: number;
  keys: Set<number>;
}

/** The FTS5 index. It stores no text, and removing a memory removes its terms from the file. */
export class Keywords {
  private readonly insert: Statement<[number, string]>;
  private readonly delete: Statement<[number, string]>;
  private readonly count: Statement<[string], number>;
  private readonly holders: Statement<[string], number>;
  private readonly match: Statement<[string, number, number], [number, number]>;
  private readonly contain: Statement<[string, number], [number, number]>;
  private readonly frequencies = new Map<string, number>();
  private admits: (key: number) => boolean = () => true;

  constructor(db: Database) {
    db.function('admitted', (key) => Number(this.admits(key as number)));
    this.insert = db.prepare('INSERT INTO words(rowid, terms) VALUES (?, ?)');
    this.delete = db.prepare("INSERT INTO words(words, rowid, terms) VALUES ('delete', ?, ?)");
    this.count = db
      .prepare<[string], number>(`SELECT count(*) FROM (SELECT 1 FROM words WHERE words MATCH ? LIMIT ${POSTINGS})`)
      .pluck();
    this.holders = db
      .prepare<[string], number>(`SELECT rowid FROM words WHERE words MATCH ? ORDER BY rowid DESC LIMIT ${POSTINGS}`)
      .pluck();
    // When even the rarest term is everywhere, the newest memories that hold it are scored.
    this.match = db
      .prepare<[string, number, number], [number, number]>(
        `SELECT * FROM (
           SELECT rowid AS key, -bm25(words) AS score FROM words WHERE words MATCH ? AND (? OR admitted(rowid))
           ORDER BY rowid DESC LIMIT ${POSTINGS}
         ) ORDER BY score DESC, key DESC LIMIT ?`,
      )
      .raw();
    this.contain = db
      .prepare<[string, number], [number, number]>(
        'SELECT key, 1 FROM memories WHERE instr(text, ?) AND admitted(key) ORDER BY key DESC LIMIT ?',
      )
      .raw();
  }

  add(key: number, text: string): void {
    this.insert.run(key, indexTerms(text).join(' '));
    this.frequencies.clear();
  }

  /** `text` must be the text that was added. */
  remove(key: number, text: string): void {
    this.delete.run(key, indexTerms(text).join(' '));
    this.frequencies.clear();
  }

  /** Keys and scores, best first. Every term is quoted, so nothing in the query is FTS5 syntax. */
  search({ text, typing }: KeywordQuery, limit: number, admits: (key: number) => boolean): [number, number][] {
    this.admits = admits;
    const terms = queryTerms(text).slice(0, MAX_TERMS);
    if (terms.length === 0) return this.contain.all(text.trim(), limit);
    const clauses = [...terms, ...queryPhrases(text).slice(0, MAX_TERMS / 8)].map((term) => `"${term}"`);
    if (typing && /[a-z\d]{2}$/i.test(text)) clauses.push(`"${indexTerms(text).at(-1)}"*`);

    const present = clauses
      .map((clause) => ({ clause, frequency: this.frequencyOf(clause) }))
      .filter(({ frequency }) => frequency > 0)
      .sort((a, b) => a.frequency - b.frequency);
    let found: [number, number][] = [];
    // A filter may leave nothing that holds the rare terms. Then the commoner ones get their turn.
    while (present.length > 0 && found.length === 0) {
      const round = present.splice(0, affordable(present)).map(({ clause }) => clause);
      found = this.best(round.join(' OR '), limit);
    }
    return found;
  }

  /** The query's terms that a search can afford, weighed as BM25 does among `total` memories. */
  termsOf(text: string, total: number): Term[] {
    const terms = queryTerms(text)
      .slice(0, MAX_TERMS)
      .map((term) => ({ clause: `"${term}"`, frequency: this.frequencyOf(`"${term}"`) }))
      .sort((a, b) => a.frequency - b.frequency);
    return terms.slice(0, affordable(terms)).map(({ clause, frequency }) => ({
      weight: Math.max(LEAST_WEIGHT, Math.log((total - frequency + 0.5) / (frequency + 0.5))),
      keys: new Set(frequency > 0 ? this.holders.all(clause) : []),
    }));
  }

  /** Asking the filter about every posting doubles the time, and most filters let enough of the best through. */
  private best(expression: string, limit: number): [number, number][] {
    const unfiltered = this.match.all(expression, 1, 2 * limit);
    const admitted = unfiltered.filter(([key]) => this.admits(key));
    const enough = admitted.length >= limit || unfiltered.length < 2 * limit;
    return enough ? admitted.slice(0, limit) : this.match.all(expression, 0, limit);
  }

  private frequencyOf(clause: string): number {
    if (this.frequencies.size > MAX_KNOWN_TERMS) this.frequencies.clear();
    const frequency = this.frequencies.get(clause) ?? this.count.get(clause) ?? 0;
    this.frequencies.set(clause, frequency);
    return frequency;
  }
}

function affordable(terms: { frequency: number }[]): number {
  let postings = 0;
  const excess = terms.findIndex(({ frequency }) => {
    postings += frequency;
    return postings > POSTINGS;
  });
  return excess < 0 ? terms.length : excess;
}
