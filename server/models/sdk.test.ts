import { describe, expect, test } from 'vitest';
import { answered, ask, events, json, modelsWith, wire } from '../../tests/support/provider-wire.ts';
import { sdkAdapter } from './sdk.ts';

async function serve(kind, id, ...handlers) {
  const server = await wire(...handlers);
  const provider = { kind, name: kind, baseUrl: `${server.url}/v1`, key: 'the-key', apiKeyEnv: 'KEY' };
  const models = modelsWith({});
  // Only OpenAI's own address is spoken to in Responses, so that adapter is reached directly.
  const model = kind === 'openai' ? { call: sdkAdapter({ provider, id }) } : models.modelOf(provider, id);
  return { ...server, model, name: `${kind}/${id}` };
}

describe('Anthropic', () => {
  const block = (index, content_block, ...deltas) => [
    { type: 'content_block_start', index, content_block },
    ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
    { type: 'content_block_stop', index },
  ];
  const usage = { input_tokens: 10, cache_read_input_tokens: 900, cache_creation_input_tokens: 90, output_tokens: 1 };
  const stream = [
    { type: 'message_start', message: { id: 'msg_1', type: 'message', role: 'assistant', content: [], usage } },
    ...block(
      0,
      { type: 'thinking', thinking: '' },
      { type: 'thinking_delta', thinking: 'Read it.' },
      { type: 'signature_delta', signature: 'SIG' },
    ),
    ...block(1, { type: 'text', text: '' }, { type: 'text_delta', text: 'Reading.' }),
    ...block(
      2,
      { type: 'tool_use', id: 'toolu_1', name: 'read_file', input: {} },
      { type: 'input_json_delta', partial_json: '{"path":"a"}' },
    ),
    { type: 'message_delta', delta: { stop_reason: 'tool_use', stop_sequence: null }, usage: { output_tokens: 30 } },
    { type: 'message_stop' },
  ];
  const refusal = (status, type, message, headers) =>
    json(status, { type: 'error', error: { type, message } }, headers);

  test('returns signed thinking, sets cache breakpoints and counts cached tokens', async () => {
    const { model, name, requests } = await serve('anthropic', 'claude-sonnet-5-5', events(...stream));
    const reply = await ask(model);
    expect(reply).toMatchObject({
      streamed: { text: 'Reading.', thinking: 'Read it.' },
      calls: [{ ref: 'toolu_1', args: { path: 'a' } }],
      usage: { inputTokens: 1000, cachedTokens: 900, outputTokens: 30 },
    });
    await ask(model, answered(name, reply));
    const { url, headers, body } = requests[1];
    const cache_control = { type: 'ephemeral' };
    expect([url, headers['x-api-key']]).toEqual(['/v1/messages', 'the-key']);
    expect(body.system).toEqual([{ type: 'text', text: 'Serve.', cache_control }]);
    expect(body.messages).toEqual([
      { role: 'user', content: [{ type: 'text', text: 'Hello', cache_control }] },
      {
        role: 'assistant',
        content: [
          { type: 'thinking', thinking: 'Read it.', signature: 'SIG' },
          { type: 'text', text: 'Reading.' },
          { type: 'tool_use', id: 'toolu_1', name: 'read_file', input: { path: 'a' } },
        ],
      },
      { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'toolu_1', content: 'result', cache_control }] },
    ]);
  });

  test.each([
    [refusal(401, 'authentication_error', 'invalid x-api-key'), { kind: 'bad_key' }],
    [refusal(404, 'not_found_error', 'model: claude-sonnet-5-5'), { kind: 'unknown_model' }],
    [
      refusal(400, 'invalid_request_error', 'prompt is too long: 210000 tokens > 200000 maximum'),
      { kind: 'context_too_long' },
    ],
    [
      refusal(429, 'rate_limit_error', 'Slow down', { 'retry-after': '7' }),
      { kind: 'rate_limited', retryAfterMs: 7000 },
    ],
    [refusal(529, 'overloaded_error', 'Overloaded'), { kind: 'server_error' }],
    [
      events(...stream.slice(0, 6), { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } }),
      { kind: 'server_error' },
    ],
    [events(...stream.slice(0, -3)), { kind: 'broken_stream' }],
  ])('failure %# is classified', async (handler, expected) => {
    await expect(ask((await serve('anthropic', 'claude-sonnet-5-5', handler)).model)).rejects.toMatchObject(expected);
  });

  test('a server that is down is unreachable', async () => {
    const { model, close } = await serve('anthropic', 'claude-sonnet-5-5');
    await close();
    await expect(ask(model)).rejects.toMatchObject({
      kind: 'unreachable',
      message: expect.stringContaining('ECONNREFUSED'),
    });
  });
});

