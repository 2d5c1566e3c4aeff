import type { Dirent } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Ignore } from 'ignore';
import { type Bounds, isCourtData, type Located, realBounds } from './paths.ts';

/** Folders that programs fill and can fill again. */
const GENERATED = new Set(
  '.git .hg .svn .jj node_modules .venv __pycache__ .pytest_cache .mypy_cache .ruff_cache .tox .gradle .next .turbo .cache'.split(
    ' ',
  ),
);
/** Files that mark such a folder whatever its name: Cargo's `target`, a Python environment. */
const GENERATED_MARKS = new Set(['CACHEDIR.TAG', 'pyvenv.cfg']);

export interface Entry extends Located {
  /** `closed` is a folder that the walk does not enter. */
  kind: 'file' | 'link' | 'folder' | 'closed';
}

interface Folder extends Located {
  ignores: { base: string; rules: Ignore }[];
}

async function withOwnIgnores(folder: Folder, entries: Dirent[]): Promise<Folder['ignores']> {
  if (!entries.some((entry) => entry.name === '.gitignore' && entry.isFile())) return folder.ignores;
  const { default: ignore } = await import('ignore');
  const text = await readFile(join(folder.absolute, '.gitignore'), 'utf8').catch(() => '');
  return [...folder.ignores, { base: folder.path, rules: ignore({ allowRelativePaths: true }).add(text) }];
}

/**
 * Everything under `start`, level by level and in order of name. Links are not followed. With `gitignore`, folders
 * that git ignores are not entered.
 */
export async function* walk(given: Bounds, start: Located, { gitignore = false } = {}): AsyncGenerator<Entry> {
  const bounds = realBounds(given);
  const queue: Folder[] = [{ ...start, ignores: [] }];
  for (const folder of queue) {
    const isStart = folder === queue[0];
    const entries = await readdir(folder.absolute, { withFileTypes: true }).catch((error) => {
      if (isStart) throw error;
    });
    if (!isStart) {
      const closed = !entries || entries.some(({ name }) => GENERATED_MARKS.has(name));
      yield { path: folder.path, absolute: folder.absolute, kind: closed ? 'closed' : 'folder' };
      if (closed) continue;
    }
    if (!entries) continue;
    const ignores = gitignore ? await withOwnIgnores(folder, entries) : [];
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = folder.path ? `${folder.path}/${entry.name}` : entry.name;
      const absolute = join(folder.absolute, entry.name);
      if (absolute.startsWith(bounds.home) && isCourtData(bounds, absolute)) continue;
      if (entry.isFile()) yield { path, absolute, kind: 'file' };
      else if (entry.isSymbolicLink()) yield { path, absolute, kind: 'link' };
      else if (entry.isDirectory()) {
        const ignored = ignores.some(({ base, rules }) => rules.ignores(`${path.slice(base ? base.length + 1 : 0)}/`));
        if (ignored || GENERATED.has(entry.name)) yield { path, absolute, kind: 'closed' };
        else queue.push({ path, absolute, ignores });
      }
    }
  }
}
