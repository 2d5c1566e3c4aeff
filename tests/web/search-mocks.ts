import type { IncomingMessage, RequestListener } from 'node:http';
import { text } from 'node:stream/consumers';
import { z } from 'zod';

// Each refuses what its service refuses, in that service's words. The query chooses the case: `nothing`, `busy`, `spent`.

export const KEY = 'search-key-0123456789';
type Reply = [status: number, body: unknown, headers?: Record<string, string>];

const ALL = Array.from({ length: 13 }, (_, n) => ({
  title: `Title ${n}`,
  url: `https://r${n}.example/`,
  content: `Extract ${n}`,
}));
const hits = (query: string) => (query.endsWith('nothing') ? [] : ALL);

function mock(
  method: string,
  answer: (request: IncomingMessage, input, busy: (query: string) => boolean) => Reply,
): RequestListener {
  let refusals = 0;
  return async (request, response) => {
    const sent = await text(request);
    const input = sent ? JSON.parse(sent) : Object.fromEntries(new URL(request.url ?? '', 'http://mock').searchParams);
    const allowed = request.method === method && (!sent || request.headers['content-type'] === 'application/json');
    const [status, body, headers] = allowed
      ? answer(request, input, (query) => query.endsWith('busy') && refusals++ === 0)
      : [405, 'Method Not Allowed'];
    response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
  };
}

export const searxng = (formats = ['html', 'json'], results = ALL) => ({
  '/search': mock('GET', (_, { q, format = 'html', pageno = '1' }, busy) => {
    if (!formats.includes(format)) return [403, '<h1>Forbidden</h1>'];
    if (!q || !/^[1-9]\d*$/.test(pageno)) return [400, { error: 'No query' }];
    if (busy(q)) return [429, 'Too Many Requests'];
    if (q === 'spent') return [200, { query: q, results: [], unresponsive_engines: [['google', 'CAPTCHA']] }];
    const page = q === 'nothing' ? [] : results.slice((pageno - 1) * 10, pageno * 10);
    return [200, { query: q, results: page, unresponsive_engines: [] }];
  }),
});

const braveQuery = z.strictObject({
  q: z.string().min(1).max(400),
  count: z.coerce.number().int().min(1).max(20).default(20),
  offset: z.coerce.number().int().min(0).max(9).default(0),
  text_decorations: z.stringbool().default(true),
});
export const brave = () => ({
  '/res/v1/web/search': mock('GET', ({ headers }, input, busy) => {
    const refuse = (status: number, code: string, detail: string): Reply => [
      status,
      { type: 'ErrorResponse', error: { status, code, detail } },
    ];
    if (headers['x-subscription-token'] !== KEY)
      return refuse(422, 'SUBSCRIPTION_TOKEN_INVALID', 'The provided subscription token is invalid.');
    const { data } = braveQuery.safeParse(input);
    if (!data || headers.accept !== 'application/json')
      return refuse(422, 'VALIDATION', 'Unable to validate request parameter(s)');
    const { q, count, offset, text_decorations: bold } = data;
    if (busy(q)) return refuse(429, 'RATE_LIMITED', 'Request rate limit exceeded for plan.');
    if (q === 'spent') return refuse(402, 'USAGE_LIMIT_EXCEEDED', 'Usage limit exceeded.');
    const results = hits(q)
      .slice(offset * count, (offset + 1) * count)
      .map(({ content, ...rest }) => ({ ...rest, description: bold ? `<strong>${content}</strong>` : content }));
    const query = { original: q, more_results_available: hits(q).length > (offset + 1) * count };
    return [200, { type: 'search', query, web: results.length > 0 ? { type: 'search', results } : undefined }];
  }),
});

const tavilyBody = z.strictObject({
  query: z.string().min(1).max(400),
  search_depth: z.enum(['basic', 'advanced']).optional(),
  max_results: z.int().min(0).max(20).default(5),
});
export const tavily = () => ({
  '/search': mock('POST', ({ headers }, input, busy) => {
    if (headers.authorization !== `Bearer ${KEY}`)
      return [401, { detail: { error: 'Unauthorized: missing or invalid API key.' } }];
    const { data } = tavilyBody.safeParse(input);
    if (!data) return [400, { detail: { error: 'Invalid request.' } }];
    if (busy(data.query)) return [429, { detail: { error: 'Too many requests.' } }, { 'retry-after': '1' }];
    if (data.query === 'spent')
      return [432, { detail: { error: "This request exceeds your plan's set usage limit." } }];
    return [200, { query: data.query, results: hits(data.query).slice(0, data.max_results) }];
  }),
});

