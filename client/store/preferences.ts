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
  /** A memorial that has ended opens in the reading view. */
  reading: boolean;
  diff: 'split' | 'unified';
}

export const preferences = createStore<Preferences>()(
  persist(
    (): Preferences => ({
      token: '',
      language: null,
      notify: false,
      chime: false,

      reading: true,
      diff: 'split',
    }),
    {
      name: 'vermilion',
      version: 1,
    },
  ),
);
