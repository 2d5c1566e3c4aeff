import type { Category } from '../../../shared/vault.ts';

export interface Filter {
  categories?: readonly Category[];
  /** Only what this official wrote or owns. */
  official?: string;
  /** Only what this reader may recall: the court's memories, their workspace's and their own. */
  reader?: { official?: string; workspace?: string };
}

/** What filters ask about. Memories that agree in all of it share one shelf, so a filter is decided once for them. */
export interface Shelf {
  category: Category;
  author: string;
  official: string | null;
  workspace: string | null;
}

export interface Entry {
  /** The `seq` of the memory's first version. */
  key: number;
  shelf: Shelf;
  /** Retired or superseded. */
  hidden: boolean;
  before?: Entry;
  after?: Entry;
  run?: Run;
}

/** The passages of one source, linked in order. */
interface Run {
  last?: Entry;
}

export interface Filing extends Shelf {
  key: number;
  source: string | null;
  hidden: number;
}

function accepts({ categories, official, reader }: Filter, shelf: Shelf): boolean {
  if (categories && !categories.includes(shelf.category)) return false;
  if (official && shelf.official !== official && shelf.author !== official) return false;
  if (!reader) return true;
  return [null, reader.official].includes(shelf.official) && [null, reader.workspace].includes(shelf.workspace);
}

function intern<Value>(known: Map<string, Value>, name: string, fresh: Value): Value {
  if (!known.has(name)) known.set(name, fresh);
  return known.get(name) as Value;
}

/** Every memory's place, kept in memory so that filtering and finding neighbours cost no query. */
export class Catalogue {
  readonly entries = new Map<number, Entry>();
  private readonly shelves = new Map<string, Shelf>();
  private readonly runs = new Map<string, Run>();

  /** `key` must not be present. */
  add({ key, source, hidden, category, author, official, workspace }: Filing): Entry {
    const owner = `${official}\0${workspace}`;
    const shelf = intern(this.shelves, `${category}\0${author}\0${owner}`, { category, author, official, workspace });
    const run = source === null ? undefined : intern(this.runs, `${source}\0${owner}`, {});
    const entry: Entry = { key, shelf, hidden: hidden === 1, before: run?.last, after: undefined, run };
    this.entries.set(key, entry);
    if (!run) return entry;
    while (entry.before && entry.before.key > key) [entry.before, entry.after] = [entry.before.before, entry.before];
    if (entry.before) entry.before.after = entry;
    if (entry.after) entry.after.before = entry;
    else run.last = entry;
    return entry;
  }

  remove({ key, before, after, run }: Entry): void {
    this.entries.delete(key);
    if (before) before.after = after;
    if (after) after.before = before;
    else if (run) run.last = before;
  }

  admission(filter: Filter): (entry: Entry) => boolean {
    const open = new Set([...this.shelves.values()].filter((shelf) => accepts(filter, shelf)));
    return (entry) => !entry.hidden && open.has(entry.shelf);
  }
}
