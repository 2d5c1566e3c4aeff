import type { FileChange } from '../../../shared/memorial.ts';

/** More would make a list slow, and nobody would look through it. */
export const LISTED = 1000;

export interface NetChange {
  path: string;
  kind: 'created' | 'changed' | 'deleted' | 'undone';
}

/** One line for each file, however often it was changed. */
export function netChanges(files: FileChange[]): NetChange[] {
  const existed = new Map<string, boolean>();
  const changes = new Map<string, NetChange>();
  for (const { path, before, after, undone } of files) {
    if (!existed.has(path)) existed.set(path, before !== null);
    const kind = undone ? 'undone' : after === null ? 'deleted' : existed.get(path) ? 'changed' : 'created';
    changes.set(path, { path, kind });
  }
  return [...changes.values()];
}
