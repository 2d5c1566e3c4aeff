import type { Embedder } from './embedder.ts';
import type { Candidate } from './search/hybrid.ts';
import { plainForm } from './search/terms.ts';

/** Something is always nearest in meaning. This says whether anything is near. */
export type Evidence = 'clear' | 'doubtful' | 'none';

/** A memory that holds this share of the query's words, by weight, is an answer. */
const CLEAR_COVERAGE = 0.5;
/** In the reranker's logits: what a unit of cosine is worth, and how far above noise an answer is clear. */
const COSINE_WEIGHT = 10;
const CLEAR_SUPPORT = 3;
/** A word or two lies fairly close to everything, so it has to lie closer to count. */
const SHORT_TEXT = { bytes: 16, margin: 0.12 };

export function isVerbatim(query: string, { hit, words }: Candidate): boolean {
  return words !== undefined && plainForm(hit.text).includes(plainForm(query));
}

export function closeInMeaning({ hit, cosine = -1 }: Candidate, embedder: Embedder | undefined): boolean {
  const margin = Buffer.byteLength(hit.text) < SHORT_TEXT.bytes ? SHORT_TEXT.margin : 0;
  return embedder !== undefined && cosine >= embedder.relevantFrom + margin;
}

/** Either model alone misses loose queries that the other catches, so their opinions are added. */
function byBothModels(candidates: Candidate[], logits: number[], { relevantFrom }: Embedder): Evidence {
  const worst = Math.min(...logits);
  const support = Math.max(
    ...candidates.map(({ cosine = relevantFrom }, i) => (logits[i] ?? worst) + COSINE_WEIGHT * (cosine - relevantFrom)),
  );
  return support >= CLEAR_SUPPORT ? 'clear' : support >= 0 ? 'doubtful' : 'none';
}

function withoutReranker(candidates: Candidate[], embedder: Embedder): Evidence {
  if (candidates.some((one) => one.words !== undefined || closeInMeaning(one, embedder))) return 'clear';
  return candidates.some(({ cosine = -1 }) => cosine >= embedder.unrelatedBelow) ? 'doubtful' : 'none';
}

/** To lose an answer is the worse error, so `none` is only for what cannot be told from noise. */
export async function evidenceFor(
  query: string,
  candidates: Candidate[],
  logits: number[],
  embedder: Embedder,
): Promise<Evidence> {
  if (candidates.some((one) => one.coverage >= CLEAR_COVERAGE || isVerbatim(query, one))) return 'clear';
  // Random letters lie as close to a memory as a loose query does to its answer.
  if (candidates.every(({ words }) => words === undefined) && (await embedder.isGibberish?.(query))) return 'none';
  return logits.length > 0 ? byBothModels(candidates, logits, embedder) : withoutReranker(candidates, embedder);
}
