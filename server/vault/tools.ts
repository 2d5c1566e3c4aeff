import { z } from 'zod';
import { isOrdered } from '../../shared/inspect.ts';
import type { Handle } from '../kernel/handle.ts';
import type { Tool } from '../kernel/ports.ts';
import { recordUse } from './quotes.ts';
import { fitting, present, readerOf } from './recall.ts';
import { type Lasting, lastingSchema, type Remembering } from './remembering.ts';
import type { Vault } from './vault.ts';

const SEARCH_TOKENS = 4000;
const SIMILAR_TOKENS = 300;
const DOUBTFUL = 'Nothing matches clearly. These are the nearest, and may be beside the point.';

const searchSchema = z.object({ query: z.string().trim().min(1).max(4000) });

export function searchMemory(kernel: Handle, vault: Vault): Tool<z.infer<typeof searchSchema>> {
  return {
    name: 'search_memory',
    description: 'Search memory and uploaded documents. Cite one as [source](memory:ID "exact quote").',
    schema: searchSchema,
    risk: 'low',
    changing: false,
    async run({ query }, place): Promise<string> {
      const hits = await vault.search(query, { reader: readerOf(place) });
      const quotes = fitting(hits, SEARCH_TOKENS);
      recordUse(kernel, place, 'found', quotes);
      if (quotes.length === 0) return 'Nothing in the vault matches.';
      return hits[0]?.doubtful ? `${DOUBTFUL}\n${present(quotes)}` : present(quotes);
    },
  };
}

export function saveMemory(kernel: Handle, remembering: Remembering): Tool<Lasting> {
  return {
    name: 'save_memory',
    description: 'Save what the user asks you to remember for later tasks.',
    schema: lastingSchema,
    advanced: ['scope', 'replaces', 'always', 'asOf'],
    short: {
      description: 'Save a lasting fact or wish that the user gives. Can go beside finish.',
      without: ['scope'],
    },
    risk: 'medium',
    changing: true,
    async run(args, place): Promise<string> {
      const { said, similar } = await remembering.save(args, place);
      // No model reads the result of a call that the court ordered.
      if (isOrdered(place)) return said;
      const shown = fitting(similar.slice(0, 2), SIMILAR_TOKENS);
      recordUse(kernel, place, 'found', shown);
      if (shown.length === 0) return said;
      return `${said} If it makes one of these outdated, save it again with "replaces".\n${present(shown)}`;
    },
  };
}
