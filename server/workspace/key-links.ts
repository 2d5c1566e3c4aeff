import { realpathSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { isInside } from './paths.ts';
import { mayHoldKeys } from './placeholders.ts';
import { holdsCredentials, isDotenv } from './sensitive.ts';

/** By the real place of a file, the links with the names of files of keys that have been seen to lead to it. */
const links = new Map<string, string[]>();

function endOf(link: string): string | undefined {
  try {
    return realpathSync.native(link);
  } catch {
    // It leads nowhere.
    return undefined;
  }
}

const pathFrom = (root: string, file: string): string => relative(root, file).replaceAll(sep, '/');

/** Credentials are hidden whole, a .env file loses its values, and settings lose only their logins. */
const strictnessOf = (name: string): number =>
  [mayHoldKeys, isDotenv, holdsCredentials].findLastIndex((is) => is(name));

/** A link never makes a file less hidden than its own name or another link does. */
export function noteKeyLink(link: string): void {
  const end = endOf(link);
  const strictness = (file: string): number => strictnessOf(file.replaceAll(sep, '/'));
  if (!end || strictness(link) <= strictness(end)) return;
  links.set(
    end,
    [...new Set(links.get(end)).add(link)].sort((a, b) => strictness(b) - strictness(a)),
  );
}

/**
 * The name that says whether a file holds keys: that of a link such as `.env` that leads to it, or else its own.
 * `root` is a real path, whose links `keyFilesIn` has found.
 */
export function keyNameOf(root: string, path: string): string {
  const file = links.size > 0 ? join(root, path) : '';
  const link = links.get(file)?.find((one) => endOf(one) === file);
  return link ? pathFrom(root, link) : path;
}

/** As `keyNameOf`, for a version of the file. The change that displaces it may have removed the link too. */
export function keptNameOf(root: string, path: string): string {
  const [link] = (links.size > 0 && links.get(join(root, path))) || [];
  return link ? pathFrom(root, link) : path;
}

/** The files under `root` that such links lead to, each with its link. Both are absolute. */
export function linkedKeysIn(root: string): [file: string, link: string][] {
  return [...links].flatMap(([file, all]) => {
    const link = isInside(root, file) && all.find((one) => endOf(one) === file);
    return link ? [[file, link] as [string, string]] : [];
  });
}
