import { foldersOf, isFolderChange, movesAmong, reversed } from '../../../shared/changes.ts';
import type { Change } from '../../../shared/events/tools.ts';
import { fact, type Sentence } from '../../../shared/facts/index.ts';
import { addChange, attributed } from '../../../shared/fold/files.ts';
import { type BulkChange, dueFor } from '../../../shared/fold/tools.ts';
import type { Memorial } from '../../../shared/memorial.ts';
import { groupBy } from '../../../shared/values.ts';
import { byBulk, type Pending } from '../bulk.ts';
import { hashOf } from '../disk.ts';
import { isGitIndex } from '../git-index.ts';
import { childOf, entriesOf } from '../names.ts';
import { pacer } from '../paced.ts';
import { gitFolderHolding, isHistory, isObject, isScratch } from '../repository.ts';
import { look, UNREAD } from '../sight.ts';
import { isAt } from './apply.ts';
import type { Site } from './placing.ts';
import type { Reversing } from './record.ts';
import type { Store } from './store.ts';

/** Stands in place of the hash of content that could not be kept. */
export const NOT_KEPT = 'not-kept';

const EMPTY = hashOf('');

type Kind = Reversing['kind'];
type Due = Change & { unattributed?: boolean };

const towards = <Given extends Change>(kind: Kind, change: Given): Given =>
  kind === 'undo' ? reversed(change) : { ...change };

const whyMissing = (kept: Store, version: string): Sentence => fact(kept.isLocked(version) ? 'copyLocked' : 'copyGone');

/** The chosen files, each with the other end of its move. */
function chosenAmong(changes: Due[], paths: Set<string> | undefined): Due[] {
  if (!paths) return changes;
  const moved = new Set([...movesAmong(changes)].filter((ends) => ends.some(({ path }) => paths.has(path))).flat());
  return changes.filter((change) => paths.has(change.path) || moved.has(change));
}

/** Leaves out what would overwrite later work, or take away the last copy of a file that cannot go back to its place. */
async function planFiles({ root, kept }: Site, memorial: Memorial, wanted: Due[], plan: Reversing): Promise<Change[]> {
  const stays = new Map<Change, Sentence>();
  const inForce = memorial.files.filter(({ undone }) => !undone);
  const standing = groupBy(inForce, ({ path }) => path);
  const replaced = new Set(memorial.folders?.map(({ path }) => path));
  const pace = pacer();
  const open: Change[] = [];
  for (const change of wanted) if (change.unattributed) stays.set(change, fact('notKnownWhose'));
  for (const change of attributed(wanted)) {
    const found = await look(root, change.path);
    const seen = found?.stats.isDirectory() && replaced.has(change.path) ? undefined : found;
    const [first, second] = plan.kind === 'undo' ? (standing.get(change.path) ?? []) : [];
    if (isAt(seen, change.before, change.mode)) {
      open.push(change);
      if (second) plan.partly.push(change.path);
    } else if (isAt(seen, (first ? reversed(first) : change).after)) plan.settled.push(change.path);
    else stays.set(change, fact(found?.version.startsWith(UNREAD) ? 'notReadable' : 'changedSince'));
    await pace();
  }
  const unkept = (version: string | null): boolean => version !== null && !kept.has(version);
  const unknown = attributed(wanted).some(({ after }) => after === NOT_KEPT);
  const lacking = new Set<string>();
  for (let count = -1; count !== stays.size; ) {
    count = stays.size;
    const going = open.filter((change) => !stays.has(change));
    const [freed, missed, stuck] = [
      going.map(({ before }) => before),
      [...stays.keys()].map(({ after }) => after),
      [...stays.keys()].map(({ before }) => before),
    ].map((versions) => new Set(versions));
    for (const change of going) {
      if (unkept(change.after) && !freed?.has(change.after)) {
        const reason = stuck?.has(change.after) ? fact('changedSince') : whyMissing(kept, change.after as string);
        stays.set(change, reason);
        // A bare repository is listed file by file, but is of no use without its objects.
        const bare = gitFolderHolding(change.path);
        if (bare === undefined || lacking.has(bare)) continue;
        lacking.add(bare);
        for (const other of going) if (other.path.startsWith(bare)) stays.set(other, reason);
      } else if (
        (missed?.has(change.before) && change.before !== null && change.before !== EMPTY) ||
        (unknown && change.after === null && unkept(change.before))
      )
        stays.set(change, fact('onlyCopy'));
    }
  }
  for (const [{ path }, reason] of stays) plan.skipped.push({ path, reason });
  return open.filter((change) => !stays.has(change));
}

function* filesUnder(root: string, folder: string): Generator<string> {
  for (const [name, entry] of entriesOf(root, folder)) {
    if (entry.isDirectory()) yield* filesUnder(root, childOf(folder, name));
    else yield childOf(folder, name);
  }
}

