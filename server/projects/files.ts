import { fact } from '../../shared/facts/index.ts';
import type { Parsed } from '../../shared/routes/index.ts';
import type { Court } from '../court.ts';
import { CourtError } from '../errors.ts';
import { existingWorkspace } from '../home.ts';
import { figuresOf } from '../tools/documents/sources.ts';
import { type Opened, pageOf, previewOf, sendFile, withoutKeys } from '../tools/showing.ts';
import { bytesAt, MAX_FILE_BYTES } from '../workspace/disk.ts';
import { type Bounds, realBounds } from '../workspace/paths.ts';
import { historyOf, versionOf } from './history.ts';
import { listFolder, locateInProject, statsOf } from './listing.ts';
import { namedFiles } from './mentions.ts';
import { FileSearch } from './search.ts';

async function presentBytes(bounds: Bounds, path: string): Promise<Buffer> {
  const file = locateInProject(bounds, path);
  const stats = statsOf(bounds.workspace, file.path);
  if (stats && stats.size > MAX_FILE_BYTES)
    throw new CourtError('too_large', fact('tooLargeToShow', { path, n: MAX_FILE_BYTES / 2 ** 20 }));
  const content =
    stats?.isFile() &&
    (await bytesAt(file).catch(() => {
      throw new CourtError('forbidden', fact('notReadable'));
    }));
  if (!content) throw new CourtError('not_found', fact('notInProject', { path }));
  // A link with a harmless name may lead to a file of keys.
  return file.path === path ? content.bytes : withoutKeys(bounds, file.path, content.bytes);
}

export function addProjectFileRoutes(court: Court): void {
  const { api, kernel, home } = court;
  const search = new FileSearch();
  const boundsIn = ({ workspace = '.' }: { workspace?: string }): Bounds =>
    realBounds({ workspace: existingWorkspace(workspace, court.workspace), home });

  async function open(query: Parsed<'previewProjectFile', 'query'>): Promise<Opened> {
    const { path, edict } = query;
    const memorial = edict === undefined ? undefined : kernel.require(edict);
    const bounds = boundsIn(memorial?.edict ?? query);
    const bytes = await (memorial ? versionOf(home, memorial, query) : presentBytes(bounds, path));
    return { workspace: bounds.workspace, path, bytes: await withoutKeys(bounds, path, bytes) };
  }

  api.handle('listProjectFiles', ({ query }) => listFolder(boundsIn(query), query.path ?? '', query.after));
  api.handle('findProjectFiles', ({ query }) => search.find(boundsIn(query), query.q, query.limit));
  api.handle('findNamedFiles', ({ body }) => ({ paths: namedFiles(boundsIn(body), body.text) }));
  api.handle('getFileHistory', ({ query }) => historyOf(court, { ...query, workspace: boundsIn(query).workspace }));
  api.handle('previewProjectFile', async ({ query }) => previewOf(court, await open(query)));
  api.handle('getProjectFilePage', async ({ query }) => pageOf(await open(query), query.page));
  api.handle('downloadProjectFile', async ({ query, response }) => sendFile(response, await open(query)));
  api.handle('getProjectFileFigures', async ({ query }) =>
    figuresOf(
      court,
      await open(query),
      query.edict && query.side !== 'before' ? kernel.require(query.edict) : undefined,
    ),
  );
}
