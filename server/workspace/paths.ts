import { lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import nodePath, { basename, dirname, join, type PlatformPath, relative, resolve, sep } from 'node:path';
import { fact } from '../../shared/facts/index.ts';
import { CourtError } from '../errors.ts';
import { pathAsSaved } from './spelling.ts';

const MAX_LINKS = 40;

/** Where tools may go: the workspace, less the court's own data. */
export interface Bounds {
  workspace: string;
  home: string;
}

export interface Located {
  /** From the workspace, with forward slashes. Empty for the workspace itself. */
  path: string;
  absolute: string;
}

/** True for `folder` itself too. */
export function isInside(folder: string, target: string, paths: PlatformPath = nodePath): boolean {
  const way = paths.relative(folder, target);
  return way !== '..' && !way.startsWith(`..${paths.sep}`) && !paths.isAbsolute(way);
}

export function isMissing(error: unknown): boolean {
  const { code } = error as NodeJS.ErrnoException;
  return code === 'ENOENT' || code === 'ENOTDIR';
}

/** Where a path leads once every link is followed, also if its end, or a link's target, does not exist yet. */
export function realLocation(path: string, links = 0): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (!isMissing(error) || dirname(path) === path || links > MAX_LINKS) throw error;
  }
  const parent = realLocation(dirname(path), links);
  const own = join(parent, basename(path));
  if (lstatSync(parent, { throwIfNoEntry: false })?.isFile()) {
    throw new CourtError('bad_input', fact('isFile', { path: basename(parent) }));
  }
  const isLink = lstatSync(own, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? realLocation(resolve(parent, readlinkSync(own)), links + 1) : own;
}

export function realBounds({ workspace, home }: Bounds): Bounds {
  return { workspace: realLocation(workspace), home: realLocation(home) };
}

/** The one part of the data folder that is open: the workspace if it lies there, or else the default workspace. */
function openPartOfHome({ workspace, home }: Bounds): string {
  return workspace !== home && isInside(home, workspace) ? workspace : join(home, 'workspace');
}

/** Takes real paths. */
export function isCourtData(bounds: Bounds, absolute: string): boolean {
  return isInside(bounds.home, absolute) && !isInside(openPartOfHome(bounds), absolute);
}

/** Names that do not mean what they seem to: another system's paths, and Windows' devices, streams and aliases. */
export function isMisleading(path: string, paths: PlatformPath = nodePath): boolean {
  if (path.includes('\0') || /^~([/\\]|$)/.test(path)) return true;
  if (paths.sep === '/') return /^([a-z]:[/\\]|\\\\|\.\.\\)/i.test(path);
  const names = path.slice(paths.parse(path).root.length).split(/[/\\]/);
  return names.some((name) => /:|[^.][. ]+$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(name));
}

export function requireWorkspace(path: string): void {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
    throw new CourtError('conflict', fact('workspaceGone', { path }));
}

/** Confines a path to the workspace, or throws. With `follow` off, a link at the end of the path is itself meant. */
export function locate(given: Bounds, path: string, { follow = true } = {}): Located {
  const outside = (): CourtError => new CourtError('forbidden', fact('outsideWorkspace', { path }));
  if (isMisleading(path)) throw outside();
  requireWorkspace(given.workspace);
  const bounds = realBounds(given);
  const named = pathAsSaved(bounds.workspace, path);
  const absolute = follow ? realLocation(named) : join(realLocation(dirname(named)), basename(named));
  if (!isInside(bounds.workspace, absolute)) throw outside();
  if (absolute !== bounds.workspace && isCourtData(bounds, absolute)) {
    throw new CourtError('forbidden', fact('courtsOwnData', { path }));
  }
  return { path: relative(bounds.workspace, absolute).replaceAll(sep, '/'), absolute };
}

/** Holds what is kept for one edict outside the journal, and goes when its memorial is erased. */
export function memorialFolder(home: string, edictId: string): string {
  return join(home, 'memorials', edictId);
}
