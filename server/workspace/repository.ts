import type { Change } from '../../shared/events/tools.ts';
import { isGitIndex } from './git-index.ts';

/** Notes that git leaves for itself. */
const SCRATCH = /\/(FETCH_HEAD|ORIG_HEAD|COMMIT_EDITMSG|AUTO_MERGE|[^/]*\.lock)$/;

export function isObject(path: string): boolean {
  return /\/objects(\/(?!info\/alternates)|$)/.test(path);
}

/** For a file in a repository's own folder. Staging, and adding objects that nothing names yet, leave the history as it was. */
export function isHistory({ path, before, after }: Change): boolean {
  if (before === after || SCRATCH.test(path) || (isGitIndex(path) && after !== null)) return false;
  return !isObject(path) || before !== null;
}
