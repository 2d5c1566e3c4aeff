import { basename } from 'node:path';
import { fact } from '../../shared/facts/index.ts';
import type { Memorial } from '../../shared/memorial.ts';
import type { Court } from '../court.ts';
import { documentPage } from '../documents/text.ts';
import { CourtError } from '../errors.ts';
import { existingWorkspace } from '../home.ts';
import { contentOf } from '../workspace/disk.ts';
import { fileDiff } from '../workspace/history/diff.ts';
import { Store } from '../workspace/history/store.ts';
import { locate } from '../workspace/paths.ts';
import { placeholderOf } from '../workspace/placeholders.ts';
import { maskDotenv } from '../workspace/secrets.ts';
import { holdsCredentials, isDotenv } from '../workspace/sensitive.ts';
import type { Workspaces } from '../workspace/workspaces.ts';
import { saveAttachment } from './attachments.ts';
import { boundsOf, redactorOf } from './context.ts';
import { dataUrl, withPictures } from './documents/pictures.ts';
import { figuresOf } from './documents/sources.ts';
import { viewOf } from './preview.ts';

/** A file of the memorial, as the edict left it or, if it deleted it, as it found it. An attachment is as it is now. */
async function bytesOf(court: Court, memorial: Memorial, path: string): Promise<Buffer> {
  if (holdsCredentials(path)) throw new CourtError('forbidden', fact('keysNotShown', { path }));
  const change = memorial.files.findLast((file) => file.path === path);
  if (!change && !memorial.edict.attachments?.includes(path)) {
    throw new CourtError('not_found', fact('notAmongFiles', { path }));
  }
  const hash = change?.after ?? change?.before;
  const kept = hash ? await Store.of(court.home, memorial.id).read(hash) : undefined;
  const bytes = kept ?? (await contentOf(locate(boundsOf(court, memorial), `./${path}`)))?.bytes;
  if (!bytes) throw new CourtError('not_found', fact('fileGone', { path }));
  return isDotenv(path) ? Buffer.from(maskDotenv(bytes.toString())) : (placeholderOf(path, bytes) ?? bytes);
}

export function addFileRoutes(court: Court, workspaces: Workspaces): void {
  const { api, kernel, home } = court;
  api.handle('undoEdict', ({ params, body }) => workspaces.reverse(kernel.require(params.id), 'undo', body?.paths));
  api.handle('redoEdict', ({ params, body }) => workspaces.reverse(kernel.require(params.id), 'redo', body?.paths));
  api.handle('previewFile', async ({ params, query: { path } }) => {
    const memorial = kernel.require(params.id);
    const bytes = await bytesOf(court, memorial, path);
    const view = await viewOf(bytes, path);
    if ('text' in view) view.text = redactorOf(court, memorial)(view.text);
    if (view.kind === 'html') view.text = await withPictures(boundsOf(court, memorial), path, view.text);
    return { path, bytes: bytes.length, ...view };
  });
  api.handle('getFilePage', async ({ params, query: { path, page } }) => {
    const { picture, count } = await documentPage(await bytesOf(court, kernel.require(params.id), path), path, page);
    return { picture: dataUrl(picture, 'image/png'), count };
  });
  api.handle('getFileFigures', async ({ params, query: { path } }) => {
    const memorial = kernel.require(params.id);
    return figuresOf(court, memorial, path, await bytesOf(court, memorial, path));
  });
  api.handle('downloadFile', async ({ params, query: { path }, response }) => {
    const bytes = await bytesOf(court, kernel.require(params.id), path);
    // Should a browser open it all the same, it runs nothing.
    response.attachment(basename(path)).set('Content-Security-Policy', "sandbox; default-src 'none'").send(bytes);
  });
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
