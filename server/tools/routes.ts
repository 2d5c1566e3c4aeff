import { fact } from '../../shared/facts/index.ts';
import type { Memorial } from '../../shared/memorial.ts';
import type { Court } from '../court.ts';
import { CourtError } from '../errors.ts';
import { existingWorkspace } from '../home.ts';
import { contentOf } from '../workspace/disk.ts';
import { fileDiff } from '../workspace/history/diff.ts';
import { Store } from '../workspace/history/store.ts';
import { locate } from '../workspace/paths.ts';
import type { Workspaces } from '../workspace/workspaces.ts';
import { saveAttachment } from './attachments.ts';
import { boundsOf, redactorOf } from './context.ts';
import { figuresOf } from './documents/sources.ts';
import { type Opened, pageOf, previewOf, sendFile, withoutKeys } from './showing.ts';

/** A file of the memorial, as the edict left it or, if it deleted it, as it found it. An attachment is as it is now. */
export async function openFile(court: Court, memorial: Memorial, path: string): Promise<Opened> {
  const change = memorial.files.findLast((file) => file.path === path);
  if (!change && !memorial.edict.attachments?.includes(path)) {
    throw new CourtError('not_found', fact('notAmongFiles', { path }));
  }
  const hash = change?.after ?? change?.before;
  const kept = hash ? await Store.of(court.home, memorial.id).read(hash) : undefined;
  const bytes = kept ?? (await contentOf(locate(boundsOf(court, memorial), `./${path}`)))?.bytes;
  if (!bytes) throw new CourtError('not_found', fact('fileGone', { path }));
  return {
    workspace: memorial.edict.workspace,
    path,
    bytes: await withoutKeys(boundsOf(court, memorial), path, bytes),
  };
}

export function addFileRoutes(court: Court, workspaces: Workspaces): void {
  const { api, kernel, home } = court;
  api.handle('undoEdict', ({ params, body }) => workspaces.reverse(kernel.require(params.id), 'undo', body));
  api.handle('redoEdict', ({ params, body }) => workspaces.reverse(kernel.require(params.id), 'redo', body));
  const open = (id: string, path: string): Promise<Opened> => openFile(court, kernel.require(id), path);
  api.handle('previewFile', async ({ params, query }) => previewOf(court, await open(params.id, query.path)));
  api.handle('getFilePage', async ({ params, query }) => pageOf(await open(params.id, query.path), query.page));
  api.handle('getFileFigures', async ({ params, query }) =>
    figuresOf(court, await open(params.id, query.path), kernel.require(params.id)),
  );
  api.handle('downloadFile', async ({ params, query, response }) =>
    sendFile(response, await open(params.id, query.path)),
  );
  api.handle('diffFile', async ({ params, query: { path } }) => {
    const memorial = kernel.require(params.id);
    const found = await fileDiff(home, memorial, path);
    return { ...found, diff: found.diff && redactorOf(court, memorial)(found.diff) };
  });
  api.handle('addAttachment', async ({ query, request }) => {
    const workspace = existingWorkspace(query.workspace ?? '.', court.workspace);
    return { path: await saveAttachment({ workspace, home }, query.name, request.body ?? Buffer.alloc(0)) };
  });
}
