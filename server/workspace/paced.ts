import { setImmediate } from 'node:timers/promises';

const MAX_BUSY_MS = 10;
/** Each write waits for the disk, and they can wait together. */
const FLUSHED_AT_ONCE = 32;

/**
 * Thousands of small file operations are several times faster made synchronously. Awaiting the result between them
 * lets the rest of the server have its turn.
 */
export function pacer(): () => Promise<void> | undefined {
  let since = performance.now();
  const rest = async (): Promise<void> => {
    await setImmediate();
    since = performance.now();
  };
  return () => (performance.now() - since < MAX_BUSY_MS ? undefined : rest());
}

/** For work that flushes a file. The results are in the order of the items. */
export async function inBatches<Item, Result>(items: Item[], work: (item: Item) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  for (let start = 0; start < items.length; start += FLUSHED_AT_ONCE) {
    results.push(...(await Promise.all(items.slice(start, start + FLUSHED_AT_ONCE).map(work))));
  }
  return results;
}
