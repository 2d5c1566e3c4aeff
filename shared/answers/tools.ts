import { z } from 'zod';
import { sentence } from '../events/strings.ts';
import { grantSchema, reversalSchema, toolEvents } from '../events/tools.ts';
import { count, text, texts, time } from './common.ts';

const sheet = z.object({
  name: text,
  columns: texts,
  rows: z.array(texts).describe('The first rows, as they are written in the file'),
  rowCount: count,
});

const file = z.object({ path: text, bytes: count, version: text.describe('The hash of its content') });

export const toolShapes = {
  BackgroundCommand: z.object({
    id: text.describe('Of the call that started it'),
    command: text,
    kept: z.boolean().describe('It goes on when the edict ends'),
    drafts: z.boolean().describe('What it writes reaches the workspace only when it ends'),
    ending: sentence.optional().describe('Why it no longer runs'),
    output: text.describe('The end of it'),
    ports: z.array(z.object({ port: z.int(), preview: text.describe('A secret link for a browser') })),
  }),
  SheetPreview: sheet,
  FilePreview: z.discriminatedUnion('kind', [
    file.extend({ kind: z.enum(['markdown', 'html', 'text']), text, truncated: z.boolean() }),
    file.extend({ kind: z.literal('table'), sheets: z.array(sheet) }),
    file.extend({ kind: z.literal('image'), mime: text }),
    file.extend({ kind: z.literal('binary') }),
  ]),
  FileDiff: z.object({
    path: text,
    diff: text.nullable().describe('In unified form. Null where a side is not text, or was too large to keep'),
    added: count,
    removed: count,
  }),
  Undone: reversalSchema,
  WorkspaceSettings: z.object({
    ask: z.enum(['effects', 'always']),
    readable: texts,
    keepDays: z.int().positive().nullable(),
  }),
  KeptVersions: z.object({
    bytes: count,
    edicts: count,
    lapsing: z.array(z.object({ id: text, title: text, at: time })).describe('The edicts whose undo is about to lapse'),
  }),
  Attachment: z.object({ path: text.describe('Inside the workspace') }),
  Grant: grantSchema,
  Rule: toolEvents.rule_added.extend({
    id: text,
    at: time,
    edictId: text.nullable().describe('Null for a rule that always holds in its workspace'),
  }),
  RuleOffer: z.object({
    grants: z.array(grantSchema).describe('What can be allowed along with this call, narrowest first'),
    obstacle: z
      .enum(['no_sandbox', 'no_draft', 'compound', 'always_asked'])
      .optional()
      .describe('Why there is nothing'),
  }),
  SandboxState: z.object({
    mode: z.enum(['draft', 'sandbox', 'unconfined']),
    problem: sentence.nullable().describe('Why commands run unconfined'),
    noDraft: sentence.nullable().describe('Why commands have no draft'),
    oldBubblewrap: z.boolean().describe('Commands have a draft, but are asked for first unless they only read'),
  }),
};
