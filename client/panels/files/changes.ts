import { listChanges } from '../../../shared/changes.ts';
import type { FileChange, Memorial } from '../../../shared/memorial.ts';
import { hasPages } from '../../../shared/pages.ts';
import { groupBy } from '../../../shared/values.ts';
import { fileHref } from '../../store/files.ts';

/** More would make a list slow, and nobody would look through it. */
export const LISTED = 1000;

export type View = 'preview' | 'changes';

export interface NetChange {
  path: string;
  /** Where a moved file was before. */
  from?: string;
  kind: 'created' | 'changed' | 'deleted' | 'moved' | 'undone' | 'partly' | 'generated' | 'repository' | 'attached';
  /** It came, wholly or in part, while a program ran without a draft. */
  unattributed?: boolean;
}

/** One line for each file, however often it was changed, and one for both ends of a move. */
export function netChanges(files: FileChange[]): NetChange[] {
  const histories = groupBy(files, ({ path }) => path);
  const nets = [...histories.values()].map((history) => {
    const standing = history.filter(({ undone }) => !undone);
    const counted = standing.length > 0 ? standing : history;
    const [{ before, mode, mtime }, last] = [counted[0], counted.at(-1)] as [FileChange, FileChange];
    const unattributed = standing.some((change) => change.unattributed);
    return { ...last, before, mode, mtime, unattributed, partly: standing.length > 0 && history.at(-1)?.undone };
  });
  return [false, true].flatMap((undone) =>
    listChanges(nets.filter((net) => Boolean(net.undone) === undone)).map(({ path, from, kind, change }): NetChange => {
      return {
        path,
        from,
        kind: undone ? 'undone' : change.partly ? 'partly' : kind,
        unattributed: change.unattributed,
      };
    }),
  );
}

/** What the edict changed, then what was attached to it and left as it was. */
export function filesOf({ files, edict: { attachments = [] } }: Memorial): NetChange[] {
  const untouched = attachments.filter((path) => !files.some((file) => file.path === path));
  return [...netChanges(files), ...untouched.map((path): NetChange => ({ path, kind: 'attached' }))];
}

export function nameOf({ path, from }: Pick<NetChange, 'path' | 'from'>): string {
  return from ? `${from} → ${path}` : path;
}

/** The address of a file, at the view that suits its change. */
export const addressOf = (memorial: string, change: NetChange): string =>
  fileHref(memorial, change.path) + (firstViewOf(change) === 'changes' ? '/changes' : '');

/** A browser tells the kinds of bitmap apart by their bytes, so only that of SVG must be exact. */
export function pictureTypeOf(path: string): string | undefined {
  const ending = /\.(png|jpe?g|gif|webp|avif|svg)$/.exec(path.toLowerCase())?.[1];
  return ending && `image/${ending === 'svg' ? 'svg+xml' : ending}`;
}

/** Text that was edited opens on its changes. Anything else, a document or a picture included, opens as itself. */
export function firstViewOf({ path, kind, from }: NetChange): View {
  const isDrawn = hasPages(path) || pictureTypeOf(path);
  return kind === 'created' || kind === 'attached' || from || isDrawn ? 'preview' : 'changes';
}
