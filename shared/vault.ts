import type { Shape } from './answers/index.ts';
import type { Memory } from './events/vault.ts';

/** The categories that an official may save under. */
export const FACT_CATEGORIES = ['personal', 'preference', 'project', 'decision'] as const;
export const CATEGORIES = [...FACT_CATEGORIES, 'daily_summary', 'lesson', 'knowledge'] as const;
export type Category = (typeof CATEGORIES)[number];

/** What is about the user, wherever they work. Any other memory that an edict leaves belongs to its project. */
export const isAboutUser = (category: Category): boolean => category === 'personal' || category === 'preference';

/** Tells a model what its choice of category decides. */
export const CATEGORY_REACH = 'personal, preference: true in all projects. Others: only this one';

/** What is written from memorials, and so holds only for as long as what they were given does. */
export const isDerived = (category: Category): boolean => category === 'daily_summary' || category === 'lesson';

/** Such as `2026-03-14`, in this machine's time zone. */
export function dayOf(time: number | Date): string {
  const date = new Date(time);
  return [date.getFullYear(), date.getMonth() + 1, date.getDate()].map((n) => String(n).padStart(2, '0')).join('-');
}

export function whenTrue({ asOf, editedAt, createdAt }: Memory): string {
  return asOf ?? dayOf(editedAt ?? createdAt);
}

export type Traces = Shape<'Traces'>;
export type FollowedFolder = Shape<'FollowedFolder'>;
export type Finder = Shape<'Finder'>;
export type Hit = Shape<'Hit'>;

/** The notice `vault`. */
export type VaultStatus = Shape<'VaultStatus'>;
export type KnowledgeFile = Shape<'KnowledgeFile'>;

export function memoryHref(id: string): string {
  return `#/vault/${id}`;
}
export const SEARCH_MODES = ['keyword', 'vector', 'fused', 'reranked'] as const;
