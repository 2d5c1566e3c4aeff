import { z } from 'zod';
import { id, sentence } from './strings.ts';

/** A content hash, or null for a file that does not exist. */
const version = id.nullable();

/** What a rule lets through without asking. */
export const grantSchema = z.object({
  tool: id,
  /** The words of a command, or the origin of a URL. */
  words: z.array(id).optional(),
  /** The command is preceded by `cd FOLDER &&`. */
  folder: id.optional(),
  /** Further arguments may follow the words. */
  open: z.boolean().optional(),
  network: z.boolean().optional(),
});

export const toolEvents = {
  /** A file tool records this before it writes, so after a crash the file may still be as `before`. */
  file_changed: z.object({
    call: id,
    path: id,
    before: version,
    after: version,
    /** Type and permissions before the change, as `stat` gives them. */
    mode: z.number().optional(),
    /** The outermost folder that was made for a new file. */
    folder: id.optional(),
  }),
  changes_undone: z.object({
    restored: z.array(id),
    skipped: z.array(z.object({ path: id, reason: sentence })),
    /** The whole edict was to be undone, not chosen files. */
    whole: z.boolean().optional(),
  }),
  /** The event's id is the rule's id. As an event of a memorial, it holds for that edict alone. */
  rule_added: grantSchema.extend({ workspace: id }),
  rule_revoked: z.object({ rule: id }),
};

export type Grant = z.infer<typeof grantSchema>;
