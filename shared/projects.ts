import type { Shape } from './answers/index.ts';

/** A project is a workspace folder. */
export type Project = Shape<'Project'>;
export type FileEntry = Shape<'FileEntry'>;
export type FileRevision = Shape<'FileRevision'>;

/** They are paid for on every model call in the project. */
export const MAX_INSTRUCTIONS_LENGTH = 8000;

/** The last part of the folder's path. */
export const projectName = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;
