import type { Shape } from './answers/index.ts';

export const OFFICES = [
  'chancellor',
  'revenue',
  'works',
  'rites',
  'war',
  'justice',
  'personnel',
  'historian',
  'censor',
] as const;
export type Office = (typeof OFFICES)[number];

/** Stands in place of an official's id on a clerk's assignment. */
export const CLERK = 'clerk';

export function isOffice(id: string): id is Office {
  return (OFFICES as readonly string[]).includes(id);
}

/** An official as the page knows them. */
export interface RosterEntry {
  id: string;
  /** Given by the user. The page has its own names for the nine offices. */
  name?: string;
  work: string;
  /** Seed of a generated look. */
  look?: string;
  model?: string;
}

/** The built-in officials and the appointees, less those dismissed. Without a chancellor no edict could start. */
export function servingIds(officials: Record<string, { dismissed?: boolean }>): string[] {
  const serves = (id: string): boolean => id === 'chancellor' || (id !== CLERK && !officials[id]?.dismissed);
  return [...new Set([...OFFICES, ...Object.keys(officials)])].filter(serves);
}

export type OfficialSettings = Shape<'OfficialSettings'>;
export type OfficialsView = Shape<'OfficialsView'>;
