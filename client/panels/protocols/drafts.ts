/** An edit that is not saved. It outlives a reload, and a visit to another tab of the page. */
export interface Draft {
  id: string;
  text: string;
  /** The saved text that the edit began from. */
  base?: string;
}

/** The address of the editor for a protocol that has no name yet. No name starts with `+`. */
export const NEW = '+';

const keyOf = (address: string): string => `vermilion.protocol.${address}`;

export function draftAt(address: string): Draft | undefined {
  return JSON.parse(sessionStorage.getItem(keyOf(address)) ?? 'null') ?? undefined;
}

export function keepDraft(address: string, draft: Draft | undefined): void {
  if (draft) sessionStorage.setItem(keyOf(address), JSON.stringify(draft));
  else sessionStorage.removeItem(keyOf(address));
}