/** A repository goes back whole or not at all. Objects stay while it does, since later work may rest on them. */
async function planRepository(root: string, folder: string, changes: Pending[]): Promise<Pending[] | undefined> {
  for (const change of changes.filter(
    (one) => !isFolderChange(one) && (isHistory(one) || isGitIndex(one.path)) && !isObject(one.path),
  )) {
    const seen = await look(root, change.path);
    if (!isAt(seen, change.before) && !isAt(seen, change.after)) return undefined;
  }
  // The folders of whole repositories that go: this one, or that of a submodule in it.
  const removed = new Set(changes.flatMap(({ path, after }) => (after === null ? [path] : [])));
  const going = [...removed].filter((path) => path === folder || removed.has(`${path}/objects`));
  const known = new Set(changes.map(({ path }) => path));
  if (going.some((gone) => [...filesUnder(root, gone)].some((path) => !known.has(path)))) return undefined;
  return changes.filter(
    ({ path, after }) => after !== null || !isObject(path) || going.some((gone) => path.startsWith(`${gone}/`)),
  );
}

async function planBulk(
  { root, kept }: Site,
  parts: BulkChange[],
  taken: Set<string>,
  plan: Reversing,
): Promise<Pending[]> {
  const { path, kind } = parts[0] as BulkChange;
  const skip = (reason: Sentence): [] => {
    plan.skipped.push({ path: `${path}/`, reason });
    return [];
  };
  if (parts.some(({ unattributed }) => unattributed)) return skip(fact('notKnownWhose'));
  const [files, folders]: [Change[], Change[]] = [[], []];
  for (const { list } of parts) {
    const bytes = await kept.read(list, Infinity);
    if (!bytes) return skip(fact('copyGone'));
    for (const change of JSON.parse(bytes.toString()) as Change[])
      addChange(isFolderChange(change) ? folders : files, change);
  }
  const changes = [files, folders]
    .flatMap((list) => [...new Map(list.map((change) => [change.path, change])).values()])
    .filter((change) => !taken.has(change.path))
    .map((change): Pending => ({ ...towards(plan.kind, change), bulk: { path, kind } }));
  const planned = kind === 'repository' ? await planRepository(root, path, changes) : changes;
  if (planned?.length === 0) plan.settled.push(path);
  return planned ?? skip(fact('repositoryMovedOn'));
}

/** Leaves out each repository that needs a content which is neither kept nor in one of the files that go. */
async function withWholeRepositories({ root, kept }: Site, changes: Pending[], plan: Reversing): Promise<Pending[]> {
  const freed = new Set(changes.map(({ before }) => before));
  const dropped = new Set<Pending>();
  const pace = pacer();
  for (const { kind, path, changes: own } of byBulk(changes).values()) {
    if (kind !== 'repository') continue;
    for (const change of own) {
      const { after } = change;
      await pace();
      if (after === null || isFolderChange(change) || freed.has(after) || kept.has(after)) continue;
      if (isAt(await look(root, change.path), after)) continue;
      dropped.add(change);
      if (isScratch(change.path)) continue;
      plan.skipped.push({ path: `${path}/`, reason: whyMissing(kept, after) });
      for (const other of own) dropped.add(other);
      break;
    }
  }
  return changes.filter((change) => !dropped.has(change));
}

/** The changes that take an edict's work back, or put it in place again: all of it, or that at `paths`. */
export async function planReversal(
  site: Site,
  memorial: Memorial,
  kind: Kind,
  paths?: Set<string>,
): Promise<{ plan: Reversing; changes: Pending[] }> {
  const plan: Reversing = { kind, whole: paths ? undefined : true, skipped: [], settled: [], partly: [] };
  const due = (list: Memorial['files'] = []): Due[] => dueFor(kind, list).map((change) => towards(kind, change));
  const files = await planFiles(site, memorial, chosenAmong(due(memorial.files), paths), plan);
  const taken = new Set(files.map(({ path }) => path));
  const bulks = (memorial.bulks ?? []).filter(({ path }) => paths?.has(path) ?? true);
  const changes: Pending[][] = [files];
  for (const { path, undoneAt } of dueFor(kind, bulks)) {
    changes.push(
      await planBulk(
        site,
        bulks.filter((part) => part.path === path && part.undoneAt === undoneAt),
        taken,
        plan,
      ),
    );
  }
  const going = await withWholeRepositories(site, changes.flat(), plan);
  const around = new Set(going.flatMap(({ path }) => [...foldersOf(path), path]));
  const folders = attributed(due(memorial.folders)).filter(({ path }) => !paths || around.has(path) || paths.has(path));
  return { plan, changes: [...going, ...folders] };
}
