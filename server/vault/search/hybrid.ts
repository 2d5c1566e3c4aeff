import type { Hit } from '../../../shared/vault.ts';
import type { Entry, Filter } from './catalogue.ts';
import type { KeywordQuery } from './keywords.ts';
import type { Projection } from './projection.ts';
import { coverage, type Matches, rank } from './ranking.ts';
import { queryTerms } from './terms.ts';

/** How many matches each half of a search brings to the ranking. */
const POOL = 200;

export interface Lookup {
  words?: KeywordQuery;
  meaning?: { model: string; vector: Float32Array };
  filter: Filter;
  limit: number;
}

export interface Candidate {
  hit: Hit;
  score: number;
  /** The share of the query's words, by weight, that it holds. */
  coverage: number;
  /** BM25, as a share of the best. */
  words?: number;
  cosine?: number;
}

/** From 0 at `floor` to 1 at the best. */
function scaled(matches: [Entry, number][], floor: number): Map<Entry, number> {
  const span = (matches[0]?.[1] ?? 0) - floor;
  return new Map(matches.map(([entry, score]) => [entry, span > 0 ? (score - floor) / span : 1]));
}

/** Searches by words and by meaning, and ranks what either finds together with the passages around it. */
export function hybridSearch(projection: Projection, { words, meaning, filter, limit }: Lookup): Candidate[] {
  const admits = projection.catalogue.admission(filter);
  const pool = Math.max(POOL, limit);
  const byWords = (words ? projection.keywords.search(words, pool, (key) => admits(projection.entryOf(key))) : []).map(
    ([key, score]): [Entry, number] => [projection.entryOf(key), score],
  );
  const comparable = meaning && meaning.model === projection.mark('model');
  if (comparable) projection.useModel(meaning.model, meaning.vector.length);
  const byMeaning = (comparable && projection.vectors?.nearest(meaning.vector, pool, admits)) || [];

  const worded = scaled(byWords, byWords[pool - 1]?.[1] ?? 0);
  const meant = scaled(byMeaning, byMeaning.at(-1)?.[1] ?? 0);
  const terms = words ? projection.keywords.termsOf(words.text, projection.catalogue.entries.size) : [];
  const matches: Matches = {
    words: (entry) => worded.get(entry) ?? 0,
    // A memory that has no vector yet is spoken for by its words.
    meaning: (entry) => (meant.size === 0 || projection.unembedded.has(entry) ? worded : meant).get(entry) ?? 0,
    found: new Set([...worded.keys(), ...meant.keys()]),
    terms: terms.filter(({ keys }) => keys.size > 0),
    asked: new Set(queryTerms(words?.text ?? '')),
    admits,
    textOf: (entry) => projection.textAt(entry),
  };
  // A search by meaning alone promises the nearest vectors.
  const ranked = words ? rank(matches, limit) : [...meant].slice(0, limit);

  const [wordScores, cosines] = [new Map(byWords), new Map(byMeaning)];
  return ranked.map(([entry, score]) => {
    const matched = wordScores.get(entry);
    return {
      hit: projection.hitOf(projection.rowAt(entry)),
      score,
      coverage: coverage([entry], terms),
      words: matched && matched / (byWords[0]?.[1] ?? 1),
      cosine: cosines.get(entry),
    };
  });
}
