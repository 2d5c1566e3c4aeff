import type { Change } from '../../shared/events/tools.ts';
import { isGitIndex } from './git-index.ts';
import { REPOSITORIES } from './sensitive.ts';

/** Notes that git leaves for itself. */
const SCRATCH = /\/(FETCH_HEAD|ORIG_HEAD|COMMIT_EDITMSG|AUTO_MERGE|[^/]*\.lock)$/;

/** Git's objects and those of Git LFS, in a git folder of any name. The first group is that folder. */
const STORED =
  /^(.*?\/|)(lfs\/objects\/\w\w\/\w\w\/\w{64}|objects\/([0-9a-f]{2}\/[0-9a-f]{38,62}|pack\/[^/]*pack[^/]*))$/;
/** The setting `lfs.storage` can give the folder around these any name and place. */
const LFS_COPY = /(^|\/)objects\/(\w\w)\/(\w\w)\/\2\3[0-9a-f]{60}$/;
/** As in gitrepository-layout(5): what names objects or sets a repository up, and holds no file's content. */
const BOOKKEEPING =
  /(^|\/)\.git\/((modules|worktrees)\/.+\/)?([A-Z_]*HEAD|AUTO_MERGE|MERGE_(MSG|MODE)|index|sharedindex\.\w+|packed-refs|shallow|config(\.worktree)?|commondir|gitdir|description|(refs|logs|reftable|hooks|info)\/.*)$|(^|\/)\.hg\/hgrc$/;

export function isScratch(path: string): boolean {
  return SCRATCH.test(path);
}

/** For an object or a pack, the git folder that it is in, with its closing slash. */
export function gitFolderHolding(path: string): string | undefined {
  return STORED.exec(path)?.[1];
}

/** A version of some file, in clear and without its name. */
export function isLfsCopy(path: string): boolean {
  return LFS_COPY.test(path);
}

/** Objects, packs, the patches of a rebase and so on. Any version of any file may be in them, a file of keys too. */
export function mayHoldVersions(path: string): boolean {
  const inRepository = path
    .split('/')
    .slice(0, -1)
    .some((name) => REPOSITORIES.has(name));
  return STORED.test(path) || isLfsCopy(path) || (inRepository && !BOOKKEEPING.test(path));
}

export function isObject(path: string): boolean {
  return /\/objects(\/(?!info\/alternates)|$)/.test(path);
}

/** For a file in a repository's own folder. Staging, and adding objects that nothing names yet, leave the history as it was. */
export function isHistory({ path, before, after }: Change): boolean {
  if (before === after || isScratch(path) || (isGitIndex(path) && after !== null)) return false;
  return !isObject(path) || before !== null;
}
