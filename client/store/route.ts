import { useMemo, useSyncExternalStore } from 'react';
import { orNothing } from '../../shared/values.ts';

/** `#/memorials/e1/tree` is `['memorials', 'e1', 'tree']`; the court itself is `[]`. */
function parseAddress(hash: string): string[] {
  if (!hash.startsWith('#/')) return [];
  return orNothing(() => hash.slice(2).split('/').filter(Boolean).map(decodeURIComponent)) ?? [hash];
}

export const href = (...parts: string[]): string => `#/${parts.map(encodeURIComponent).join('/')}`;

export function navigate(...parts: string[]): void {
  location.hash = href(...parts);
  // The browser's own event comes a task later, and keys pressed until then would go to the view that was left.
  dispatchEvent(new HashChangeEvent('hashchange'));
}

/** Changes the address without adding to the history. */
export function redirect(...parts: string[]): void {
  location.replace(href(...parts));
}

function subscribe(onChange: () => void): () => void {
  addEventListener('hashchange', onChange);
  return () => removeEventListener('hashchange', onChange);
}

export function useRoute(): string[] {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  return useMemo(() => parseAddress(hash), [hash]);
}
