import { FOLDER } from '../changes.ts';
import type { Change } from '../events/tools.ts';

type Standing = Change & { undone?: boolean; unattributed?: boolean };

/** Where each path's changes stand in a list, oldest first. */
type Places = Map<string, number[]>;

/** One command can change 50,000 files. The index follows from the list alone, so it is no part of the memorial. */
const indexes = new WeakMap<Standing[], Places>();

function placesIn(files: Standing[]): Places {
  let places = indexes.get(files);
  if (!places) {
    places = new Map();
    for (const [place, { path }] of files.entries()) placesOf(places, path).push(place);
    indexes.set(files, places);
  }
  return places;
}

function placesOf(places: Places, path: string): number[] {
  const own = places.get(path) ?? [];
  places.set(path, own);
  return own;
}

/** The last change fills the gap, since moving all the others up would take time for each of them. */
function closeGap(files: Standing[], gap: number): void {
  const last = files.length - 1;
  if (gap < last) {
    const own = placesOf(placesIn(files), (files[last] as Standing).path);
    const changes = own.map((place) => files[place] as Standing);
    own[own.length - 1] = gap;
    own.sort((a, b) => a - b);
    for (const [order, place] of own.entries()) files[place] = changes[order] as Standing;
  }
  files.pop();
}

/** A file with its old content and a new date still has that date to be put back. */
function takesBack({ after, modeAfter, mtimeAfter }: Change, { before, mode, mtime }: Change): boolean {
  const redated = before !== FOLDER && Math.abs((mtimeAfter ?? Number.NaN) - (mtime ?? Number.NaN)) >= 1;
  return before === after && mode === (modeAfter ?? mode) && !redated;
}

function continues(change: Standing, earlier: Standing): boolean {
  return (
    !change.undone && !earlier.undone && earlier.after === change.before && earlier.unattributed === change.unattributed
  );
}

/** Merges the change with the one that it continues, if there is one. */
export function addChange<Given extends Standing>(files: Given[], change: Given): void {
  const own = placesOf(placesIn(files), change.path);
  const earlier = files[own.at(-1) ?? files.length];
  if (!earlier || !continues(change, earlier)) own.push(files.push(change) - 1);
  // Such as a scratch file that was made and removed again.
  else if (takesBack(change, earlier)) closeGap(files, own.pop() as number);
  else Object.assign(earlier, change, { before: earlier.before, mode: earlier.mode, mtime: earlier.mtime });
}

/** The changes that are known to be the edict's. */
export function attributed<Given extends { unattributed?: boolean }>(changes: readonly Given[]): Given[] {
  return changes.filter(({ unattributed }) => !unattributed);
}

/** Oldest first. */
export function changesAt<Given extends Standing>(files: Given[], path: string): Given[] {
  return (placesIn(files).get(path) ?? []).map((place) => files[place] as Given);
}
