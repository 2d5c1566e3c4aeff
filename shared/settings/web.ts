import { z } from 'zod';
import { coded } from '../facts/index.ts';
import { baseUrlSchema, variableNameSchema } from './providers.ts';

export const searchSchema = z
  .strictObject({
    kind: z.enum(['searxng', 'brave', 'tavily', 'none']),
    baseUrl: baseUrlSchema.optional(),
    apiKeyEnv: variableNameSchema.optional(),
    /** What one search costs, where the list price is not yours. */
    usd: z.number().nonnegative().optional(),
  })
  .refine(({ kind, baseUrl }) => kind !== 'searxng' || baseUrl, {
    path: ['baseUrl'],
    error: coded('searxngAddressNeeded'),
  });

export const webSettings = {
  /** Absent, the provider of the court's model searches, if it can. */
  search: searchSchema.optional(),
  fetch: z
    .strictObject({
      /** Private hosts that officials may reach: a name or address with an optional port, or a CIDR range. */
      allowPrivate: z.array(z.string()).default([]),
      /** For one fetch, and for one action of the browser. */
      timeoutSeconds: z.number().positive().max(600).default(60),
    })
    .prefault({}),
  browser: z
    .strictObject({
      /** The program of Chrome, Edge or Chromium, where it is not in a usual place. */
      path: z.string().min(1).optional(),
      /** Chromium's own sandbox, which some containers cannot start. */
      sandbox: z.boolean().default(true),
    })
    .prefault({}),
};

export type SearchSettings = z.infer<typeof searchSchema>;
