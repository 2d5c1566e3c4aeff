/** As a file manager sorts: `page 2` before `page 10`, whatever the case. */
const collator = new Intl.Collator('en', { numeric: true });

export const byName = (a: string, b: string): number => collator.compare(a, b) || (a < b ? -1 : Number(a > b));

/** The first `count` in order. Most items cost one comparison, where sorting a large folder would cost seventeen. */
export function firstOf<Item>(items: Iterable<Item>, count: number, compare: (a: Item, b: Item) => number): Item[] {
  let best: Item[] = [];
  let bar: Item | undefined;
  for (const item of items) {
    if (bar !== undefined && compare(item, bar) >= 0) continue;
    if (best.push(item) < count * 2) continue;
    best = best.sort(compare).slice(0, count);
    bar = best.at(-1);
  }
  return best.sort(compare).slice(0, count);
}
