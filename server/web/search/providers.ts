import { z } from 'zod';
import type { Tokens } from '../../models/adapter.ts';
import type { Target } from '../../models/failures.ts';
import { requestJson } from '../../models/http.ts';
import { parsed, type Result } from './services.ts';

/** One call of the provider's model with its search tool. Addresses come from that tool's records, never from its prose. */
export interface ProviderFindings {
  results: Result[];
  tokens: Tokens;
  /** How many searches are billed. */
  searches: number;
  fault?: string;
}

type Search = (target: Target, query: string, signal: AbortSignal) => Promise<ProviderFindings>;

const MAX_REPLY_TOKENS = 4000;
const promptFor = (query: string): string =>
  `Search the web once for the query below. For each useful result, say in one cited sentence what it holds.\n\n${query}`;

const maybe = z.string().nullish();
const number = z.number().default(0);
const list = <Item extends z.ZodType>(item: Item) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);

const anthropicSchema = z.object({
  content: list(
    z.object({
      type: z.string(),
      content: z.unknown().optional(),
      citations: list(z.object({ url: maybe, cited_text: maybe })),
    }),
  ),
  usage: z.object({
    input_tokens: number,
    output_tokens: number,
    server_tool_use: z.object({ web_search_requests: number }).nullish(),
  }),
});
const anthropicFound = z.union([
  z.array(z.object({ url: z.string(), title: maybe })),
  z.object({ error_code: z.string() }),
]);

const anthropic: Search = async (target, query, signal) => {
  const body = {
    model: target.id,
    max_tokens: MAX_REPLY_TOKENS,
    messages: [{ role: 'user', content: promptFor(query) }],
    tools: [{ type: 'web_search_20250305', name: 'web_search', max_uses: 1 }],
  };
  const { content, usage } = parsed(anthropicSchema, await requestJson(target, 'messages', { body, signal }));
  const found = content
    .filter(({ type }) => type === 'web_search_tool_result')
    .flatMap((block) => [parsed(anthropicFound, block.content)].flat());
  const citations = content.flatMap((block) => block.citations);
  const extractOf = (url: string): string =>
    citations.flatMap((cited) => (cited.url === url && cited.cited_text) || []).join(' … ');
  return {
    results: found.flatMap((one) =>
      'url' in one ? { title: one.title ?? '', url: one.url, extract: extractOf(one.url) } : [],
    ),
    // A search that fails is still answered with 200.
    fault: found.find((one) => 'error_code' in one)?.error_code,
    tokens: { input: usage.input_tokens, output: usage.output_tokens },
    searches: usage.server_tool_use?.web_search_requests ?? 0,
  };
};

const openaiSchema = z.object({
  output: list(
    z.object({
      type: z.string(),
      status: maybe,
      action: z.object({ type: z.string(), sources: list(z.object({ url: maybe })) }).nullish(),
      content: list(
        z.object({ text: maybe, annotations: list(z.object({ url: maybe, title: maybe, start_index: number })) }),
      ),
    }),
  ),
  usage: z.object({ input_tokens: number, output_tokens: number }),
});

const openai: Search = async (target, query, signal) => {
  const body = {
    model: target.id,
    input: promptFor(query),
    tools: [{ type: 'web_search' }],
    tool_choice: 'required',
    max_tool_calls: 1,
    max_output_tokens: MAX_REPLY_TOKENS,
    include: ['web_search_call.action.sources'],
    store: false,
  };
  const { output, usage } = parsed(openaiSchema, await requestJson(target, 'responses', { body, signal }));
  const calls = output.filter(({ type }) => type === 'web_search_call');
  const searches = calls.filter(({ action, status }) => action?.type === 'search' && status !== 'failed');
  // An annotation spans the citation's own mark, which follows the sentence that it bears out.
  const cited = output
    .flatMap(({ content }) => content)
    .flatMap(({ text, annotations }) =>
      annotations.map(({ url, title, start_index }) => ({
        title: title ?? '',
        url: url ?? '',
        extract: text?.slice(0, start_index).trimEnd().split('\n').at(-1) ?? '',
      })),
    );
  const consulted = searches.flatMap(({ action }) => action?.sources ?? []);
  return {
    results:
      searches.length > 0
        ? [...cited, ...consulted.map(({ url }) => ({ title: '', url: url ?? '', extract: '' }))]
        : [],
    fault: calls.find(({ status }) => status === 'failed')?.status ?? undefined,
    tokens: { input: usage.input_tokens, output: usage.output_tokens },
    searches: searches.length,
  };
};

const groundingSchema = z.object({
  webSearchQueries: list(z.string()),
  groundingChunks: list(z.object({ web: z.object({ uri: z.string(), title: maybe }).nullish() })),
  groundingSupports: list(
    z.object({ segment: z.object({ text: maybe }).nullish(), groundingChunkIndices: list(z.number()) }),
  ),
});
const geminiSchema = z.object({
  candidates: list(z.object({ groundingMetadata: groundingSchema.nullish() })),
  promptFeedback: z.object({ blockReason: maybe }).nullish(),
  usageMetadata: z.object({ promptTokenCount: number, candidatesTokenCount: number, thoughtsTokenCount: number }),
});

const gemini: Search = async (target, query, signal) => {
  const body = {
    contents: [{ role: 'user', parts: [{ text: promptFor(query) }] }],
    tools: [{ googleSearch: {} }],
    generationConfig: { maxOutputTokens: MAX_REPLY_TOKENS },
  };
  const path = `${target.id.includes('/') ? '' : 'models/'}${target.id}:generateContent`;
  const answer = parsed(geminiSchema, await requestJson(target, path, { body, signal }));
  const { promptTokenCount, candidatesTokenCount, thoughtsTokenCount } = answer.usageMetadata;
  const grounding = answer.candidates[0]?.groundingMetadata ?? groundingSchema.parse({});
  const extractOf = (index: number): string =>
    grounding.groundingSupports
      .flatMap(({ segment, groundingChunkIndices }) => (groundingChunkIndices.includes(index) && segment?.text) || [])
      .join(' ');
  return {
    results: grounding.groundingChunks.flatMap(({ web }, index) =>
      web ? { title: web.title ?? '', url: web.uri, extract: extractOf(index) } : [],
    ),
    fault: answer.promptFeedback?.blockReason ?? undefined,
    tokens: { input: promptTokenCount, output: candidatesTokenCount + thoughtsTokenCount },
    searches: grounding.webSearchQueries.length,
  };
};

export const PROVIDER_SEARCHES = { anthropic, openai, gemini };
