import type { Court } from '../court.ts';

/**
 * Keeps one thing running for as long as `keyOf` gives the same value, and nothing while it gives none. `start` must
 * end its work when the signal fires.
 */
export function whileConfigured(court: Court, keyOf: () => unknown, start: (signal: AbortSignal) => void): void {
  if (!court.resident) return;
  let running: { key: string | undefined; stop: AbortController } | undefined;
  const follow = (): void => {
    const key = JSON.stringify(keyOf());
    if (key === running?.key) return;
    running?.stop.abort();
    running = { key, stop: new AbortController() };
    if (key !== undefined) start(running.stop.signal);
  };
  court.onStart(() => {
    follow();
    court.onClose(court.settings.onChange(follow));
  });
  court.onClose(() => running?.stop.abort());
}
