import type { Entry } from './catalogue.ts';

const RRF_K = 60;

/**
 * The share of a passage's score that goes to the two after it and the two before it. More goes forward, because an
 * answer follows its question and a pronoun follows its name.
 */
const SHARES = [0.5, 0.3, 0.3, 0.2];

/** The passages around `entry`, each with its share. */
export function neighboursOf({ before, after }: Entry): [Entry, number][] {
  const around = [after, after?.after, before, before?.before];
  return around.flatMap((entry, i) => (entry ? [[entry, SHARES[i] as number]] : []));
}

/** Ranks items by what they score above `floor`, plus their shares of what their neighbours do. */
export function rankWithNeighbours<Item>(
  matches: [Item, number][],
  floor: number,
  neighbours: (item: Item) => [Item, number][],
): Item[] {
  const scores = new Map(matches.map(([item, score]) => [item, score - floor]));
  for (const [item, score] of matches) {
    for (const [other, share] of neighbours(item))
      scores.set(other, (scores.get(other) ?? 0) + share * (score - floor));
  }
  return byScore(scores).map(([item]) => item);
}

/** What a ranking gives the item at `position` in Reciprocal Rank Fusion. */
export function reciprocalRank(position: number): number {
  return 1 / (RRF_K + position + 1);
}

export function fuse<Item>(rankings: readonly (readonly Item[])[]): Map<Item, number> {
  const scores = new Map<Item, number>();
  for (const ranking of rankings) {
    for (const [position, item] of ranking.entries()) {
      scores.set(item, (scores.get(item) ?? 0) + reciprocalRank(position));
    }
  }
  return scores;
}

export function byScore<Item>(scores: Map<Item, number>): [Item, number][] {
  return [...scores].sort((a, b) => b[1] - a[1]);
}
