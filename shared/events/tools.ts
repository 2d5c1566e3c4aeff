import { z } from 'zod';

/** A content hash, or null for a file that does not exist. */
const version = z.string().nullable();

export const toolEvents = {
  file_changed: z.object({ call: z.string(), path: z.string(), before: version, after: version }),
  changes_undone: z.object({
    restored: z.array(z.string()),
    skipped: z.array(z.object({ path: z.string(), reason: z.string() })),
  }),
};
