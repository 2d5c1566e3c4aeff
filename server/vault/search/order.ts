import { queryTerms } from './terms.ts';

const SAMPLE = 500;
const SAMPLED_LENGTH = 500;
/** In standard errors. Chance alone gets a batch this far about once in a thousand times. */
const CERTAINTY = 3;

/**
 * Whether these texts follow on from each other, as the turns of a conversation do and a list of facts does not: those
 * that stand together share more rare words than those that stand far apart.
 */
export function followOn(texts: string[]): boolean {
  const terms = texts.slice(0, SAMPLE).map((text) => new Set(queryTerms(text.slice(0, SAMPLED_LENGTH))));
  const { length } = terms;
  const counts = new Map<string, number>();
  for (const term of terms.flatMap((own) => [...own])) counts.set(term, (counts.get(term) ?? 0) + 1);
  const shared = (i: number, ahead: number): number => {
    const other = terms[(i + ahead) % length];
    return [...(terms[i] ?? [])].reduce((sum, term) => sum + (other?.has(term) ? 1 / (counts.get(term) ?? 1) : 0), 0);
  };
  const far = Math.floor(length / 3);
  const leads = terms.map((_, i) => shared(i, 1) + shared(i, 2) - shared(i, far) - shared(i, far + 1));
  const sum = leads.reduce((total, lead) => total + lead, 0);
  return sum > CERTAINTY * Math.hypot(...leads);
}
