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
  /** It was meant for every workspace, though it is not about the user. */
  everywhere: z.boolean().optional(),
  /** Memories with one source are its consecutive passages. */
  source: id.optional(),
  /** Where in the source, such as `page 3`. */
  place: text.optional(),
  /** The place is only a number, and says nothing of the subject. */
  numbered: z.boolean().optional(),
  /** Memories without a source that were added in one request and follow on from each other. */
  batch: id.optional(),
  /** `emperor`, or the official who wrote it. */
  author: id,
  /** The memorials it came from. Erasing one of them erases the memory. */
  edictIds: z.array(id).optional(),
  /** For a summary, lesson or plan: the memories that its memorials were given, each with its `editedAt` or 0. */
  drewOn: z.record(id, z.number()).optional(),
  /** The day on which it was true, such as `2026-03-14`, if not the day on which it was written. */
  asOf: id.optional(),
  /** When the emperor last changed its text. From then on a fact is theirs, whatever becomes of its memorial. */
  editedAt: z.number().optional(),
  /** An official wanted it to be a standing order, but may have had it from a file or a page. */
  proposed: z.boolean().optional(),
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
    memories: z.array(
      z.object({
        id,
        text,
        editedAt: z.number().optional(),
        /** The same for every version of one document. */
        document: id.optional(),
        /** The emperor has neither written it nor made it a standing order. */
        foreign: z.boolean().optional(),
        /** What the official asked to have saved, which a redo asks again. */
        asked: json.optional(),
      }),
    ),
  }),
  /** These memories are no longer as the assignment was given them. Its notes on earlier steps go with them. */
  memories_changed: z.object({ assignment: id, ids: z.array(id) }),
  /** No model is shown again what the memorial has gained since it first had one of these memories. */
  memories_withheld: z.object({ ids: z.array(id) }),
  /** Erased when the folder is no longer followed. */
  folder_followed: z.object({ path: id, official: id.optional(), workspace: id.optional() }),
  /** Erased with the last of these memories, so one that is still there names a deletion that was cut short. */
  memories_condemned: z.object({ ids: z.array(id), keepQuotes: z.boolean() }),
  /** Tells the court which memorial to take the text out of when one of these memories is deleted. */
  memories_quoted: z.object({ edictId: id, ids: z.array(id) }),
  /** The official's work that ended by the time `through` has been summarised. Committed together with the summary. */
  work_summarised: z.object({ official: id, through: z.number(), usage: callUsageSchema.optional() }),
};

export type Memory = z.infer<typeof memorySchema>;
