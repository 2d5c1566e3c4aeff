import type { Payload } from '../../../shared/events/index.ts';
import { inBatches } from '../paced.ts';
import type { Bounds } from '../paths.ts';
import { contentOf, MAX_FILE_BYTES, versionOf } from './disk.ts';
import type { Snapshot } from './snapshot.ts';
import { isUnchanged, type Sighting, survey } from './survey.ts';
import type { Versions } from './versions.ts';

export type Change = Omit<Payload<'file_changed'>, 'call'>;

/** Outermost first. */
export function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

function isClosedIn({ folders }: Pick<Snapshot, 'folders'>, path: string): boolean {
  return foldersOf(path).some((folder) => folders.get(folder) === false);
}

async function keptVersion(file: Sighting, known: string | undefined, kept: Versions): Promise<string | null> {
  if (file.stamp.size > MAX_FILE_BYTES) return versionOf(file);
  const content = await contentOf(file);
  // Undo needs only the new content's hash, so a change counts even where there is no room for a copy.
  if (content && content.hash !== known) await kept.keep(content).catch(() => {});
  return content?.hash ?? null;
}

/**
 * How the workspace differs from the snapshot, with the new contents put in `kept`. A file changed after `until` is
 * someone else's work. Undefined for a workspace that has grown too large.
 */
export async function changesSince(
  snapshot: Snapshot,
  bounds: Bounds,
  kept: Versions,
  until: number,
): Promise<Change[] | undefined> {
  const found = await survey(bounds);
  if (!found) return undefined;
  const touched = found.files.filter(
    ({ path, stamp }) =>
      !isUnchanged(snapshot.files.get(path)?.stamp, stamp) && stamp.ctimeMs <= until && !isClosedIn(snapshot, path),
  );
  const written = await inBatches(touched, async (file): Promise<Change[]> => {
    const { path } = file;
    const old = snapshot.files.get(path);
    const after = await keptVersion(file, old?.hash, kept).catch(() => null);
    if (after === null || after === old?.hash) return [];
    const folder = old ? undefined : foldersOf(path).find((name) => !snapshot.folders.has(name));
    return [{ path, before: old?.hash ?? null, after, mode: old?.mode, folder }];
  });
  const changes = written.flat();
  const present = new Set(found.files.map(({ path }) => path));
  for (const [path, { hash, mode }] of snapshot.files) {
    if (!present.has(path) && !found.unseen.has(path) && !isClosedIn(found, path))
      changes.push({ path, before: hash, after: null, mode });
  }
  return changes.sort((a, b) => (a.path < b.path ? -1 : 1));
}
