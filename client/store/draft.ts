import { flushSync } from 'react-dom';
import { createJSONStorage, persist } from 'zustand/middleware';
import { createStore } from 'zustand/vanilla';
import type { Issue } from '../../shared/commands.ts';
import { navigate } from './route.ts';

/** Unsent words. They outlive a reload, and are each tab's own. */
interface Unsent {
  edict: Issue;
  /** By memorial. */
  replies: Record<string, string>;
}

export const unsent = createStore<Unsent>()(
  persist((): Unsent => ({ edict: { text: '' }, replies: {} }), {
    name: 'vermilion-unsent',
    version: 1,
    storage: createJSONStorage(() => sessionStorage),
  }),
);

export const EDICT_BOX = 'edict-box';

export function changeDraft(change: Partial<Issue>): void {
  unsent.setState(({ edict }) => ({ edict: { ...edict, ...change } }));
}

/** Takes the user to the edict box, with `change` made to what it holds. */
export function beginEdict(change: Partial<Issue> = {}): void {
  flushSync(() => {
    changeDraft(change);
    navigate();
  });
  const box = document.getElementById(EDICT_BOX) as HTMLTextAreaElement;
  box.focus();
  box.setSelectionRange(box.value.length, box.value.length);
}

/** What was typed while `sent` was on its way, and so still belongs in the box. */
export const typedSince = (sent: string, now: string): string => (now.startsWith(sent) ? now.slice(sent.length) : now);
