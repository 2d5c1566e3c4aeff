import { posix, relative, sep } from 'node:path';
import picomatch from 'picomatch';
import { GENERATED } from '../../workspace/bulk.ts';
import { statOf } from '../../workspace/disk.ts';
import { pacer } from '../../workspace/paced.ts';
import { type Bounds, isInside, type Located, locate } from '../../workspace/paths.ts';
import { type Entry, walk } from '../../workspace/walk.ts';
import { literalGlob, type Reach } from './ripgrep.ts';

/** They go on a command line. Past this many, ripgrep reads more than it need, and the surplus is dropped. */
const MAX_GLOBS = 100;
/** The walk goes level by level, so by then it has met most ignored folders. The rest of it runs beside ripgrep. */
const HEAD_START = 2000;

/** What is under a folder, or the one file that `path` names. */
export async function entriesAt(bounds: Bounds, path: string): Promise<{ start: Located; entries: Iterable<Entry> }> {
  // To a model, the workspace is the root.
  const start = locate(bounds, path === '/' ? '.' : path);
  const stats = await statOf(start.absolute);
  if (!stats) throw new Error(`${path} does not exist.`);
  if (stats.isDirectory()) return { start, entries: walk(bounds, start, { gitignore: true }) };
  return { start, entries: stats.isFile() ? [{ ...start, kind: 'file' }] : [] };
}

export interface Listing {
  files: Entry[];
  links: string[];
  closed: string[];
}

/** What a search covers. It is the listing that decides; the reach only spares ripgrep most of the rest. */
export interface Scope extends Reach {
  /** Finishes the walk. */
  list(): Promise<Listing>;
}

/** A glob with no slash fits a name in any folder. One with a slash is read from the workspace, or from `start`. */
function filterOf(glob: string | undefined, start: string): (path: string) => boolean {
  if (!glob) return () => true;
  const negated = glob.startsWith('!');
  const pattern = glob.slice(Number(negated));
  const fits = picomatch(pattern, { dot: true, nocase: true, basename: !pattern.includes('/') });
  return (path) => negated !== (fits(path) || (start !== '' && fits(path.slice(start.length + 1))));
}

/** Takes real bounds. Undefined if no file fits the glob. */
export async function scopeOf(
  bounds: Bounds,
  path: string,
  glob: string | undefined,
  signal: AbortSignal,
): Promise<Scope | undefined> {
  const { start, entries } = await entriesAt(bounds, path);
  const { files, links, closed }: Listing = { files: [], links: [], closed: [] };
  const [fits, pace, walking] = [filterOf(glob, start.path), pacer(), entries[Symbol.iterator]()];
  async function list(most = Infinity): Promise<Listing> {
    for (let count = 0; count < most; count += 1) {
      const { value: entry, done } = walking.next();
      if (done) break;
      if (entry.kind === 'file' && fits(entry.path)) files.push(entry);
      else if (entry.kind === 'link' && fits(entry.path)) links.push(entry.path);
      else if (entry.kind === 'closed') closed.push(entry.path);
      else if (entry.kind === 'folder') await pace()?.then(() => signal.throwIfAborted());
    }
    return { files, links, closed };
  }

  await list(glob ? Infinity : HEAD_START);
  if (glob && files.length === 0) return undefined;
  const endings = new Set(
    glob ? files.map((file) => (posix.extname(file.path) || posix.basename(file.path)).toLowerCase()) : [],
  );
  const home = isInside(start.absolute, bounds.home)
    ? [relative(bounds.workspace, bounds.home).replaceAll(sep, '/')]
    : [];
  const shut = [...home, ...closed.filter((folder) => !GENERATED.has(posix.basename(folder)))].filter(Boolean);
  const globs = [
    ...[...GENERATED].map((name) => `!${name}/`),
    ...shut.slice(0, MAX_GLOBS).map((folder) => `!/${literalGlob(folder)}/`),
  ];
  return { start: start.path, globs, endings: glob && endings.size <= MAX_GLOBS ? [...endings] : undefined, list };
}
