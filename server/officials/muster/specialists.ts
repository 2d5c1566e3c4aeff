import { fact, type Sentence } from '../../../shared/facts/index.ts';
import type { Need } from '../../../shared/muster.ts';
import type { Office } from '../../../shared/officials.ts';

/** The ministers who can own each kind of work, the most fitting first. */
export const OWNERS: Record<Need, readonly Office[]> = {
  frontend: ['works'],
  api: ['works'],
  database: ['works', 'war'],
  auth: ['works', 'justice'],
  payments: ['works'],
  deployment: ['war', 'works'],
  testing: ['justice', 'works'],
  mobile: ['works'],
  'data-ml': ['revenue', 'works'],
  compliance: ['justice'],
  security: ['justice'],
  performance: ['works', 'war'],
  code: ['works'],
  analysis: ['revenue'],
  research: ['historian'],
  writing: ['rites'],
  translation: ['rites'],
};

/** The needs that earn a clerk of their own, those in which a mistake costs most first. */
export const SPECIALITIES: readonly Need[] = [
  'payments',
  'auth',
  'security',
  'compliance',
  'database',
  'testing',
  'deployment',
  'data-ml',
  'mobile',
  'api',
  'frontend',
  'performance',
  'translation',
];

export const ENTERPRISE_EXTRAS: { title: string; covers: Need[]; reason: Sentence }[] = [
  { title: 'compliance', covers: ['compliance'], reason: fact('forCompliance') },
  { title: 'reliability', covers: ['deployment'], reason: fact('forReliability') },
  { title: 'security', covers: ['security'], reason: fact('forSecurity') },
];

/** Who takes over from a minister who keeps failing. Each has at least the tools of the one they follow. */
export const UNDERSTUDIES: Partial<Record<string, readonly Office[]>> = { works: ['war'], war: ['works'] };
export const ANY_UNDERSTUDY: readonly Office[] = ['works', 'war'];

export const TEAM_SIZE = { simple: 3, standard: 6, complex: 8, enterprise: 12 } as const;

export const PRIORITY = { base: 1, minister: 2, extra: 3, specialist: 4, background: 5 } as const;