const SOON = { 'retry-after': '1' };
const userMessages = z.tuple([z.strictObject({ role: z.literal('user'), content: z.string() })]);
const anthropicBody = z.strictObject({
  model: z.string(),
  max_tokens: z.int(),
  messages: userMessages,
  tools: z.tuple([
    z.strictObject({
      type: z.literal('web_search_20250305'),
      name: z.literal('web_search'),
      max_uses: z.int().positive().optional(),
    }),
  ]),
});
export const anthropic = () => ({
  '/v1/messages': mock('POST', ({ headers }, input, busy) => {
    const refuse = (status: number, type: string): Reply => [
      status,
      { type: 'error', error: { type, message: type } },
      SOON,
    ];
    if (headers['x-api-key'] !== KEY) return refuse(401, 'authentication_error');
    const query = anthropicBody.safeParse(input).data?.messages[0].content;
    if (!query || !headers['anthropic-version']) return refuse(400, 'invalid_request_error');
    if (busy(query)) return refuse(429, 'rate_limit_error');
    const spent = query.endsWith('spent');
    const found = hits(query).map(({ title, url }) => ({
      type: 'web_search_result',
      title,
      url,
      encrypted_content: 'x',
      page_age: null,
    }));
    const citations = found.slice(0, 1).map(({ url, title }) => ({
      type: 'web_search_result_location',
      url,
      title,
      cited_text: 'Extract 0',
      encrypted_index: 'x',
    }));
    const content = [
      { type: 'server_tool_use', id: 'srvtoolu_1', name: 'web_search', input: { query } },
      {
        type: 'web_search_tool_result',
        tool_use_id: 'srvtoolu_1',
        content: spent ? { type: 'web_search_tool_result_error', error_code: 'too_many_requests' } : found,
      },
      { type: 'text', text: 'See also https://prose.example/', citations: spent ? null : citations },
    ];
    const usage = { input_tokens: 1000, output_tokens: 100, server_tool_use: { web_search_requests: spent ? 0 : 1 } };
    return [200, { type: 'message', role: 'assistant', content, stop_reason: 'end_turn', usage }];
  }),
});

const openaiBody = z.strictObject({
  model: z.string(),
  input: z.string(),
  tools: z.tuple([z.strictObject({ type: z.literal('web_search') })]),
  tool_choice: z.enum(['auto', 'required']).optional(),
  max_tool_calls: z.int().positive().optional(),
  max_output_tokens: z.int().min(16).optional(),
  include: z.array(z.literal('web_search_call.action.sources')).default([]),
  store: z.boolean().optional(),
});
export const openai = () => ({
  '/v1/responses': mock('POST', ({ headers }, input, busy) => {
    const refuse = (status: number, code: string): Reply => [status, { error: { code, message: code } }, SOON];
    if (headers.authorization !== `Bearer ${KEY}`) return refuse(401, 'invalid_api_key');
    const { data } = openaiBody.safeParse(input);
    if (!data) return refuse(400, 'unknown_parameter');
    if (busy(data.input)) return refuse(429, 'rate_limit_exceeded');
    if (data.input.endsWith('spent')) return refuse(429, 'insufficient_quota');
    const found = hits(data.input);
    const sources = data.include.length > 0 ? found.map(({ url }) => ({ type: 'url', url })) : undefined;
    const annotations = found
      .slice(0, 1)
      .map(({ url, title }) => ({ type: 'url_citation', url, title, start_index: 10, end_index: 13 }));
    const output = [
      { type: 'reasoning', id: 'rs_1', summary: [] },
      { type: 'web_search_call', id: 'ws_1', status: 'completed', action: { type: 'search', query: 'q', sources } },
      {
        type: 'message',
        role: 'assistant',
        content: [{ type: 'output_text', text: 'Extract 0 (1) https://prose.example/', annotations }],
      },
    ];
    return [200, { status: 'completed', output, usage: { input_tokens: 1000, output_tokens: 100 } }];
  }),
});

const geminiBody = z.strictObject({
  contents: z.tuple([
    z.strictObject({ role: z.literal('user'), parts: z.tuple([z.strictObject({ text: z.string() })]) }),
  ]),
  tools: z.tuple([z.strictObject({ googleSearch: z.strictObject({}) })]),
  generationConfig: z.strictObject({ maxOutputTokens: z.int() }).optional(),
});
export const gemini = () => ({
  '/v1beta/models/m:generateContent': mock('POST', ({ headers }, input, busy) => {
    const refuse = (code: number, status: string, message = status): Reply => [
      code,
      { error: { code, status, message } },
      SOON,
    ];
    if (headers['x-goog-api-key'] !== KEY)
      return refuse(400, 'INVALID_ARGUMENT', 'API key not valid. Please pass a valid API key.');
    const query = geminiBody.safeParse(input).data?.contents[0].parts[0].text;
    if (!query) return refuse(400, 'INVALID_ARGUMENT');
    if (busy(query)) return refuse(429, 'RESOURCE_EXHAUSTED');
    const groundingMetadata = {
      webSearchQueries: ['q'],
      groundingChunks: hits(query).map(({ url, title }) => ({ web: { uri: url, title } })),
      groundingSupports: [{ segment: { endIndex: 9, text: 'Extract 0' }, groundingChunkIndices: [0] }],
    };
    // The model is free to answer without searching.
    const candidate = {
      content: { parts: [{ text: 'Extract 0 https://prose.example/' }] },
      ...(!query.endsWith('spent') && { groundingMetadata }),
    };
    return [
      200,
      {
        candidates: [candidate],
        usageMetadata: { promptTokenCount: 1000, candidatesTokenCount: 60, thoughtsTokenCount: 40 },
      },
    ];
  }),
});
