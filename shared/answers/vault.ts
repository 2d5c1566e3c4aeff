import { z } from 'zod';
import { memorySchema, vaultFileSchema } from '../events/vault.ts';
import { count, text } from './common.ts';

const finder = z
  .enum(['words', 'meaning', 'neighbour', 'nearest'])
  .describe('How a search came upon a memory. `neighbour`: a passage beside it matched. `nearest`: little was closer');

const knowledge = z.object({ source: text, official: text.optional(), passages: count });

export const vaultShapes = {
  Memory: memorySchema,
  Finder: finder,
  Hit: memorySchema.extend({
    foundBy: z.array(finder).describe('Empty in a listing without a query'),
    formerly: text.optional().describe('The text of the memory it supersedes'),
  }),
  VaultStatus: z.object({
    count,
    superseded: count.describe('How many have given way to a newer one, and are shown only as its former text'),
    seq: count.describe('Changes whenever a memory does'),
    unembedded: count.describe('Memories still without a vector'),
    model: z.object({
      name: text,
      state: z
        .enum(['off', 'idle', 'fetching', 'loading', 'ready', 'failed'])
        .describe('Keyword search serves alone in every state but `ready`. `idle`: no memory has needed the model yet'),
      done: z.number().optional(),
      error: text.optional(),
    }),
  }),
  VaultFile: vaultFileSchema,
  Imported: z.object({ added: count, skipped: count }),
  Deleted: z.object({ deleted: count.describe('How many memories were erased') }),
  Uploaded: knowledge,
  KnowledgeFile: knowledge.extend({ unembedded: count }),
};
