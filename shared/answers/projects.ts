import { z } from 'zod';
import { count, text, texts, time } from './common.ts';

const project = z.object({
  path: text.describe('The real path of its folder'),
  name: text,
  usedAt: time.optional().describe('When its latest edict was issued'),
  missing: z.boolean().optional().describe('The folder is no longer there'),
});

const entry = z.object({
  path: text.describe('Inside the project'),
  kind: z.enum(['file', 'folder']),
  bytes: count.optional(),
  modifiedAt: time.optional(),
  keys: z.boolean().optional().describe('It holds keys, and is not shown'),
});

const revision = z.object({
  edict: text,
  title: text,
  at: time.describe('When the edict was issued'),
  official: text,
  kind: z.enum(['created', 'changed', 'deleted', 'moved']),
  movedFrom: text.optional(),
  undone: z.boolean(),
  kept: z.array(z.enum(['before', 'after'])).describe('The versions that can still be opened'),
});

export const projectShapes = {
  Project: project,
  ProjectView: project.pick({ path: true, name: true }).extend({ instructions: text }),
  Folders: z.object({
    path: text,
    trail: texts.describe('The folders from the root down to this one'),
    folders: texts.describe('The first of those in it, each by its whole path'),
    more: count,
  }),
  FileEntry: entry,
  FileListing: z.object({ entries: z.array(entry), total: count, next: text.nullable() }),
  FoundFiles: z.object({
    entries: z.array(entry),
    pending: z.boolean().describe('The project is still being read, so asking again may find more'),
    partial: z.boolean().describe('The project is too large, and its deepest files are left out'),
  }),
  NamedFiles: z.object({ paths: texts }),
  FileRevision: revision,
  FileHistory: z.object({ revisions: z.array(revision), next: count.nullable() }),
};
