import type { Memory } from './events/vault.ts';

/** The categories that an official may save under. */
export const FACT_CATEGORIES = ['personal', 'preference', 'project', 'decision'] as const;
export const CATEGORIES = [...FACT_CATEGORIES, 'daily_summary', 'lesson', 'knowledge'] as const;
export type Category = (typeof CATEGORIES)[number];

/** How a search came upon a memory. `neighbour`: a passage beside it matched. `nearest`: little else was closer. */
export type Finder = 'words' | 'meaning' | 'neighbour' | 'nearest';

export interface Hit extends Memory {
  /** Empty in a listing without a query. */
  foundBy: Finder[];
  /** The text of the memory it supersedes. */
  formerly?: string;
}

/** The notice `vault`. */
export interface VaultStatus {
  count: number;
  /** How many of them have given way to a newer one, and are shown only as its former text. */
  superseded: number;
  /** Changes whenever a memory does. */
  seq: number;
  /** Memories still without a vector. */
  unembedded: number;
  /** Keyword search serves alone in every state but `ready`. `idle`: no memory has needed the model yet. */
  model: {
    name: string;
    state: 'off' | 'idle' | 'fetching' | 'loading' | 'ready' | 'failed';
    done?: number;
    error?: string;
  };
}

/** An uploaded document, as `GET /api/knowledge` lists it. */
export interface KnowledgeFile {
  source: string;
  official?: string;
  passages: number;
  unembedded: number;
}

export function memoryHref(id: string): string {
  return `#/vault/${id}`;
}
