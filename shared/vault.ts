import type { Shape } from './answers/index.ts';

/** The categories that an official may save under. */
export const FACT_CATEGORIES = ['personal', 'preference', 'project', 'decision'] as const;
export const CATEGORIES = [...FACT_CATEGORIES, 'daily_summary', 'lesson', 'knowledge'] as const;
export type Category = (typeof CATEGORIES)[number];

export type Finder = Shape<'Finder'>;
export type Hit = Shape<'Hit'>;

/** The notice `vault`. */
export type VaultStatus = Shape<'VaultStatus'>;
export type KnowledgeFile = Shape<'KnowledgeFile'>;

export function memoryHref(id: string): string {
  return `#/vault/${id}`;
}
export const SEARCH_MODES = ['keyword', 'vector', 'fused', 'reranked'] as const;