describe('Gemini', () => {
  const chunk = (parts, finishReason) => ({
    candidates: [{ content: { role: 'model', parts }, finishReason }],
    usageMetadata: {
      promptTokenCount: 50,
      candidatesTokenCount: 8,
      thoughtsTokenCount: 12,
      cachedContentTokenCount: 20,
    },
  });
  const signed = { functionCall: { name: 'read_file', args: { path: 'a' } }, thoughtSignature: 'SIG' };
  const refusal = (code, message, details) => json(code, { error: { code, message, status: 'ERROR', details } });

  test('makes a call that ends with STOP, and returns its signature', async () => {
    const { model, name, requests } = await serve('gemini', 'gemini-3.8-flash', events(chunk([signed], 'STOP')));
    const reply = await ask(model);
    expect(reply).toMatchObject({
      calls: [{ args: { path: 'a' } }],
      usage: { inputTokens: 50, outputTokens: 20, cachedTokens: 20 },
    });
    await ask(model, answered(name, reply));
    const { url, headers, body } = requests[1];
    expect([url, headers['x-goog-api-key']]).toEqual([
      '/v1/models/gemini-3.8-flash:streamGenerateContent?alt=sse',
      'the-key',
    ]);
    expect(body.contents.slice(1)).toMatchObject([
      { role: 'model', parts: [signed] },
      { role: 'user', parts: [{ functionResponse: { name: 'read_file' } }] },
    ]);
  });

  test.each([
    [refusal(400, 'API key not valid. Please pass a valid API key.'), { kind: 'bad_key' }],
    [refusal(404, 'models/gemini-3.8-flash is not found for API version v1beta'), { kind: 'unknown_model' }],
    [
      refusal(400, 'The input token count (2000000) exceeds the maximum number of tokens allowed (1048576).'),
      { kind: 'context_too_long' },
    ],
    [refusal(429, 'Quota exceeded', [{ retryDelay: '12s' }]), { kind: 'rate_limited', retryAfterMs: 12_000 }],
    [events(chunk([{ text: 'Half' }])), { kind: 'broken_stream' }],
    [events(chunk([], 'SAFETY')), { kind: 'bad_request' }],
  ])('failure %# is classified', async (handler, expected) => {
    await expect(ask((await serve('gemini', 'gemini-3.8-flash', handler)).model)).rejects.toMatchObject(expected);
  });
});

describe('OpenAI', () => {
  const item = (output_index, fields) => [
    { type: 'response.output_item.added', output_index, item: fields },
    { type: 'response.output_item.done', output_index, item: { ...fields, status: 'completed' } },
  ];
  const stream = [
    { type: 'response.created', response: { id: 'resp_1', created_at: 1, model: 'gpt-6.1-sol' } },
    ...item(0, { type: 'reasoning', id: 'rs_1', summary: [], encrypted_content: 'SEALED' }),
    ...item(1, { type: 'function_call', id: 'fc_1', call_id: 'call_1', name: 'read_file', arguments: '{"path":"a"}' }),
    {
      type: 'response.completed',
      response: { usage: { input_tokens: 70, input_tokens_details: { cached_tokens: 64 }, output_tokens: 9 } },
    },
  ];

  test('stores nothing, keeps optional arguments optional, and returns the encrypted reasoning', async () => {
    const { model, name, requests } = await serve('openai', 'gpt-6.1-sol', events(...stream));
    const reply = await ask(model);
    expect(reply).toMatchObject({
      calls: [{ ref: 'call_1', args: { path: 'a' } }],
      tokens: { input: 70, cacheRead: 64, output: 9 },
    });
    await ask(model, answered(name, reply));
    expect(requests[1]).toMatchObject({
      url: '/v1/responses',
      headers: { authorization: 'Bearer the-key' },
      body: { store: false, include: ['reasoning.encrypted_content'], tools: [{ name: 'read_file', strict: false }] },
    });
    expect(requests[1].body.input.slice(2)).toMatchObject([
      { type: 'reasoning', encrypted_content: 'SEALED' },
      { type: 'function_call', call_id: 'call_1', arguments: '{"path":"a"}' },
      { type: 'function_call_output', call_id: 'call_1', output: 'result' },
    ]);
  });

  test('a stream without its last event is broken', async () => {
    const { model } = await serve('openai', 'gpt-6.1-sol', events(...stream.slice(0, -1)));
    await expect(ask(model)).rejects.toMatchObject({ kind: 'broken_stream' });
  });
});
