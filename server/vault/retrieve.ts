import type { Finder, Hit, SEARCH_MODES } from '../../shared/vault.ts';
import type { Embedder } from './embedder.ts';
import type { Remote } from './remote.ts';
import type { Filter } from './search/catalogue.ts';
import { byScore, rankWithNeighbours, reciprocalRank } from './search/fusion.ts';
import type { Candidate, Lookup } from './search/hybrid.ts';
import type { IndexService } from './search/service.ts';
import { indexTerms, plainForm, queryTerms } from './search/terms.ts';
import { within } from './waiting.ts';

export interface Search extends Filter {
  /** Defaults to 10. */
  limit?: number;
  /** Defaults to `reranked`. The others are quicker, and show what each stage adds. */
  mode?: (typeof SEARCH_MODES)[number];
  /** The last word may be unfinished. */
  typing?: boolean;
  /** Leaves out what is merely the nearest there is. */
  relevantOnly?: boolean;
}

const RERANKED = 50;
/** The reranker reads query and memory together, so its ranking counts as this many in the fusion. */
const RERANKER_WEIGHT = 6;
/** It also needs less help from a passage's neighbours. */
const RERANKER_NEIGHBOUR_SHARE = 0.5;
/** A model that is slower than this to load or to answer is done without. */
const MODEL_PATIENCE_MS = 6000;
/** A keyword match is relevant from this share of the best one. */
const RELEVANT_WORDS = 0.35;
/** A word or two lies fairly close to everything, so it has to lie closer to count. */
const SHORT_TEXT = { bytes: 16, margin: 0.12 };
/** Memories are written about "the user", so these words tell none of them apart. */
const UBIQUITOUS = new Set(['user', 'emperor', 'please', 'not', 'no', '用户', '皇上']);

export class TooSlow extends Error {}

async function meaningOf(query: string, embedder: Embedder | undefined): Promise<Lookup['meaning']> {
  if (!embedder || embedder.preparing?.state === 'fetching') return undefined;
  const vectors = await within(MODEL_PATIENCE_MS, embedder.embed([query]));
  if (!vectors && !embedder.preparing)
    throw new TooSlow(`${embedder.name} gave no answer within ${MODEL_PATIENCE_MS / 1000} s.`);
  return vectors?.[0] && { model: embedder.name, vector: vectors[0] };
}

async function rerank(query: string, candidates: Candidate[], embedder: Embedder): Promise<Candidate[]> {
  const texts = candidates.slice(0, RERANKED).map(({ hit }) => hit.text);
  const logits = (embedder.rerank && (await within(MODEL_PATIENCE_MS, embedder.rerank(query, texts)))) || [];
  const judged = logits.map((logit, i): [Candidate, number] => [candidates[i] as Candidate, logit]);
  const byKey = new Map(judged.map(([candidate]) => [candidate.key, candidate]));
  const ranking = rankWithNeighbours(judged, Math.min(...logits), ({ neighbours }) =>
    neighbours.flatMap(([key, share]) => {
      const other = byKey.get(key);
      return other ? [[other, share * RERANKER_NEIGHBOUR_SHARE]] : [];
    }),
  );
  const scores = new Map(candidates.map((candidate) => [candidate, candidate.score]));
  for (const [position, candidate] of ranking.entries()) {
    scores.set(candidate, candidate.score + RERANKER_WEIGHT * reciprocalRank(position));
  }
  return byScore(scores).map(([candidate]) => candidate);
}

/** Whoever searches for a date, a name or a phrase wants the memories that hold it word for word first. */
function verbatimFirst(query: string, candidates: Candidate[]): Candidate[] {
  const wanted = plainForm(query);
  const verbatim = candidates.filter(({ hit, words }) => words !== undefined && plainForm(hit.text).includes(wanted));
  return [...new Set([...verbatim, ...candidates])];
}

function closeInMeaning({ hit, cosine = -1 }: Candidate, embedder: Embedder | undefined): boolean {
  const margin = Buffer.byteLength(hit.text) < SHORT_TEXT.bytes ? SHORT_TEXT.margin : 0;
  return embedder !== undefined && cosine >= embedder.relevantFrom + margin;
}

function findersOf(candidate: Candidate, embedder: Embedder | undefined): Finder[] {
  const finders: Finder[] = candidate.words === undefined ? [] : ['words'];
  if (closeInMeaning(candidate, embedder)) finders.push('meaning');
  return finders.length > 0 ? finders : [candidate.cosine === undefined ? 'neighbour' : 'nearest'];
}

function relevanceTo(query: string, embedder: Embedder | undefined): (candidate: Candidate) => boolean {
  const stem = (term: string): string => term.replace(/(?<=.{3})(ing|ed|es|e|s)$/, '');
  const telling = new Set(
    queryTerms(query).flatMap((term) => (term.length > 1 && !UBIQUITOUS.has(term) ? stem(term) : [])),
  );
  return (candidate) =>
    closeInMeaning(candidate, embedder) ||
    ((candidate.words ?? 0) >= RELEVANT_WORDS &&
      indexTerms(candidate.hit.text).some((term) => telling.has(stem(term))));
}

/** Best first. When a model fails, what the other stages found still serves, and `failed` hears why. */
export async function retrieve(
  query: string,
  { limit = 10, mode = 'reranked', typing, relevantOnly, ...filter }: Search,
  sources: { index: Remote<IndexService>; embedder?: Embedder; failed(error: unknown): undefined },
): Promise<Hit[]> {
  const { index, embedder, failed } = sources;
  const meaning = mode === 'keyword' ? undefined : await meaningOf(query, embedder).catch(failed);
  const words = mode === 'vector' ? undefined : { text: query, typing };
  const reranker = mode === 'reranked' && meaning && embedder?.rerank ? embedder : undefined;
  let candidates = await index.search({ words, meaning, filter, limit: Math.max(limit, reranker ? RERANKED : 20) });
  if (relevantOnly) candidates = candidates.filter(relevanceTo(query, embedder));
  if (reranker && candidates.length > 1)
    candidates = (await rerank(query, candidates, reranker).catch(failed)) ?? candidates;
  return verbatimFirst(query, candidates)
    .slice(0, limit)
    .map((candidate) => ({ ...candidate.hit, foundBy: findersOf(candidate, embedder) }));
}
