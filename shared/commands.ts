import { z } from 'zod';
import { prioritySchema, statusSchema, tierSchema } from './events/core.ts';
import { coded } from './facts/index.ts';
import { MAX_ATTACHMENTS } from './mentions.ts';
import { isTimeZone } from './values.ts';

export const MAX_TEXT_LENGTH = 500_000;

const text = z
  .string()
  .max(MAX_TEXT_LENGTH, `is longer than ${MAX_TEXT_LENGTH} characters; attach it as a file instead`)
  .refine((value) => value.trim() !== '', 'is empty');
export const name = z.string().min(1).max(4096);

/** Many languages' JSON has null where a field is left out. */
function optional<Schema extends z.ZodType>(schema: Schema) {
  return z.preprocess((value: z.input<Schema> | null | undefined) => value ?? undefined, schema.optional()).optional();
}

export const issueSchema = z.object({
  text,
  protocol: optional(z.union([name, z.array(name).min(1).max(16)], 'expected a name or path, or a list of up to 16')),
  official: optional(name),
  priority: optional(prioritySchema),
  tier: optional(tierSchema),
  workspace: optional(name),
  timeZone: optional(name.refine(isTimeZone, coded('expectedTimeZone'))),
  attachments: optional(z.array(name).max(MAX_ATTACHMENTS)),
  /** Set by `vermilion run`. */
  channel: optional(z.literal('terminal')),
});

/** With neither `official` nor `assignment`, everyone at work on the edict hears it. */
export const guideSchema = z.object({ text, official: optional(name), assignment: optional(name) });
export const followUpSchema = issueSchema.pick({ text: true, attachments: true });
/** Without `assignment`, whatever failed is tried again. */
export const retrySchema = z.object({ assignment: optional(name) });
export const stopSchema = z.object({ assignment: name });
export const prioritiseSchema = z.object({ priority: prioritySchema });
export const forkSchema = z.object({ eventId: name, text: optional(text) });
export const decideSchema = z.object({
  decision: z.enum(['approve', 'reject']),
  reason: optional(z.string().max(10_000)),
  args: optional(z.record(z.string(), z.unknown())),
});
export const answerSchema = z.object({ answer: text });

export const archiveQuerySchema = z.object({
  q: z.string().max(1000).optional(),
  status: statusSchema.optional(),
  official: name.optional(),
  workspace: name.optional(),
  before: z.coerce.number().int().optional(),
  limit: z.coerce.number().int().min(1).max(200).default(50),
});
export const endingsQuerySchema = z.object({
  since: z.coerce.number<number>().int().optional().describe('In milliseconds since 1970. A day ago unless given'),
});
export const treasuryQuerySchema = z.object({
  days: z.coerce.number().int().min(1).max(3660).default(30),
  timeZone: name.optional(),
});

/** With `wait`, the answer comes once the edict has ended or paused, or after that many seconds. */
export const waitQuerySchema = z.object({ wait: z.coerce.number().min(0).max(120).optional() });
export const eventsQuerySchema = z.object({
  edict: name.optional(),
  after: z.coerce.number().int().nonnegative().default(0),
  follow: z.stringbool().default(false),
});

export const syncSchema = z.object({ after: z.int().nonnegative().optional() });

export type Issue = z.infer<typeof issueSchema>;
export type Guide = z.infer<typeof guideSchema>;
export type Decide = z.infer<typeof decideSchema>;
export type ArchiveQuery = z.infer<typeof archiveQuerySchema>;
export type TreasuryQuery = z.infer<typeof treasuryQuerySchema>;
export type EventsQuery = z.infer<typeof eventsQuerySchema>;
