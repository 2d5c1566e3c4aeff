import type { LanguageModelV3, SharedV3ProviderOptions } from '@ai-sdk/provider';
import { fetch } from 'undici';
import type { Effect, ToolSpec } from '../kernel/ports.ts';
import { STALE_THINKING } from './concessions.ts';
import type { Target } from './failures.ts';
import { bounded, dispatcherFor } from './http.ts';

export type Concession = 'noOldThinking' | 'noBinding' | 'noEffort';

export function refusalsFor({ provider }: Target): Partial<Record<Concession, RegExp>> {
  return {
    noOldThinking: STALE_THINKING,
    // A relay may pass the option on without its beta header.
    noBinding: /block_binding|thinking-binding/,
    noEffort: provider.reasoningEffort && /effort|thinking[_ ]?(level|budget)/i,
  };
}

/** Gemini 2 takes a number of tokens. These are Google's own equivalents of OpenAI's levels. */
const GEMINI_BUDGETS = { low: 1024, medium: 8192, high: 24_576 };

export async function callOptions(
  { provider, id }: Target,
  conceded: ReadonlySet<Concession>,
): Promise<SharedV3ProviderOptions> {
  const effort = conceded.has('noEffort') ? undefined : provider.reasoningEffort;
  if (provider.kind === 'gemini') {
    if (!effort) return {};
    const thinkingConfig = id.includes('gemini-2')
      ? { thinkingBudget: GEMINI_BUDGETS[effort] }
      : { thinkingLevel: effort };
    return { google: { thinkingConfig } };
  }
  if (provider.kind !== 'anthropic') {
    // OpenAI keeps no copy, and returns its reasoning encrypted for us to send back. The SDK tells a reasoning model
    // by its name, which at Azure or a gateway can be anything.
    return { openai: { store: false, reasoningEffort: effort, forceReasoning: effort && true } };
  }
  const known = (await import('@ai-sdk/anthropic/internal')).getModelCapabilities(id);
  const thinksUnasked = known.rejectsThinkingDisabledAboveHighEffort;
  const adapts = known.maxOutputTokens >= 128_000;
  const binds = thinksUnasked && (known.rejectsThinkingDisabled || !known.isKnownModel) && !conceded.has('noBinding');
  const blockBinding = binds ? { prefixMismatchBehavior: 'drop_block' } : undefined;
  const thinks = thinksUnasked || (effort && adapts);
  return {
    anthropic: { effort, thinking: thinks ? { type: 'adaptive', display: 'summarized', blockBinding } : undefined },
  };
}

/** Gemini takes JSON Schema as it is in this field. The SDK would convert it to a subset, and throw on the rest. */
function withJsonSchemas(body: string, tools: readonly ToolSpec[]): string {
  if (tools.length === 0) return body;
  const functionDeclarations = tools.map(({ name, description, parameters }) => ({
    name,
    description,
    parametersJsonSchema: parameters,
  }));
  return JSON.stringify({ ...JSON.parse(body), tools: [{ functionDeclarations }] });
}

/** The vendor's SDK, set up for one call. */
export async function languageModel(
  { provider, id }: Target,
  tools: readonly ToolSpec[],
  effect: Effect,
): Promise<LanguageModelV3> {
  const root = new URL(provider.baseUrl);
  async function send(address: string, init: { body: string }): Promise<Response> {
    const url = new URL(address);
    for (const [name, value] of root.searchParams) url.searchParams.set(name, value);
    const body = provider.kind === 'gemini' ? withJsonSchemas(init.body, tools) : init.body;
    // A redirect would carry the key's header to another host.
    const response = await fetch(url, { ...init, body, dispatcher: dispatcherFor(url), redirect: 'manual' });
    return bounded(response as unknown as Response, () => effect.stream('text', ''));
  }
  const options = {
    // Given none, the SDK would send this server the vendor's key from the environment.
    apiKey: provider.key ?? '',
    baseURL: root.origin + root.pathname,
    fetch: send as typeof globalThis.fetch,
  };
  if (provider.kind === 'anthropic') return (await import('@ai-sdk/anthropic')).createAnthropic(options)(id);
  if (provider.kind === 'gemini') return (await import('@ai-sdk/google')).createGoogleGenerativeAI(options)(id);
  return (await import('@ai-sdk/openai')).createOpenAI(options).responses(id);
}
