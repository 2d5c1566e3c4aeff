import { fact, type Sentence } from './facts/index.ts';
import type { Memorial } from './memorial.ts';
import type { Settings } from './settings/index.ts';
import { tokensOf } from './usage.ts';

/** Names the part of the edict's budget that is spent, if any. */
export function spentBudget({ usage, budgetFrom }: Memorial, budget: Settings['budget']): Sentence | undefined {
  if (usage.modelCalls - budgetFrom.modelCalls >= budget.modelCalls)
    return fact('modelCalls', { n: budget.modelCalls });
  if (tokensOf(usage) - tokensOf(budgetFrom) >= budget.tokens) return fact('tokens', { n: budget.tokens });
  if (usage.knownUsd - budgetFrom.knownUsd >= budget.usd) return `$${budget.usd}`;
  if (usage.ms - budgetFrom.ms >= budget.minutes * 60_000) return fact('minutesOfWork', { n: budget.minutes });
  return undefined;
}
