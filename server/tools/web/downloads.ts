import { parse } from 'node:path';
import { FOLDER } from '../../../shared/changes.ts';
import type { CallPlace } from '../../kernel/ports.ts';
import type { Saved } from '../../web/browser/tab.ts';
import type { Pending } from '../../workspace/bulk.ts';
import { hashOf } from '../../workspace/disk.ts';
import { onDisk } from '../../workspace/names.ts';
import { locate } from '../../workspace/paths.ts';
import { changeOf, statsAt } from '../../workspace/sight.ts';
import type { Workspaces } from '../../workspace/workspaces.ts';
import { plainFileName } from '../attachments.ts';

const DOWNLOADS = 'downloads';

/** Puts the files on the call's draft, under names that replace nothing. */
export async function draftDownloads(workspaces: Workspaces, place: CallPlace, files: Saved[]): Promise<void> {
  const bounds = workspaces.bounds(place.memorial.edict.workspace);
  const folder = locate(bounds, DOWNLOADS).path;
  const changes: Pending[] = [];
  const taken = (path: string): boolean =>
    changes.some((change) => change.path === path) || Boolean(statsAt(onDisk(bounds.workspace, path)));
  if (!taken(folder)) changes.push({ path: folder, before: null, after: FOLDER });
  for (const { name: given, bytes } of files) {
    const { name, ext } = parse(plainFileName(given));
    let path = `${folder}/${name}${ext}`;
    for (let copy = 2; taken(path); copy += 1) path = `${folder}/${name}-${copy}${ext}`;
    const version = hashOf(bytes);
    await workspaces.draftOf(place).store.write(version, bytes, path);
    const stats = { mode: 0o100666 & ~process.umask(), mtimeMs: Date.now() };
    changes.push(changeOf(path, undefined, { version, stats }));
  }
  await workspaces.hold(place, changes);
}
