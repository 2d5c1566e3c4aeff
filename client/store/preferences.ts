import { persist } from 'zustand/middleware';
import { createStore } from 'zustand/vanilla';
import type { Language } from './court.ts';

/** What this browser remembers. */
export interface Preferences {
  token: string;
  /** Null follows the browser. */
  language: Language | null;
  notify: boolean;
  chime: boolean;
  /** The side column is wide, for reading. */
  wide: boolean;
}

export const preferences = createStore<Preferences>()(
  persist((): Preferences => ({ token: '', language: null, notify: false, chime: false, wide: false }), {
    name: 'vermilion',
    version: 1,
  }),
);
