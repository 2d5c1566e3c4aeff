import { z } from 'zod';
import { callUsageSchema, partSchema } from './core.ts';
import { id, text } from './strings.ts';

const parts = z.array(partSchema);
const citationSchema = z.object({
  address: text,
  quote: text.optional(),
  /** The address stands in the text by itself, and not behind a link's words. */
  bare: z.boolean().optional(),
});

export const webEvents = {
  /** With `byModel`, a provider's model made the search. */
  web_searched: z.object({ call: id, addresses: z.array(text), usage: callUsageSchema, byModel: z.boolean() }),
  /** An official wanted to search, and the court has no way to. */
  search_missed: z.object({}),
  /** `parts` is the page's text. `asked` is the address that led there, if that is another. */
  source_kept: z.object({ call: id, address: text, asked: text.optional(), title: text, parts }),
  /** `parts` is a picture of the browser's page after a call. */
  page_shown: z.object({ call: id, address: text, title: text, parts }),
  /** What this version of a document that the edict wrote cites, and the user's version did not. */
  citations_found: z.object({ path: id, version: id, citations: z.array(citationSchema) }),
};

export type Citation = z.infer<typeof citationSchema>;
