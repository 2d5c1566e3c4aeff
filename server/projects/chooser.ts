import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Shape } from '../../shared/answers/index.ts';
import { fact } from '../../shared/facts/index.ts';
import type { Court } from '../court.ts';
import { CourtError, causeOf } from '../errors.ts';
import { existingWorkspace } from '../home.ts';
import { isCourtData, realBounds } from '../workspace/paths.ts';
import { isFolder, readableEntries } from './listing.ts';
import { byName, firstOf } from './order.ts';
import { searchForm } from './search.ts';

const LISTED = 300;
/** What Windows refuses, so that a project can be copied to any system. */
const UNFIT_NAME = /^\.+$|[\p{Cc}/\\:*?"<>|]/u;

function trailTo(path: string): string[] {
  return dirname(path) === path ? [path] : [...trailTo(dirname(path)), path];
}

function openFolder(court: Court, typed: string): string {
  const path = existingWorkspace(typed, court.workspace);
  if (isCourtData(realBounds(court), path)) throw new CourtError('forbidden', fact('folderIsCourtData', { path }));
  return path;
}

/** Names no file. */
export function browseFolders(court: Court, asked: { path?: string; q: string }): Shape<'Folders'> {
  const bounds = realBounds(court);
  const beside = dirname(bounds.workspace);
  const path = openFolder(court, asked.path ?? (isCourtData(bounds, beside) ? homedir() : beside));
  const wanted = searchForm(asked.q);
  const names = [...readableEntries(path, '')].flatMap(([name, entry]) => {
    if (entry.isFile() || !searchForm(name).includes(wanted)) return [];
    if (name.startsWith('.') && !wanted.startsWith('.')) return [];
    return isFolder(path, name, entry) && !isCourtData(bounds, join(path, name)) ? name : [];
  });
  const begins = (name: string): number => Number(wanted !== '' && searchForm(name).startsWith(wanted));
  const first = firstOf(names, LISTED, (a, b) => begins(b) - begins(a) || byName(a, b));
  return {
    path,
    trail: trailTo(path).filter((folder) => !isCourtData(bounds, folder)),
    folders: first.map((name) => join(path, name)),
    more: names.length - first.length,
  };
}

export function makeFolder(court: Court, parent: string, name: string): string {
  if (UNFIT_NAME.test(name)) throw new CourtError('bad_input', fact('badFolderName'));
  const path = join(openFolder(court, parent), name.normalize('NFC'));
  if (existsSync(path)) throw new CourtError('conflict', fact('folderExists', { path }));
  try {
    mkdirSync(path);
  } catch (error) {
    throw new CourtError('bad_input', fact('folderNotMade', { path, cause: causeOf(error) }));
  }
  return realpathSync(path);
}
