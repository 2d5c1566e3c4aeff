import type { Hit } from '../../../shared/vault.ts';
import type { Entry, Filter } from './catalogue.ts';
import { byScore, fuse, neighboursOf, rankWithNeighbours } from './fusion.ts';
import type { KeywordQuery } from './keywords.ts';
import type { Projection } from './projection.ts';

/** How many matches each half of a search brings to the fusion. */
const POOL = 200;

export interface Lookup {
  words?: KeywordQuery;
  meaning?: { model: string; vector: Float32Array };
  filter: Filter;
  limit: number;
}

export interface Candidate {
  hit: Hit;
  key: number;
  /** The fused score. */
  score: number;
  /** Keys and shares. */
  neighbours: [number, number][];
  /** BM25, as a share of the best. */
  words?: number;
  cosine?: number;
}

/** Searches by words and by meaning, lets each match lift its neighbours, and fuses the two rankings. */
export function hybridSearch(projection: Projection, { words, meaning, filter, limit }: Lookup): Candidate[] {
  const admits = projection.catalogue.admission(filter);
  const pool = Math.max(POOL, limit);
  const byWords = (words ? projection.keywords.search(words, pool, (key) => admits(projection.entryOf(key))) : []).map(
    ([key, score]): [Entry, number] => [projection.entryOf(key), score],
  );
  const comparable = meaning && meaning.model === projection.mark('model');
  if (comparable) projection.useModel(meaning.model, meaning.vector.length);
  const byMeaning = (comparable && projection.vectors?.nearest(meaning.vector, pool, admits)) || [];

  const around = (entry: Entry): [Entry, number][] => neighboursOf(entry).filter(([other]) => admits(other));
  const scores = fuse([
    rankWithNeighbours(byWords, byWords[pool - 1]?.[1] ?? 0, around),
    rankWithNeighbours(byMeaning, byMeaning.at(-1)?.[1] ?? 0, around),
  ]);
  // A memory that has no vector yet could otherwise never outrank one that both halves have found.
  for (const [entry, score] of scores) if (projection.unembedded.has(entry)) scores.set(entry, 2 * score);

  const [wordScores, cosines] = [new Map(byWords), new Map(byMeaning)];
  return byScore(scores)
    .slice(0, limit)
    .map(([entry, score]) => {
      const [matched, cosine] = [wordScores.get(entry), cosines.get(entry)];
      const hit = projection.hitOf(projection.rowAt(entry));
      const neighbours = around(entry).map(([other, share]): [number, number] => [other.key, share]);
      return { hit, key: entry.key, score, neighbours, words: matched && matched / (byWords[0]?.[1] ?? 1), cosine };
    });
}
