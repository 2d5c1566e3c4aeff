import { z } from 'zod';
import { toolShapes } from '../answers/tools.ts';
import { issueSchema, name, treasuryQuerySchema } from '../commands.ts';
import { coded } from '../facts/index.ts';
import { MAX_TOPIC_LENGTH } from '../protocol/topics.ts';
import { EXPORT_FILES, type ExportFormat } from '../review.ts';
import { providerNameSchema, providerSchema } from '../settings/providers.ts';
import { EMBEDDED_MODEL_IDS } from '../setup.ts';

// The bodies and queries that the table of routes names.
export * from '../commands.ts';
export { webhookSchema } from '../settings/channels.ts';
export { officialSettingsSchema } from '../settings/index.ts';
export { agentSchema, mcpServerSchema } from '../settings/integrations.ts';
export { scheduleSchema, templateSchema } from '../settings/routines.ts';
export * from './memories.ts';
export * from './projects.ts';
export * from './replay.ts';
export * from './web.ts';

export const MAX_SETTINGS_CHARS = 256 * 1024;
export const MAX_PAYLOAD_LENGTH = 100_000;

const chosenSchema = z.object({ paths: z.array(name).min(1).optional() });
export const redoSchema = chosenSchema.optional();
export const undoSchema = chosenSchema
  .extend({
    unattributed: z
      .union([z.boolean(), z.array(name)])
      .optional()
      .describe("Which of the changes of unknown authorship were the edict's: those at these paths, or all"),
  })
  .optional();
export const keepSchema = z.object({ kept: z.boolean() });
export const pathQuerySchema = z.object({ path: name });
export const pageQuerySchema = pathQuerySchema.extend({ page: z.coerce.number<number>().int().positive() });
export const attachmentQuerySchema = z.object({ name, workspace: name.optional() });
export const allowSchema = z.object({
  scope: z.enum(['edict', 'workspace']),
  /** Allows the command with any further arguments. */
  open: z.boolean().optional(),
});

export const editsSchema = z.strictObject({
  edits: z
    .array(
      z.strictObject({
        path: z
          .array(z.union([z.string(), z.int().min(0).max(1000)]))
          .min(1)
          .max(8),
        value: z.unknown().optional(),
      }),
    )
    .max(100),
});
export const settingsFileSchema = z.strictObject({
  text: z.string().max(MAX_SETTINGS_CHARS),
  /** The text that the page began with. */
  base: z.string(),
});
export const keySchema = z.strictObject({ value: z.string().max(8192).nullable() });
export const candidateSchema = z.strictObject({
  name: providerNameSchema,
  provider: providerSchema,
  key: z.string().max(8192).optional(),
});
export const choiceSchema = candidateSchema.extend({ model: z.string().trim().min(1).max(300) });

export const briefSchema = issueSchema.pick({ text: true, tier: true });
export const reviewChangeSchema = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));
export const constitutionTextSchema = z.object({
  text: z.string(),
  base: z.string().optional().describe('The text that was edited'),
});
export const daysQuerySchema = treasuryQuerySchema.pick({ days: true });
export const downloadQuerySchema = z.object({ model: z.enum(EMBEDDED_MODEL_IDS).default(EMBEDDED_MODEL_IDS[0]) });
export const exportQuerySchema = z.object({
  format: z.enum(Object.keys(EXPORT_FILES) as ExportFormat[]).default('markdown'),
});

export const topicSchema = z
  .string(coded('expectedText'))
  .trim()
  .min(1, coded('expectedSomething'))
  .max(MAX_TOPIC_LENGTH, `is longer than ${MAX_TOPIC_LENGTH} characters`)
  .regex(/^[^\p{Cc},]*$/u, coded('expectedOneTopic'));
/** Models send a payload as JSON as often as they send text. */
export const payloadSchema = z
  .unknown()
  .transform((value) => (typeof value === 'string' ? value : (JSON.stringify(value ?? undefined) ?? '')));
export const protocolDraftSchema = z.object({ text: z.string(), id: z.string().default('protocol') });
export const protocolTextSchema = z.object({ text: z.string(), was: z.string().nullish() });
export const publicationSchema = z.object({
  topic: topicSchema,
  payload: payloadSchema.pipe(z.string().max(MAX_PAYLOAD_LENGTH)).optional(),
  edict: z.string().optional(),
});

export const blanksSchema = z
  .object({
    values: z.record(z.string(), z.string()).default({}),
    workspace: name.optional().describe('For a template that names none'),
  })
  .prefault({});
export const skillSchema = z.object({
  name: z.string().min(1),
  description: z.string().max(16_000),
  body: z.string().trim().min(1).max(80_000),
});
export const skillSourceSchema = z.object({
  source: z.string().trim().min(1).max(4096),
  replace: z.boolean().optional(),
});
export const pastedServersSchema = z.object({
  text: z.string().max(64_000),
  replace: z.boolean().optional(),
  was: z.string().optional().describe('The server that the text replaces, and renames if it has another name'),
});
export const signInQuerySchema = z.object({
  state: z.string(),
  code: z.string().optional(),
  iss: z.string().optional(),
  error: z.string().optional(),
  error_description: z.string().optional(),
});
const botToken = z
  .string()
  .trim()
  .regex(/^\d+:[\w-]+$/, coded('expectedBotToken'));
export const telegramChangeSchema = z.strictObject({
  token: botToken.optional(),
  replies: z.enum(['own', 'all']).optional(),
});
export const workspaceChangeSchema = toolShapes.WorkspaceSettings.partial();
