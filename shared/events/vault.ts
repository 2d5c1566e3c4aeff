import { z } from 'zod';
import { CATEGORIES } from '../vault.ts';
import { callUsageSchema } from './core.ts';
import { id, json, text } from './strings.ts';

export const memorySchema = z.object({
  id,
  text,
  category: z.enum(CATEGORIES),
  /** Only this official recalls it. */
  official: id.optional(),
  /** It is recalled only for edicts in this workspace. */
  workspace: id.optional(),
  /** Memories with one source are its consecutive passages. */
  source: id.optional(),
  /** Where in the source, such as `page 3`. */
  place: text.optional(),
  /** `emperor`, or the official who wrote it. */
  author: id,
  /** The memorials it came from. Erasing one of them erases the memory. */
  edictIds: z.array(id).optional(),
  /** A standing order: recalled into every assignment, whatever its subject. */
  always: z.boolean().optional(),
  /** Kept and listed, but no longer searched. */
  retired: z.boolean().optional(),
  /** The memory that this one takes the place of, for as long as this one exists. */
  supersedes: id.optional(),
  /** Structured data for the feature that wrote it. It is not searched. */
  meta: z.record(id, json).optional(),
  createdAt: z.number(),
});

/** An export of the whole vault. */
export const vaultFileSchema = z.object({
  format: z.literal('vermilion-vault'),
  version: z.literal(1),
  memories: z.array(memorySchema),
});

/** A memory is deleted by erasing the event that saved it. */
export const vaultEvents = {
  /** Saving an id again is an edit. It names the `seq` of the first version, which fixes its place in its source. */
  memory_saved: memorySchema.extend({ firstSeq: z.number().optional() }),
  /** An assignment was given these memories, with this text, or saved them. */
  memories_used: z.object({
    assignment: id,
    call: id.optional(),
    use: z.enum(['recalled', 'found', 'saved']),
    memories: z.array(z.object({ id, text })),
  }),
  /** Erased with the last of these memories, so one that is still there names a deletion that was cut short. */
  memories_condemned: z.object({ ids: z.array(id), keepQuotes: z.boolean() }),
  /** Tells the court which memorial to take the text out of when one of these memories is deleted. */
  memories_quoted: z.object({ edictId: id, ids: z.array(id) }),
  /** The official's work that ended by the time `through` has been summarised. Committed together with the summary. */
  work_summarised: z.object({ official: id, through: z.number(), usage: callUsageSchema.optional() }),
};

export type Memory = z.infer<typeof memorySchema>;
