import { flushSync } from 'react-dom';
import { createJSONStorage, persist } from 'zustand/middleware';
import { createStore } from 'zustand/vanilla';
import type { Issue } from '../../shared/commands.ts';
import { attach } from './attachments.ts';
import { navigate } from './route.ts';

/** Unsent words. They outlive a reload, and are each tab's own. */
interface Unsent {
  /** It has a `workspace` only where a template has put one in place of the current project. */
  edict: Issue;
  /** By memorial, or by `MEMORIAL/ASSIGNMENT` for words to one official. */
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

/** A template's workspace holds for this one edict. */
export function fillDraft(template: Issue): void {
  // An edict has an official or a protocol, never both.
  const displaced = template.official || template.protocol ? { official: undefined, protocol: undefined } : {};
  changeDraft({ workspace: undefined, ...displaced, ...template });
}

export function setReply(key: string, text: string): void {
  const { [key]: _before, ...others } = unsent.getState().replies;
  unsent.setState({ replies: text ? { ...others, [key]: text } : others });
}

/** Takes the user to the edict box, with `change` made to what it holds and `files` attached. Typed words stay. */
export function beginEdict(change: Partial<Issue> = {}, files: File[] = []): void {
  flushSync(() => {
    if (files.length > 0) attach(EDICT_BOX, files);
    changeDraft(change);
    navigate();
  });
  const box = document.getElementById(EDICT_BOX) as HTMLTextAreaElement;
  box.focus();
  box.setSelectionRange(box.value.length, box.value.length);
}

/** Begins an edict to one official. An edict has an official or a protocol, never both. */
export function addressEdict(official: string, files: File[] = []): void {
  beginEdict({ official: official === 'chancellor' ? undefined : official, protocol: undefined }, files);
}

/** What was typed while `sent` was on its way, and so still belongs in the box. */
export const typedSince = (sent: string, now: string): string => (now.startsWith(sent) ? now.slice(sent.length) : now);
