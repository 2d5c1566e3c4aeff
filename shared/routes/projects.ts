import { z } from 'zod';
import { issueSchema, name } from '../commands.ts';
import { instructionsSchema } from '../settings/projects.ts';

const filter = z.string().max(300).default('');

export const projectQuerySchema = z.object({ workspace: name.optional().describe("The court's own unless given") });
export const newFolderSchema = z.object({ parent: name, name: z.string().trim().min(1).max(200) });
export const projectChangeSchema = z.object({
  instructions: instructionsSchema,
  base: z.string().optional().describe('The text that was edited'),
});
export const foldersQuerySchema = z.object({
  path: name.optional().describe("Unless given, the folder that holds `--workspace`, or else the user's home"),
  q: filter.describe('Part of the name. Hidden folders are listed only if it begins with a dot'),
});
export const listingQuerySchema = projectQuerySchema.extend({
  path: name.optional(),
  after: name.optional().describe('The `next` of the page before'),
});
export const fileSearchQuerySchema = projectQuerySchema.extend({
  q: filter,
  limit: z.coerce.number<number>().int().min(1).max(200).default(20),
});
export const mentionsSchema = issueSchema.pick({ text: true, workspace: true });
export const historyQuerySchema = projectQuerySchema.extend({
  path: name,
  before: z.coerce.number<number>().int().optional().describe('The `next` of the page before'),
});
export const projectFileQuerySchema = projectQuerySchema.extend({
  path: name,
  edict: name.optional().describe('For a version that this edict keeps, in place of the file as it is now'),
  side: z.enum(['before', 'after']).optional().describe('As the edict found it, or as it left it (the default)'),
  version: name.optional().describe("In place of a side, one of those in the memorial's `replaced`"),
});
export const projectPageQuerySchema = projectFileQuerySchema.extend({
  page: z.coerce.number<number>().int().positive(),
});
