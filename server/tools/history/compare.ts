import type { Payload } from '../../../shared/events/index.ts';
import type { Bounds } from '../paths.ts';
import { contentOf, MAX_FILE_BYTES, versionOf } from './disk.ts';
import { listWorkspace, type Sighting, type Snapshot, sightFiles } from './snapshot.ts';
import type { Versions } from './versions.ts';

export type Change = Omit<Payload<'file_changed'>, 'call'>;

/** Outermost first. */
export function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

async function keptVersion(file: Sighting, known: string | undefined, kept: Versions): Promise<string | null> {
  if (file.size > MAX_FILE_BYTES) return versionOf(file);
  const content = await contentOf(file);
  if (content && content.hash !== known) await kept.keep(content);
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
  const entries = await listWorkspace(bounds);
  if (!entries) return undefined;
  const changes: Change[] = [];
  for (const file of await sightFiles(entries)) {
    const { path } = file;
    const old = snapshot.files.get(path);
    if (old?.stamp === file.stamp || file.changedAt > until) continue;
    const folders = foldersOf(path);
    if (folders.some((folder) => snapshot.folders.get(folder) === false)) continue;
    const after = await keptVersion(file, old?.hash, kept).catch(() => null);
    if (after === null || after === old?.hash) continue;
    const folder = old ? undefined : folders.find((name) => !snapshot.folders.has(name));
    changes.push({ path, before: old?.hash ?? null, after, mode: old?.mode, folder });
  }
  const kinds = new Map(entries.map(({ path, kind }) => [path, kind]));
  for (const [path, { hash, mode }] of snapshot.files) {
    const kind = kinds.get(path);
    if (kind === 'file' || kind === 'link' || foldersOf(path).some((name) => kinds.get(name) === 'closed')) continue;
    changes.push({ path, before: hash, after: null, mode });
  }
  return changes.sort((a, b) => (a.path < b.path ? -1 : 1));
}
