import type { Preview } from './events/core.ts';
import type { Change } from './events/tools.ts';
import { groupBy } from './values.ts';

/** Stands in place of a content hash where the path is a folder. */
export const FOLDER = 'folder';

export function isFolderChange({ before, after }: Change): boolean {
  return before === FOLDER || after === FOLDER;
}

/** Outermost first. */
export function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}

/** A delivery may name a folder, or the whole workspace. */
export const isWithin = (path: string, folder: string): boolean =>
  folder === '.' || `${path}/`.startsWith(`${folder}/`);

export function reversed<Given extends Change>(change: Given): Given {
  const { before, after, mode, modeAfter, mtime, mtimeAfter } = change;
  return {
    ...change,
    before: after,
    after: before,
    mode: modeAfter,
    modeAfter: mode,
    mtime: mtimeAfter,
    mtimeAfter: mtime,
  };
}

const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
const typeOf = (mode = 0o100000): number => mode >> 12;

/**
 * For each file that appeared, the one with the same content that went. Among equal contents, those that kept their
 * name or their date are paired first.
 */
export function movesAmong<Given extends Change>(changes: readonly Given[]): Map<Given, Given> {
  const files = changes.filter((change) => !isFolderChange(change));
  const sources = new Set(files.filter(({ after }) => after === null));
  const moves = new Map<Given, Given>();
  const likenesses = [
    ({ path }: Change) => nameOf(path),
    ({ mtime, mtimeAfter }: Change) => mtime ?? mtimeAfter,
    () => '',
  ];
  for (const likeness of likenesses) {
    const waiting = groupBy(sources, (source) => `${source.before} ${typeOf(source.mode)} ${likeness(source)}`);
    for (const target of files) {
      if (target.before !== null || moves.has(target)) continue;
      const source = waiting.get(`${target.after} ${typeOf(target.modeAfter)} ${likeness(target)}`)?.pop();
      if (source && sources.delete(source)) moves.set(target, source);
    }
  }
  return moves;
}

export interface Listed<Given extends Change> {
  kind: 'created' | 'changed' | 'deleted' | 'moved';
  path: string;
  from?: string;
  change: Given;
}

export function kindOf({ before, after }: Change): 'created' | 'changed' | 'deleted' {
  return before === null ? 'created' : after === null ? 'deleted' : 'changed';
}

/** One line for each file, and one for both ends of a move. */
export function listChanges<Given extends Change>(changes: readonly Given[]): Listed<Given>[] {
  const moves = movesAmong(changes);
  const sources = new Set(moves.values());
  return changes
    .filter((change) => !sources.has(change) && !isFolderChange(change))
    .map((change) => {
      const from = moves.get(change)?.path;
      return { kind: from ? 'moved' : kindOf(change), path: change.path, from, change };
    });
}

const MARKS = { created: '+', changed: '~', deleted: '-', moved: '>' };

/** The files of a draft for a terminal or a chat, those that wait marked with `!`. */
export function filesAsText({ files = [], more = 0 }: Pick<Preview, 'files' | 'more'>): string {
  const lines = files.map(
    ({ kind, from, path, concern }) => `${concern ? '!' : ' '} ${MARKS[kind]} ${from ? `${from} → ` : ''}${path}`,
  );
  return [...lines, ...(more > 0 ? [`  … ${more}`] : [])].join('\n');
}
