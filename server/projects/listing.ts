import { accessSync, constants, type Dirent, type Stats, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Shape } from '../../shared/answers/index.ts';
import { fact } from '../../shared/facts/index.ts';
import type { FileEntry } from '../../shared/projects.ts';
import { orNothing } from '../../shared/values.ts';
import { CourtError } from '../errors.ts';
import { childOf, type DiskPath, entriesOf, onDisk } from '../workspace/names.ts';
import { type Bounds, isCourtData, type Located, locate } from '../workspace/paths.ts';
import { holdsCredentials, REPOSITORIES } from '../workspace/sensitive.ts';
import { byName, firstOf } from './order.ts';

const PAGE = 100;

/** Follows a link. Undefined for what has gone, leads nowhere or may not be looked at. */
export function statsOf(root: string, path: string): Stats | undefined {
  return orNothing(() => statSync(onDisk(root, path)));
}

export function isFolder(root: string, path: string, entry: Dirent<DiskPath>): boolean {
  return entry.isDirectory() || (entry.isSymbolicLink() && Boolean(statsOf(root, path)?.isDirectory()));
}

/** A folder that may not be read must not pass for an empty one. */
export function readableEntries(root: string, folder: string): Map<string, Dirent<DiskPath>> {
  try {
    accessSync(onDisk(root, folder), constants.R_OK);
  } catch {
    throw new CourtError('forbidden', fact('folderClosed', { path: folder || root }));
  }
  return entriesOf(root, folder);
}

/** As a tool would find it, with a refusal that is meant for the user. */
export function locateInProject(bounds: Bounds, path: string): Located {
  try {
    return locate(bounds, `./${path}`);
  } catch (error) {
    const outside = error instanceof CourtError && error.code === 'forbidden';
    throw outside
      ? new CourtError('forbidden', fact('leadsOutside', { path }))
      : new CourtError('not_found', fact('notInProject', { path }));
  }
}

export function describe(root: string, path: string, kind: FileEntry['kind']): FileEntry {
  if (kind === 'folder') return { path, kind };
  const stats = statsOf(root, path);
  const keys = holdsCredentials(path) || undefined;
  return { path, kind, bytes: stats?.size, modifiedAt: stats && Math.floor(stats.mtimeMs), keys };
}

/**
 * One page of a folder, its folders first. Only that page is sorted and measured. A page begins after a name, with `/`
 * at its end for a folder, so that files which come and go meanwhile shift nothing.
 */
export function listFolder(bounds: Bounds, path: string, after?: string): Shape<'FileListing'> {
  const { workspace } = bounds;
  const folder = locateInProject(bounds, path);
  if (!statsOf(workspace, folder.path)?.isDirectory())
    throw new CourtError('not_found', fact('notInProject', { path }));
  const holdsHome = folder.absolute === dirname(bounds.home) || folder.absolute === bounds.home;
  const [folders, files]: [string[], string[]] = [[], []];
  for (const [name, entry] of readableEntries(workspace, folder.path)) {
    if (REPOSITORIES.has(name) || (holdsHome && isCourtData(bounds, join(folder.absolute, name)))) continue;
    (!entry.isFile() && isFolder(workspace, childOf(folder.path, name), entry) ? folders : files).push(name);
  }

  const past = (names: string[], last: string | undefined): string[] =>
    firstOf(last === undefined ? names : names.filter((name) => byName(name, last) > 0), PAGE + 1, byName);
  const amongFiles = after !== undefined && !after.endsWith('/');
  const names = [
    ...(amongFiles ? [] : past(folders, after?.slice(0, -1)).map((name) => `${name}/`)),
    ...past(files, amongFiles ? after : undefined),
  ];
  const entries = names
    .slice(0, PAGE)
    .map((name) => describe(workspace, childOf(path, name.replace(/\/$/, '')), name.endsWith('/') ? 'folder' : 'file'));
  return {
    entries,
    total: folders.length + files.length,
    next: names.length > PAGE ? (names[PAGE - 1] ?? null) : null,
  };
}
