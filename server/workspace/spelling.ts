import { lstatSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { entriesOf } from './names.ts';

/** macOS splits accents off letters, and puts a narrow space in a screenshot's name; editors curl apostrophes. */
export function asTyped(name: string): string {
  return name
    .normalize('NFC')
    .replace(/[\u00a0\u202f]/g, ' ')
    .replace(/[‘’]/g, "'");
}

function exists(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

function respelt(root: string, path: string): string {
  if (!path.startsWith(root) || path === root || exists(path)) return path;
  const [parent, name] = [respelt(root, dirname(path)), basename(path)];
  const typed = asTyped(name);
  // Plain ASCII with no space or apostrophe has one spelling, and a large folder is slow to list.
  if (!/[^!-&(-~]/.test(typed) || exists(join(parent, name))) return join(parent, name);
  const [alike, another] = [...entriesOf(parent, '').keys()].filter((saved) => asTyped(saved) === typed);
  return join(parent, alike && !another ? alike : name);
}

/** The absolute path that is meant: the one written if it exists, or else with the one saved name that looks the same. */
export function pathAsSaved(root: string, path: string): string {
  const written = resolve(root, path);
  return exists(written) ? written : respelt(root, resolve(root, path.replaceAll('\\', '/')));
}
