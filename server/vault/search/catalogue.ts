import type { Versions } from '../../../shared/fold/vault.ts';
import { type Category, isDerived } from '../../../shared/vault.ts';

export interface Filter {
  categories?: readonly Category[];
  /** Only what this official wrote or owns. */
  official?: string;
  /** Only what belongs to one of these workspaces. Null stands for what belongs to none. */
  workspaces?: (string | null)[];
  /** Only what this reader may recall: the court's memories, their workspace's and their own. */
  reader?: { official?: string; workspace?: string };
  /** Only what was true from the first of these days to the second. */
  days?: [string, string];
  /** False leaves out whatever has a source. */
  passages?: boolean;
}

/** What filters ask about. Memories that agree in all of it share one shelf, so a filter is decided once for them. */
export interface Shelf {
  category: Category;
  author: string;
  official: string | null;
  workspace: string | null;
  passage: boolean;
}

export interface Entry {
  /** The `seq` of the memory's first version. */
  key: number;
  id: string;
  shelf: Shelf;
  day: string;
  editedAt: number;
  drewOn?: Versions;
  /** Retired or superseded. */
  hidden: boolean;
  before?: Entry;
  after?: Entry;
  run?: Run;
}

/** The passages of one source, or the memories of one batch, linked in order. */
interface Run {
  last?: Entry;
}

/** What follows from the memories that a text drew on, and from those that they drew on. */
export interface Lineage {
  /** One of them has been corrected, superseded, retired or deleted since. */
  outdated: boolean;
  /** A reader must be each of these officials, and in each of these workspaces. */
  officials: string[];
  workspaces: string[];
}

const OUTDATED: Lineage = { outdated: true, officials: [], workspaces: [] };

export interface Filing extends Omit<Shelf, 'passage'> {
  key: number;
  id: string;
  batch: string | null;
  day: string;
  editedAt: number;
  /** JSON. */
  drewOn: string | null;
  source: string | null;
  hidden: number;
}

function accepts({ categories, official, workspaces, reader, passages = true }: Filter, shelf: Shelf): boolean {
  if (shelf.passage && !passages) return false;
  if (categories && !categories.includes(shelf.category)) return false;
  if (official && shelf.official !== official && shelf.author !== official) return false;
  if (workspaces && !workspaces.includes(shelf.workspace)) return false;
  if (!reader) return true;
  return [null, reader.official].includes(shelf.official) && [null, reader.workspace].includes(shelf.workspace);
}

function allows({ outdated, officials, workspaces }: Lineage, reader: Filter['reader']): boolean {
  if (outdated || !reader) return !outdated;
  return officials.every((one) => one === reader.official) && workspaces.every((one) => one === reader.workspace);
}

function intern<Value>(known: Map<string, Value>, name: string, fresh: Value): Value {
  if (!known.has(name)) known.set(name, fresh);
  return known.get(name) as Value;
}

/** Every memory's place, kept in memory so that filtering and finding neighbours cost no query. */
export class Catalogue {
  readonly entries = new Map<number, Entry>();
  passages = 0;
  private readonly byId = new Map<string, Entry>();
  private readonly shelves = new Map<string, Shelf>();
  private readonly runs = new Map<string, Run>();
  /** Worked out when asked for and dropped at any change, so no order of writes can leave one wrong. */
  private readonly lineages = new Map<Entry, Lineage>();

  /** `key` must not be present. */
  add({ key, id, source, batch, hidden, day, editedAt, drewOn, category, author, official, workspace }: Filing): Entry {
    const passage = source !== null;
    const owner = `${passage}\0${official}\0${workspace}`;
    const shelf = intern(this.shelves, `${category}\0${author}\0${owner}`, {
      category,
      author,
      official,
      workspace,
      passage,
    });
    const series = source ?? batch;
    const run = series === null ? undefined : intern(this.runs, `${series}\0${owner}`, {});
    const entry: Entry = {
      key,
      id,
      shelf,
      day,
      editedAt,
      hidden: hidden === 1,
      before: run?.last,
      after: undefined,
      run,
    };
    if (drewOn) entry.drewOn = JSON.parse(drewOn);
    this.entries.set(key, entry);
    this.byId.set(id, entry);
    this.passages += Number(passage);
    if (this.lineages.size > 0) this.lineages.clear();
    if (!run) return entry;
    while (entry.before && entry.before.key > key) [entry.before, entry.after] = [entry.before.before, entry.before];
    if (entry.before) entry.before.after = entry;
    if (entry.after) entry.after.before = entry;
    else run.last = entry;
    return entry;
  }

  remove({ key, id, shelf, before, after, run }: Entry): void {
    this.byId.delete(id);
    this.passages -= Number(shelf.passage);
    this.lineages.clear();
    this.entries.delete(key);
    if (before) before.after = after;
    if (after) after.before = before;
    else if (run) run.last = before;
  }

  hide(entry: Entry, hidden: boolean): void {
    entry.hidden = hidden;
    this.lineages.clear();
  }

  /** Whether a memory passes the filter, in force or not. */
  selection(filter: Filter): (entry: Entry) => boolean {
    const open = new Set([...this.shelves.values()].filter((shelf) => accepts(filter, shelf)));
    const { days } = filter;
    return ({ shelf, day }) => open.has(shelf) && (!days || (day >= days[0] && day <= days[1]));
  }

  admission(filter: Filter): (entry: Entry) => boolean {
    const selects = this.selection(filter);
    return (entry) =>
      !entry.hidden && selects(entry) && (!entry.drewOn || allows(this.lineageOf(entry), filter.reader));
  }

  lineageOf(entry: Entry): Lineage {
    const known = this.lineages.get(entry);
    if (known) return known;
    // An imported memory could draw on itself.
    this.lineages.set(entry, OUTDATED);
    const lineage = this.lineage(entry.drewOn ?? {});
    this.lineages.set(entry, lineage);
    return lineage;
  }

  lineage(drewOn: Versions): Lineage {
    const [officials, workspaces] = [new Set<string>(), new Set<string>()];
    for (const [id, editedAt] of Object.entries(drewOn)) {
      const source = this.byId.get(id);
      // A plan is retired because it failed, which makes nothing untrue.
      if (source?.editedAt !== editedAt || (source.hidden && !isDerived(source.shelf.category))) return OUTDATED;
      const above = this.lineageOf(source);
      if (above.outdated) return OUTDATED;
      for (const one of [source.shelf.official, ...above.officials]) if (one) officials.add(one);
      for (const one of [source.shelf.workspace, ...above.workspaces]) if (one) workspaces.add(one);
    }
    return { outdated: false, officials: [...officials].sort(), workspaces: [...workspaces].sort() };
  }
}
