import type { Tier } from '../../../shared/events/core.ts';
import { TIERS } from '../../../shared/muster.ts';
import { readBrief } from './brief.ts';
import { allNeeds, type Evidence, statedNeeds } from './needs.ts';
import { type Measures, measure } from './size.ts';
import { subjectOf } from './subject.ts';
import { RUNGS } from './weights.ts';

/** A logistic model of one question: given that the work reaches this tier, does it reach the next? */
export interface Rung {
  bias: number;
  weights: Partial<Measures>;
}

export interface Classification {
  tier: Tier;
  /** The model's probability of that tier; 1 when the tier was given. */
  confidence: number;
  /** An implied need has no words to show. */
  needs: Evidence;
  measures: Measures;
}

/** Certainty is kept for a tier that was given. */
const MOST_CONFIDENT = 0.99;

export function chanceToClimb({ bias, weights }: Rung, measures: Measures): number {
  let score = bias;
  for (const name in weights) score += (weights[name as keyof Measures] ?? 0) * measures[name as keyof Measures];
  return 1 / (1 + Math.exp(-score));
}

export function likeliestTier(rungs: readonly Rung[], measures: Measures): { tier: Tier; confidence: number } {
  let reached = 1;
  const chances = TIERS.map((tier, index) => {
    const rung = rungs[index];
    const climbed = rung ? reached * chanceToClimb(rung, measures) : 0;
    const confidence = reached - climbed;
    reached = climbed;
    return { tier, confidence };
  });
  return chances.reduce((best, next) => (next.confidence > best.confidence ? next : best));
}

/** Sizes a brief and finds its needs, with no model call. */
export function classify(text: string, given?: Tier): Classification {
  const brief = readBrief(text);
  const subject = subjectOf(brief);
  const named = statedNeeds(brief, subject);
  const measures = measure(brief, subject, named);
  const { tier: likeliest, confidence } = likeliestTier(RUNGS, measures);
  const tier = given ?? likeliest;
  return {
    tier,
    confidence: given ? 1 : Math.min(Math.round(confidence * 100) / 100, MOST_CONFIDENT),
    needs: allNeeds(brief, subject, named, tier),
    measures,
  };
}
