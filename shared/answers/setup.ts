import { z } from 'zod';
import { sentence } from '../events/strings.ts';
import { budgetSchema } from '../settings/index.ts';
import { providerSchema } from '../settings/providers.ts';
import { count, text } from './common.ts';

const keySource = z.enum(['saved', 'environment', '.env']);

const provider = z
  .object({
    name: text,
    kind: providerSchema.shape.kind,
    baseUrl: text.optional(),
    file: text.optional(),
    apiKeyEnv: text.optional(),
    keySource: keySource.optional(),
    saved: z.boolean().describe('It has an entry in court.yaml'),
    reasoningEffort: providerSchema.shape.reasoningEffort,
    maxOutputTokens: providerSchema.shape.maxOutputTokens,
    prices: providerSchema.shape.prices,
  })
  .describe('Says where a key comes from, and never what it is');

export const setupShapes = {
  KeySource: keySource,
  Budget: budgetSchema,
  ProviderView: provider,
  SettingsView: z.object({
    model: text.nullable().describe('Null until the user has chosen one'),
    problem: sentence.nullable().describe('Why court.yaml is refused'),
    providers: z.array(provider),
    officialModels: z.record(text, text).describe('The officials that have a model of their own'),
    embeddings: text,
    budget: budgetSchema,
    keys: z
      .array(z.object({ name: text, source: keySource.optional() }))
      .describe('Every key variable that the settings name'),
  }),
  SettingsFile: z.object({
    path: text,
    text: text.nullable().describe('Null when the file seems to hold a secret, which must not reach the browser'),
  }),
  ModelId: z.string(),
  Connection: z.object({
    model: text,
    ms: z.number(),
    callsTools: z.boolean().describe('It made the tool call it was asked for. Without that, officials can only talk'),
  }),
  DownloadState: z
    .object({
      label: text,
      license: text,
      repository: text,
      bytes: count,
      score: z.object({ passed: count, of: count }).optional().describe("On the job suite's easy jobs, if measured"),
      received: count,
      status: z.enum(['absent', 'downloading', 'checking', 'ready']),
      error: sentence.optional(),
    })
    .describe("An embedded model's file"),
};
