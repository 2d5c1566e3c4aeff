import type { Tier } from './events/core.ts';

export const TIERS = ['simple', 'standard', 'complex', 'enterprise'] as const;

export function atLeast(tier: Tier, floor: Tier | 'never'): boolean {
  return floor !== 'never' && TIERS.indexOf(tier) >= TIERS.indexOf(floor);
}

/** The kinds of work that a brief can call for. */
export const NEEDS = [
  'frontend',
  'api',
  'database',
  'auth',
  'payments',
  'deployment',
  'testing',
  'mobile',
  'data-ml',
  'compliance',
  'security',
  'performance',
  'code',
  'analysis',
  'research',
  'writing',
  'translation',
] as const;
export type Need = (typeof NEEDS)[number];
