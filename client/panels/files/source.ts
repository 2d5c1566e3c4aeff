import { type AnswerOf, requestOf } from '../../../shared/routes/index.ts';
import { type Resource, useApi } from '../../store/hooks.ts';

/** Whose file is shown: a memorial's, by its id; or a project's, as it is now or in a version that an edict keeps. */
export type FileSource = string | { workspace: string; edict?: string; side?: 'before' | 'after'; version?: string };

const IN_PROJECT = {
  previewFile: 'previewProjectFile',
  getFilePage: 'getProjectFilePage',
  getFileFigures: 'getProjectFileFigures',
  downloadFile: 'downloadProjectFile',
} as const;
type FileRoute = keyof typeof IN_PROJECT;

/** Both routes of a pair take the same query and give the same answer. */
function callFor<Id extends FileRoute>(route: Id, source: FileSource, query: object | null): [Id, never] {
  const args = typeof source === 'string' ? { id: source, query } : { query: { ...source, ...query } };
  return [(typeof source === 'string' ? route : IN_PROJECT[route]) as Id, (query && args) as never];
}

export function useFile<Id extends FileRoute>(
  route: Id,
  source: FileSource,
  query: { path: string; page?: number } | null,
): Resource<AnswerOf<Id>> {
  return useApi(...callFor<FileRoute>(route, source, query)) as Resource<AnswerOf<Id>>;
}

export const contentUrl = (source: FileSource, path: string): string =>
  requestOf(...callFor('downloadFile', source, { path })).url;
