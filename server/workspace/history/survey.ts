import type { Stats } from 'node:fs';
import { join } from 'node:path';
import { childOf, entriesOf, onDisk, parentOf } from '../names.ts';
import { pacer } from '../paced.ts';
import { type Bounds, isCourtData } from '../paths.ts';
import { MAX_KEY_FILE_BYTES } from '../placeholders.ts';
import { isPlainFolder, statsAt } from '../sight.ts';

/** What the court puts in a workspace for a moment: a file on its way into place, or a worker's draft. */
const PASSING = /(^|\/)\.vermilion-[0-9a-f]{16}(\.tmp)?$/;

export type Survey = Map<string, Stats>;

function note(found: Survey, bounds: Bounds, path: string): Stats | undefined {
  const absolute = join(bounds.workspace, path);
  if (PASSING.test(path) || (absolute.startsWith(bounds.home) && isCourtData(bounds, absolute))) return undefined;
  const stats = statsAt(onDisk(bounds.workspace, path));
  if (stats?.isDirectory() || stats?.isFile() || stats?.isSymbolicLink()) found.set(path, stats);
  return stats;
}

/** Everything in the workspace, and in a git folder outside it. */
export async function survey(bounds: Bounds, outerGit?: string): Promise<Survey> {
  const found: Survey = new Map();
  const queue = outerGit ? ['', outerGit] : [''];
  const pace = pacer();
  for (const folder of queue) {
    for (const name of entriesOf(bounds.workspace, folder).keys()) {
      const path = childOf(folder, name);
      if (note(found, bounds, path)?.isDirectory()) queue.push(path);
      await pace();
    }
  }
  return found;
}

export async function surveyOf(bounds: Bounds, paths: string[]): Promise<Survey> {
  const found: Survey = new Map();
  const pace = pacer();
  for (const path of paths) {
    if (isPlainFolder(bounds.workspace, parentOf(path))) note(found, bounds, path);
    await pace();
  }
  return found;
}

/** The files that do not fit into `room` bytes, which are the largest. One that could hold keys is always copied. */
export function beyondRoom(found: Survey, room: number): string[] {
  let left = room;
  return [...found]
    .filter(([, stats]) => stats.isFile())
    .sort(([, a], [, b]) => a.size - b.size)
    .flatMap(([path, { size }]) => {
      left -= size;
      return left < 0 && size > MAX_KEY_FILE_BYTES ? [path] : [];
    });
}
