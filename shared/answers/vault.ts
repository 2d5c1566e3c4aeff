import { z } from 'zod';
import { sentence } from '../events/strings.ts';
import { memorySchema, vaultFileSchema } from '../events/vault.ts';
import { count, text } from './common.ts';

const finder = z
  .enum(['words', 'meaning', 'neighbour', 'nearest', 'date'])
  .describe(
    'How a search came upon a memory. `neighbour`: a passage beside it matched. `nearest`: little was closer. `date`: it is from the days that the query names',
  );

const knowledge = z.object({ source: text, official: text.optional(), workspace: text.optional(), passages: count });

export const vaultShapes = {
  Memory: memorySchema,
  Finder: finder,
  Hit: memorySchema.extend({
    foundBy: z.array(finder).describe('Empty in a listing without a query'),
    doubtful: z.boolean().optional().describe('Nothing matches the query clearly, and this is among the nearest'),
    formerly: text.optional().describe('The text of the memory it supersedes'),
    outdated: z.boolean().optional().describe('Something that it drew on has changed or gone, so it is never recalled'),
    limitedTo: z.array(text).optional().describe('The officials and workspaces to which what it drew on is limited'),
  }),
  Traces: z.object({
    erased: z
      .array(memorySchema.extend({ keepable: z.boolean().describe('It only drew on them, and `keep` can spare it') }))
      .describe('What would be erased, apart from the passages of a document that was named'),
    similar: z.array(memorySchema).describe('Other memories that a search for the same words or meaning finds'),
    memorials: z.array(
      z.object({
        id: text,
        title: text,
        gist: text,
        live: z.boolean().describe('It cannot be erased before it ends'),
        foundBy: z
          .enum(['quote', 'fork', 'words'])
          .describe('One that quotes a memory loses the quotation in any case'),
      }),
    ),
  }),
  FollowedFolder: z.object({
    path: text,
    official: text.optional(),
    workspace: text.optional(),
    files: count,
    problems: z.array(sentence).describe('Why the folder, or a file in it, could not be read'),
  }),
  Forks: z.object({ forks: z.array(text).describe('The memorials forked from it, which still hold its text') }),
  VaultStatus: z.object({
    count,
    passages: count.describe('How many of them have a source'),
    superseded: count.describe('How many have given way to a newer one, and are shown only as its former text'),
    seq: count.describe('Changes whenever a memory does'),
    unembedded: count.describe('Memories still without a vector'),
    model: z.object({
      name: text,
      state: z
        .enum(['off', 'idle', 'fetching', 'loading', 'ready', 'failed'])
        .describe('Keyword search serves alone in every state but `ready`. `idle`: no memory has needed the model yet'),
      done: z.number().optional(),
      error: sentence.optional(),
    }),
  }),
  VaultFile: vaultFileSchema,
  Imported: z.object({ added: count, skipped: count }),
  Deleted: z.object({ deleted: count.describe('How many memories were erased') }),
  Uploaded: knowledge,
  KnowledgeFile: knowledge.extend({
    unembedded: count,
    stamp: text.optional().describe('For a file in a followed folder, its size and time when it was read'),
  }),
};
