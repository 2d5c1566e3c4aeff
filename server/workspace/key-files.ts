import { isFilled } from './bulk.ts';
import { childOf, entriesOf, onDisk } from './names.ts';
import { pacer } from './paced.ts';
import { mayHoldKeys } from './placeholders.ts';
import { REPOSITORIES } from './sensitive.ts';
import { hasSettled, statsAt } from './sight.ts';

const ROOTS_REMEMBERED = 32;
const OBJECT_FOLDER = /^([0-9a-f]{2}|pack)$/;

interface Listing {
  path: string;
  place: string | Buffer;
  /** Absent where the folder must be listed again. */
  changedAt?: number;
  keys: string[];
  folders: Listing[];
}

function unlisted(root: string, path: string): Listing {
  return { path, place: onDisk(root, path), keys: [], folders: [] };
}

function list(root: string, listing: Listing, skipped: string): void {
  const entries = entriesOf(root, listing.path);
  const known = new Map(listing.folders.map((folder) => [folder.path, folder]));
  Object.assign(listing, { keys: [], folders: [] });
  for (const [name, entry] of entries) {
    const path = childOf(listing.path, name);
    if (!entry.isDirectory()) {
      if (mayHoldKeys(path)) listing.keys.push(path);
    } else if (name === '.git') {
      listing.keys.push(`${path}/config`);
      listing.folders.push(known.get(`${path}/modules`) ?? unlisted(root, `${path}/modules`));
    } else {
      // So that a bare repository is found too, also one that has lost its HEAD.
      if (name === 'objects' && [...entriesOf(root, path).keys()].some((inner) => OBJECT_FOLDER.test(inner)))
        listing.keys.push(childOf(listing.path, 'config'));
      if (name === 'objects' && entries.has('HEAD')) continue;
      const folder = known.get(path) ?? unlisted(root, path);
      if (!isFilled(name, entries) && !REPOSITORIES.has(name) && folder.place !== skipped) listing.folders.push(folder);
    }
  }
}

async function refresh(root: string, top: Listing, skipped: string): Promise<string[]> {
  const pace = pacer();
  const queue = [top];
  const keys: string[] = [];
  for (const listing of queue) {
    const stats = statsAt(listing.place);
    if (!stats?.isDirectory()) continue;
    if (stats.ctimeMs !== listing.changedAt) {
      listing.changedAt = hasSettled(stats) ? stats.ctimeMs : undefined;
      list(root, listing, skipped);
    }
    for (const key of listing.keys) keys.push(key);
    for (const folder of listing.folders) queue.push(folder);
    const rest = pace();
    if (rest) await rest;
  }
  return [...new Set(keys)];
}

const roots = new Map<string, Listing>();

/**
 * The files under `root` whose names say that they may hold keys, with each repository's `config`. Only folders whose time has changed are listed again:
 * a watcher would be faster still, but misses changes on shared drives and when its queue overflows.
 */
export function keyFilesIn(root: string, skipped: string): Promise<string[]> {
  const top = roots.get(root) ?? unlisted(root, '');
  roots.delete(root);
  roots.set(root, top);
  if (roots.size > ROOTS_REMEMBERED) roots.delete(roots.keys().next().value as string);
  return refresh(root, top, skipped);
}
