import { z } from 'zod';
import { coded } from '../facts/index.ts';
import { channelSettings } from './channels.ts';
import { integrationSettings } from './integrations.ts';
import { projectSettings } from './projects.ts';
import { protocolSettings } from './protocol.ts';
import { providerNameSchema, providerSchema } from './providers.ts';
import { reviewSettings } from './review.ts';
import { routineSettings } from './routines.ts';
import { toolSettings } from './tools.ts';
import { vaultSettings } from './vault.ts';
import { webSettings } from './web.ts';

export const officialIdSchema = z.string().regex(/^[a-z][a-z0-9_-]{0,31}$/, coded('expectedOfficialId'));

/** Changes a built-in official or, under a new id, appoints one. */
export const officialSettingsSchema = z.strictObject({
  name: z.string().optional(),
  /** One line that tells the chancellor what to send here. */
  work: z.string().optional(),
  instructions: z.string().optional(),
  model: z.string().optional(),
  /** Replaces the default tools. A trailing `*` matches any ending. */
  tools: z.array(z.string()).optional(),
  skills: z.array(z.string()).optional(),
  mcpServers: z.array(z.string()).optional(),
  /** Seed of the figure's generated look. */
  look: z.string().optional(),
  dismissed: z.boolean().optional(),
});

export const budgetSchema = z.strictObject({
  modelCalls: z.int().positive().default(200),
  tokens: z.int().positive().default(2_000_000),
  usd: z.number().positive().default(5),
  /** Time spent in model and tool calls; waiting for the emperor is free. */
  minutes: z.number().positive().default(240),
});

export const settingsSchema = z.strictObject({
  providers: z.record(providerNameSchema, providerSchema).default({}),
  model: z.string().optional(),
  officials: z.record(officialIdSchema, officialSettingsSchema).default({}),
  embeddings: z.string().default('embedded'),
  budget: budgetSchema.prefault({}),
  /** A model that sends nothing for this long is given up and asked again. */
  modelSilenceSeconds: z.number().positive().default(300),
  /** An official with nothing to do for this long falls asleep. */
  sleepAfterMinutes: z.number().positive().default(30),
  /** Names besides loopback under which the page may be opened. */
  allowedHosts: z.array(z.string()).default([]),
  /** Redis or Valkey, through which workers take model calls and commands. `urlEnv` names a variable that holds the URL. */
  queue: z
    .preprocess(
      (value) => (typeof value === 'string' ? { url: value } : value),
      z.union([z.strictObject({ url: z.url({ protocol: /^rediss?$/ }) }), z.strictObject({ urlEnv: z.string() })]),
    )
    .optional(),
  ...toolSettings,
  ...webSettings,
  ...vaultSettings,
  ...reviewSettings,
  ...protocolSettings,
  ...integrationSettings,
  ...projectSettings,
  ...routineSettings,
  ...channelSettings,
});

export type Settings = z.infer<typeof settingsSchema>;
