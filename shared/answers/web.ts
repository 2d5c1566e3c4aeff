import { z } from 'zod';
import { searchSchema } from '../settings/web.ts';
import { count, text, time } from './common.ts';

export const webShapes = {
  WebView: z.object({
    search: searchSchema.optional(),
    provider: text.optional().describe("The court's provider, if it has a search of its own"),
    keys: z.array(text).describe('The search services whose key is set'),
    browser: text.optional().describe('The program that officials browse with'),
  }),
  SearchResults: z.object({ results: z.array(z.object({ title: text, url: text, extract: text })) }),
  SourceCopy: z.object({
    kind: z.enum(['page', 'file', 'memory']),
    address: text,
    title: text.optional(),
    at: time,
    text,
    passage: z.object({ start: count, end: count }).optional().describe('Where in `text` the quotation is'),
  }),
};
