import type { Memory } from '../../shared/events/vault.ts';
import type { Remote } from './remote.ts';
import type { Stored } from './search/rows.ts';
import type { IndexService } from './search/service.ts';

export type Index = Remote<IndexService>;
export type NewMemory = Omit<Memory, 'id' | 'createdAt'> & Partial<Pick<Memory, 'id' | 'createdAt'>>;
export type Change = Partial<Omit<Memory, 'id' | 'createdAt'>>;

/** A large batch is journaled this many at a time, with the kernel's own work in between. */
export const SLICE = 500;

/** What a write has of the vault. */
export interface Records {
  index(): Promise<Index>;
  /** The earlier version is erased. */
  rewrite(stored: Stored, change: Change, by: string): Memory;
}
