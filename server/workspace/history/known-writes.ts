import { join } from 'node:path';

/** Hears of the court's own writes, by their real and absolute paths. Neither method may throw. */
export interface Onlooker {
  before(files: string[]): Promise<void>;
  after(files: string[]): Promise<void>;
}

/** For all workspaces, since one may lie in another. */
export const onlookers = new Set<Onlooker>();
const underWay = new Set<() => string[]>();

export function beingWritten(): string[] {
  return [...underWay].flatMap((files) => files());
}

/**
 * Makes a write whose author is known, so that it is not laid to a program that is being watched. `write` may add to
 * `paths`, which are from the real path `root`.
 */
export async function knownWrite<Result>(root: string, paths: string[], write: () => Promise<Result>): Promise<Result> {
  const files = (): string[] => paths.map((path) => join(root, path));
  for (const onlooker of onlookers) await onlooker.before(files());
  underWay.add(files);
  try {
    return await write();
  } finally {
    for (const onlooker of onlookers) await onlooker.after(files());
    underWay.delete(files);
  }
}
