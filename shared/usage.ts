import type { Shape } from './answers/index.ts';
import type { CallUsage } from './events/core.ts';

export type Usage = Shape<'Usage'>;

export function noUsage(): Usage {
  return { modelCalls: 0, inputTokens: 0, outputTokens: 0, cachedTokens: 0, knownUsd: 0, unpricedCalls: 0, ms: 0 };
}

export function addUsage(total: Usage, part: Partial<Usage>): void {
  total.modelCalls += part.modelCalls ?? 0;
  total.inputTokens += part.inputTokens ?? 0;
  total.outputTokens += part.outputTokens ?? 0;
  total.cachedTokens += part.cachedTokens ?? 0;
  total.knownUsd += part.knownUsd ?? 0;
  total.unpricedCalls += part.unpricedCalls ?? 0;
  total.ms += part.ms ?? 0;
}

export function usageOfCall({ inputTokens, outputTokens, cachedTokens, usd }: CallUsage, ms: number): Partial<Usage> {
  return { inputTokens, outputTokens, cachedTokens, knownUsd: usd ?? 0, unpricedCalls: usd === null ? 1 : 0, ms };
}

/** Null when the price of any call is unknown. */
export function costOf(usage: Usage): number | null {
  return usage.unpricedCalls > 0 ? null : usage.knownUsd;
}

export const tokensOf = ({ inputTokens, outputTokens }: Pick<Usage, 'inputTokens' | 'outputTokens'>): number =>
  inputTokens + outputTokens;
