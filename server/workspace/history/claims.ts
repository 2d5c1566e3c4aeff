import { foldersOf, movesAmong } from '../../../shared/changes.ts';
import { fact } from '../../../shared/facts/index.ts';
import { dueFor } from '../../../shared/fold/tools.ts';
import type { Memorial } from '../../../shared/memorial.ts';
import { CourtError } from '../../errors.ts';

/** What an undo or redo is asked to take. */
export interface Choice {
  /** All of the edict, unless given. */
  paths?: string[];
  /** Unattributed changes that the emperor says were the edict's: those at these paths, or all. */
  unattributed?: string[] | boolean;
}

/** The paths of the unattributed changes that are chosen, with the other ends of their moves and the folders around. */
export function claimedBy({ paths = [], unattributed }: Choice, memorial: Memorial): string[] {
  const { files, folders = [], bulks = [] } = memorial;
  const open = new Set([...files, ...folders, ...bulks].flatMap((change) => (change.unattributed ? change.path : [])));
  if (unattributed === true) return [...open];
  const unknown = (unattributed || []).find((path) => !open.has(path));
  if (unknown) throw new CourtError('not_found', fact('notChanged', { path: unknown }));
  const due = dueFor('undo', files);
  const asked = new Set(paths);
  // A path whose last change is the edict's own is asked for on that account.
  const named = new Set([
    ...(unattributed || []),
    ...[...due, ...dueFor('undo', bulks)].flatMap(({ path, unattributed: own }) =>
      own && asked.has(path) ? path : [],
    ),
  ]);
  const moved = [...movesAmong(due)].filter((ends) => ends.some(({ path }) => named.has(path))).flat();
  const chosen = [...named, ...moved.map(({ path }) => path)];
  const around = new Set(chosen.flatMap((path) => [...foldersOf(path), path]));
  return [...open].filter((path) => around.has(path));
}
