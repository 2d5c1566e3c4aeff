import { useSyncExternalStore } from 'react';

function subscribe(onChange: () => void): () => void {
  document.addEventListener('visibilitychange', onChange);
  return () => document.removeEventListener('visibilitychange', onChange);
}

/** Whether the tab is in view. What a hidden one draws has not been seen. */
export const useVisible = (): boolean => useSyncExternalStore(subscribe, () => !document.hidden);
