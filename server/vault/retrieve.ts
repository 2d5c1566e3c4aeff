import type { Finder, Hit, SEARCH_MODES } from '../../shared/vault.ts';
import { within } from '../waiting.ts';
import type { Embedder } from './embedder.ts';
import { closeInMeaning, evidenceFor, isVerbatim } from './evidence.ts';
import { periodIn } from './periods.ts';
import type { Remote } from './remote.ts';
import type { Filter } from './search/catalogue.ts';
import type { Candidate, Lookup } from './search/hybrid.ts';
import { byScore } from './search/ranking.ts';
import type { IndexService } from './search/service.ts';
import { indexTerms, queryTerms } from './search/terms.ts';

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
/** What one unit of the reranker's logit adds to a score. */
const RERANKER_WEIGHT = 0.5;
/** Places kept for what the words find, when a period's memories are listed for want of a match among them. */
const BESIDE_PERIOD = 3;
/** A model that is slower than this to load or to answer is done without. */
const MODEL_PATIENCE_MS = 6000;
/** A keyword match is relevant from this share of the best one. */
const RELEVANT_WORDS = 0.35;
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

/** The reranker lifts the candidates that it has judged, by how far each stands above the worst of them. */
function reranked(candidates: Candidate[], logits: number[]): Candidate[] {
  const worst = Math.min(...logits);
  const scores = candidates.map(
    (one, i) => [one, one.score + RERANKER_WEIGHT * (i < logits.length ? (logits[i] as number) - worst : 0)] as const,
  );
  return byScore(new Map(scores)).map(([candidate]) => candidate);
}

/** Whoever searches for a date, a name or a phrase wants the memories that hold it word for word first. */
function verbatimFirst(query: string, candidates: Candidate[]): Candidate[] {
  const verbatim = candidates.filter((candidate) => isVerbatim(query, candidate));
  return [...new Set([...verbatim, ...candidates])];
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

interface Sources {
  index: Remote<IndexService>;
  embedder?: Embedder;
  failed(error: unknown): undefined;
}

async function matching(
  query: string,
  { limit = 10, mode = 'reranked', typing, relevantOnly, ...filter }: Search,
  { index, embedder, failed }: Sources,
): Promise<Hit[]> {
  const meaning = mode === 'keyword' ? undefined : await meaningOf(query, embedder).catch(failed);
  const words = mode === 'vector' ? undefined : { text: query, typing };
  const reranker = mode === 'reranked' && meaning && embedder?.rerank ? embedder : undefined;
  let candidates = await index.search({ words, meaning, filter, limit: Math.max(limit, reranker ? RERANKED : 20) });
  if (relevantOnly) candidates = candidates.filter(relevanceTo(query, embedder));
  const texts = candidates.slice(0, RERANKED).map(({ hit }) => hit.text);
  const judging = texts.length > 0 ? reranker?.rerank?.(query, texts) : undefined;
  const logits = (judging && (await within(MODEL_PATIENCE_MS, judging).catch(failed))) || [];
  const evidence =
    words && meaning && embedder ? await evidenceFor(query, candidates, logits, embedder).catch(failed) : undefined;
  if (evidence === 'none') return [];
  const doubtful = evidence === 'doubtful' || undefined;
  return verbatimFirst(query, reranked(candidates, logits))
    .slice(0, limit)
    .map((candidate) => ({ ...candidate.hit, foundBy: findersOf(candidate, embedder), doubtful }));
}

/**
 * Best first, and those from a period that the query names before the others. When a model fails, what the other stages
 * found still serves, and `failed` hears why.
 */
export async function retrieve(query: string, search: Search, sources: Sources): Promise<Hit[]> {
  const { limit = 10, relevantOnly } = search;
  const anytime = await matching(query, search, sources);
  const period = periodIn(query, new Date());
  const filter = { ...search, days: period?.days };
  const listed = period ? await sources.index.list({ filter, limit, inForce: true }) : [];
  if (!period || listed.length === 0) return anytime;
  const others = anytime.filter(({ doubtful }) => !doubtful);
  let dated = period.rest ? await matching(period.rest, { ...filter, relevantOnly: true }, sources) : [];
  if (dated.length === 0 && !relevantOnly)
    dated = listed.slice(0, Math.max(1, limit - Math.min(BESIDE_PERIOD, others.length)));
  const hits = dated.map((hit): Hit => ({ ...hit, foundBy: [...hit.foundBy, 'date'] }));
  return [...hits, ...others.filter(({ id }) => !dated.some((hit) => hit.id === id))].slice(0, limit);
}
