import { setImmediate } from 'node:timers/promises';

const MAX_BUSY_MS = 10;

/** Thousands of small file operations are several times faster made at once, with a pause for the server in between. */
export async function* paced<Item>(items: Iterable<Item> | AsyncIterable<Item>): AsyncGenerator<Item> {
  let since = performance.now();
  for await (const item of items) {
    yield item;
    if (performance.now() - since < MAX_BUSY_MS) continue;
    await setImmediate();
    since = performance.now();
  }
}
