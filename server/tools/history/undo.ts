import { rm, rmdir } from 'node:fs/promises';
import type { CourtEvent, Payload } from '../../../shared/events/index.ts';
import { fact } from '../../../shared/facts/index.ts';
import type { Undone } from '../../../shared/files.ts';
import { causeOf, ToldError } from '../../errors.ts';
import { inBatches } from '../paced.ts';
import { type Bounds, locate } from '../paths.ts';
import { foldersOf } from './compare.ts';
import { draftOf, replaceFile, versionOf } from './disk.ts';
import type { Versions } from './versions.ts';
import type { WorkspaceHistory } from './workspaces.ts';

const CHANGED_SINCE = fact('changedSince');
const PARTLY_UNDONE = fact('partlyUndone');

type Recorded = Payload<'file_changed'>;

/** The changes not yet undone, by path, oldest first. */
export function standingChanges(events: readonly CourtEvent[]): Map<string, Recorded[]> {
  const standing = new Map<string, Recorded[]>();
  for (const { type, payload } of events) {
    if (type === 'changes_undone') for (const path of payload.restored) standing.delete(path);
    if (type !== 'file_changed') continue;
    const changes = standing.get(payload.path) ?? [];
    changes.push(payload);
    standing.set(payload.path, changes);
  }
  return standing;
}

/** The changes that can be taken back from `present` without losing anybody else's work, oldest first. */
function reversible(changes: Recorded[], present: string | null): Recorded[] {
  let version = present;
  // A file that is still as `before` was not reached before a crash, or has been put back already.
  const blocked = changes.findLastIndex(({ before, after }) => {
    if (version !== after && version !== before) return true;
    version = before;
    return false;
  });
  const start = changes.findIndex(({ before }) => before === present);
  return start >= 0 && start <= blocked ? changes.slice(start) : changes.slice(blocked + 1);
}

/** Removes the folders that were made for these files, innermost first, where they are empty again. */
async function removeFolders(bounds: Bounds, removed: Recorded[]): Promise<void> {
  const tops = new Set(removed.map(({ folder }) => folder));
  const inner = removed
    .flatMap(({ path }) => foldersOf(path))
    .filter((name) => [name, ...foldersOf(name)].some((outer) => tops.has(outer)));
  for (const name of [...new Set(inner)].sort().reverse()) {
    await rmdir(locate(bounds, `./${name}`, { follow: false }).absolute).catch(() => {});
  }
}

/** Returns the oldest change taken back. Throws the reason if none can be. */
async function undoFile(bounds: Bounds, kept: Versions, path: string, changes: Recorded[]): Promise<Recorded> {
  const file = locate(bounds, `./${path}`, { follow: false });
  if (file.path !== path) throw new ToldError(fact('folderLinked'));
  const present = await versionOf(file);
  const [oldest] = reversible(changes, present);
  if (!oldest) throw new ToldError(CHANGED_SINCE);
  if (present !== null && present !== oldest.before && !(await kept.read(present)))
    throw new ToldError(fact('onlyCopy'));
  const draft = draftOf(file.absolute, path);
  await rm(draft, { force: true });
  if (oldest.before === null) {
    await rm(file.absolute, { force: true });
  } else if (oldest.before !== present) {
    const bytes = await kept.read(oldest.before);
    if (!bytes) throw new ToldError(fact('copyGone'));
    const check = async (): Promise<void> => {
      if ((await versionOf(file)) !== present) throw new ToldError(CHANGED_SINCE);
    };
    await replaceFile(file.absolute, bytes, { mode: oldest.mode, draft, check });
  }
  return oldest;
}

/** Puts files back as they were before the changes, except where that would overwrite later work. Safe to repeat. */
export async function undoChanges(
  standing: Map<string, Recorded[]>,
  { bounds, kept, history }: { bounds: Bounds; kept: Versions; history: WorkspaceHistory },
): Promise<Undone> {
  const undone: Undone = { restored: [], skipped: [] };
  const removed: Recorded[] = [];
  async function undoAll(isNew: boolean): Promise<void> {
    const chosen = [...standing].filter(([, changes]) => (changes[0]?.before === null) === isNew);
    const outcomes = await inBatches(chosen, async ([path, changes]) => ({
      path,
      first: changes[0],
      oldest: await undoFile(bounds, kept, path, changes).catch((error) => ({ reason: causeOf(error) })),
    }));
    for (const { path, first, oldest } of outcomes) {
      if ('reason' in oldest) {
        undone.skipped.push({ path, ...oldest });
        continue;
      }
      history.account({ path, after: oldest.before, mode: oldest.mode }, kept);
      undone.restored.push(path);
      if (oldest.before === null) removed.push(oldest);
      if (oldest.before !== first?.before) undone.skipped.push({ path, reason: PARTLY_UNDONE });
    }
  }
  // New files and folders go first, since one may stand in the place of something deleted.
  await undoAll(true);
  await removeFolders(bounds, removed);
  await undoAll(false);
  return undone;
}
