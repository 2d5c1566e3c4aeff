import { z } from 'zod';
import { coded } from '../facts/index.ts';
import { REASONING_EFFORTS } from '../vendors.ts';

export const variableNameSchema = z.string().regex(/^[A-Za-z_]\w{0,63}$/, coded('expectedVariableName'));

/** US dollars for a million tokens. */
const priceSchema = z.strictObject({
  input: z.number().nonnegative(),
  output: z.number().nonnegative(),
  cached: z.number().nonnegative().optional(),
});

export const baseUrlSchema = z
  .url({ protocol: /^https?$/, error: coded('expectedAddress') })
  .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), coded('passwordInAddress'));

export const providerSchema = z
  .strictObject({
    kind: z.enum(['openai', 'deepseek', 'anthropic', 'gemini', 'openrouter', 'azure', 'openai-compatible', 'embedded']),
    baseUrl: baseUrlSchema.optional(),
    apiKeyEnv: variableNameSchema.optional(),
    /** The GGUF file of an embedded provider, in place of the default model. */
    file: z.string().min(1).optional(),
    /** CPU threads of an embedded provider; by default one for each core. */
    threads: z.int().positive().optional(),
    /** Its models have a few billion parameters, and get simpler tools. True by default for an embedded provider. */
    small: z.boolean().optional(),
    /** Model calls at once. */
    concurrency: z.int().positive().optional(),
    contextWindow: z.int().positive().optional(),
    /** The longest reply, thinking included. */
    maxOutputTokens: z.int().positive().optional(),
    reasoningEffort: z.enum(REASONING_EFFORTS).optional(),
    /** Which of OpenAI's two formats is spoken, where the default is wrong. */
    api: z.enum(['chat', 'responses']).optional(),
    /** By model, or `*` for all of them. */
    prices: z.record(z.string(), priceSchema).optional(),
  })
  .refine((provider) => provider.kind !== 'openai-compatible' || provider.baseUrl, {
    path: ['baseUrl'],
    error: coded('addressNeeded'),
  });

export const providerNameSchema = z
  .string()
  .regex(/^[^/\s]{1,64}$/, coded('expectedProviderName'))
  .refine((name) => name !== 'agent', coded('providerNameKept'));

export type ProviderSettings = z.infer<typeof providerSchema>;
export type Price = z.infer<typeof priceSchema>;
