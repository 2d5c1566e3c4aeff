import { basename } from 'node:path';
import { fact } from '../../shared/facts/index.ts';
import type { Undone } from '../../shared/files.ts';
import { assignmentOf, type Memorial, openCallsOf } from '../../shared/memorial.ts';
import type { Court } from '../court.ts';
import { CourtError } from '../errors.ts';
import { existingWorkspace } from '../home.ts';
import { saveAttachment } from './attachments.ts';
import { boundsOf, redactorOf } from './context.ts';
import type { CommandHistory } from './history/commands.ts';
import { fileDiff } from './history/diff.ts';
import { contentOf } from './history/disk.ts';
import { standingChanges, undoChanges } from './history/undo.ts';
import { Versions } from './history/versions.ts';
import type { Workspaces } from './history/workspaces.ts';
import { locate } from './paths.ts';
import { viewOf } from './preview.ts';
import { maskDotenv } from './secrets.ts';
import { holdsCredentials, isDotenv } from './sensitive.ts';

/** A file of the memorial, as the edict left it or, if it deleted it, as it found it. An attachment is as it is now. */
async function bytesOf(court: Court, memorial: Memorial, path: string): Promise<Buffer> {
  if (holdsCredentials(path)) throw new CourtError('forbidden', fact('keysNotShown', { path }));
  const change = memorial.files.findLast((file) => file.path === path);
  if (!change && !memorial.edict.attachments?.includes(path)) {
    throw new CourtError('not_found', fact('notAmongFiles', { path }));
  }
  const hash = change?.after ?? change?.before;
  const kept = hash ? await Versions.of(court.home, memorial.id).read(hash) : undefined;
  const bytes = kept ?? (await contentOf(locate(boundsOf(court, memorial), `./${path}`)))?.bytes;
  if (!bytes) throw new CourtError('not_found', fact('fileGone', { path }));
  return isDotenv(path) ? Buffer.from(maskDotenv(bytes.toString())) : bytes;
}

function isChanging(memorial: Memorial): boolean {
  const calls = memorial.open.flatMap((id) => openCallsOf(memorial, assignmentOf(memorial, id)));
  return calls.some(({ status, changing }) => status === 'running' && changing);
}

export function addFileRoutes(court: Court, workspaces: Workspaces, commands: CommandHistory): void {
  const { api, kernel, home } = court;

  async function undo(id: string, paths: string[] | undefined): Promise<Undone> {
    const memorial = kernel.require(id);
    if (isChanging(memorial)) throw new CourtError('conflict', fact('changingFiles'));
    await commands.settled(id);
    const history = workspaces.of(memorial.edict.workspace);
    return history.inTurn(async () => {
      kernel.writer.refuseIfFaulty();
      await kernel.durable();
      const all = standingChanges(court.journal.eventsOf(id));
      const unknown = paths?.find((path) => !memorial.files.some((file) => file.path === path));
      if (unknown) throw new CourtError('not_found', fact('notChanged', { path: unknown }));
      const chosen = paths ? new Map([...all].filter(([path]) => paths.includes(path))) : all;
      const undone = await undoChanges(chosen, {
        bounds: boundsOf(court, memorial),
        kept: Versions.of(home, id),
        history,
      });
      kernel.record(memorial, 'changes_undone', { ...undone, whole: paths ? undefined : true }, { source: 'emperor' });
      return undone;
    });
  }

  api.handle('undoEdict', ({ params, body }) => undo(params.id, body?.paths));
  api.handle('previewFile', async ({ params, query: { path } }) => {
    const memorial = kernel.require(params.id);
    const bytes = await bytesOf(court, memorial, path);
    const view = await viewOf(bytes, path);
    if ('text' in view) view.text = redactorOf(court, memorial)(view.text);
    return { path, bytes: bytes.length, ...view };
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
