import { describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  answered,
  ask,
  delta,
  events,
  HELLO,
  json,
  modelsWith,
  READ_FILE,
  says,
  wire,
} from '../../tests/support/provider-wire.ts';
import { anthropic, anthropicEvents, gemini, openai, refuse } from '../../tests/support/vendor-mocks.ts';

const CLAUDE = 'claude-sonnet-5-5';
const signal = new AbortController().signal;

async function serve(kind, id, handler, { path = '', ...more } = {}) {
  const server = await wire(handler);
  const providers = { p: { kind, baseUrl: server.url + path, apiKeyEnv: 'KEY', ...more } };
  const model = modelsWith({ providers }, { KEY: 'the-key' }).model(`p/${id}`);
  const call = (request, stream = () => {}) =>
    model.call({ system: 'Serve.', tools: [READ_FILE], messages: [HELLO], ...request }, { id: 'x', signal, stream });
  return { ...server, model, call, last: () => server.requests.at(-1).body };
}

describe("Claude's thinking", () => {
  const changes = [
    ['a new date', (messages) => ({ messages, system: 'Serve. It is tomorrow.' })],
    ['an appointment', (messages) => ({ messages, tools: [{ ...READ_FILE, description: 'Changed.' }] })],
    ['a compaction', (messages) => ({ messages: [{ role: 'user', text: 'Summary' }, ...messages.slice(1)] })],
  ];
  const followUp = async (call) => [...answered(`p/${CLAUDE}`, await call({})), HELLO];

  test.each(changes)('survives %s, with no refused request', async (_, change) => {
    const { call, requests, last } = await serve('anthropic', CLAUDE, anthropic);
    expect((await call(change(await followUp(call)))).text).toBe('Done');
    expect(requests).toHaveLength(2);
    expect(last().messages[1].content[0].type).toBe('thinking');
  });

  test.each(changes)('survives %s behind a relay that drops beta headers', async (_, change) => {
    const relay = (response, seen) => anthropic(response, { ...seen, headers: {} });
    const { call } = await serve('anthropic', CLAUDE, relay);
    expect((await call(change(await followUp(call)))).text).toBe('Done');
  });

  test('is shown, and is not turned on in a model that does without', async () => {
    expect((await ask((await serve('anthropic', CLAUDE, anthropic)).model)).streamed.thinking).toBe('Hmm.');
    const { call, last } = await serve('anthropic', 'claude-opus-4-7', anthropic);
    await call({});
    expect(last().thinking).toBeUndefined();
  });
});

test.each([
  ['anthropic', 'event: ping\ndata: {"type":"ping"}\n\n', anthropicEvents],
  ['openai-compatible', ': OPENROUTER PROCESSING\n\n', () => [delta({ content: 'Done' }, 'stop')]],
])('%s: a keep-alive is a sign of life', async (kind, keepAlive, reply) => {
  let heard = () => {};
  const { call } = await serve(kind, CLAUDE, async (response, { body }) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (let sent = 0; sent < 3; sent++) {
      await new Promise((resolve) => {
        heard = resolve;
        response.write(keepAlive);
      });
    }
    response.end(
      reply(body)
        .map((data) => `data: ${JSON.stringify(data)}\n\n`)
        .join(''),
    );
  });
  expect((await call({}, () => heard())).text).toBe('Done');
});

describe("OpenAI's default model", () => {
  test.each(['', '/openai/v1/', '/openai/deployments/mine/chat/completions?api-version=2025-01-01-preview'])(
    'calls tools at Azure, given "%s"',
    async (path) => {
      const { call, requests } = await serve('azure', 'mine', openai('/openai/v1'), { path });
      expect((await call({})).calls).toMatchObject([{ args: { path: 'a' } }]);
      expect(requests).toMatchObject([{ headers: { authorization: 'Bearer the-key' } }]);
    },
  );

  test.each(['openai', 'openai-compatible'])('calls tools at a gateway of kind %s, after one refusal', async (kind) => {
    const { call, requests } = await serve(kind, 'gpt-6.1-sol', openai('/v1'));
    const reply = await call({});
    expect((await call({ messages: answered('p/gpt-6.1-sol', reply) })).calls).toHaveLength(1);
    expect(requests.map(({ url }) => url)).toEqual(['/v1/chat/completions', '/v1/responses', '/v1/responses']);
  });

  test("a gateway without a key is not sent OpenAI's", async () => {
    vi.stubEnv('OPENAI_API_KEY', 'for-openai-alone');
    onTestFinished(() => void vi.unstubAllEnvs());
    const more = { api: 'responses', apiKeyEnv: undefined };
    const { call, requests } = await serve('openai-compatible', 'gpt-6.1-sol', openai('/v1'), more);
    await call({});
    expect(JSON.stringify(requests)).not.toContain('for-openai-alone');
  });
});

describe('a tool from an MCP server', () => {
  const tool = (name, parameters) => ({ name, description: 'A tool.', parameters });

  test('reaches Gemini with its references and mixed enum', async () => {
    const properties = { from: { enum: ['auto', 1] }, to: { $ref: '#/properties/from' } };
    const { call, last } = await serve('gemini', 'gemini-3.8-flash', gemini);
    await call({ tools: [tool('move', { type: 'object', properties })] });
    expect(last().tools[0].functionDeclarations[0].parametersJsonSchema.properties).toEqual(properties);
  });

  test('reaches Anthropic with the arguments of all its alternatives', async () => {
    const [id, site] = [{ type: 'integer' }, { type: 'string' }];
    const byName = { properties: { site, name: { $ref: '#/anyOf/0/properties/site' } }, required: ['site', 'name'] };
    const anyOf = [
      { properties: { site, id }, required: ['site', 'id'] },
      { $ref: '#/$defs/byName' },
      { $ref: '#/$defs/loop' },
    ];
    const loop = { required: ['site'], $ref: '#/$defs/loop' };
    const { call, last } = await serve('anthropic', CLAUDE, anthropic);
    await call({ tools: [tool('find', { anyOf, $defs: { byName, loop } })] });
    expect(last().tools[0].input_schema).toMatchObject({
      type: 'object',
      properties: { site, id, name: { $ref: '#/$defs/allowedCombinations/anyOf/0/properties/site' } },
      required: ['site'],
      $defs: { allowedCombinations: { anyOf } },
    });
  });

  test('is named and left out alone if the provider still refuses it', async () => {
    const logged = vi.spyOn(console, 'error').mockImplementation(() => {});
    onTestFinished(() => logged.mockRestore());
    const tools = [READ_FILE, tool('odd', { type: 'object', properties: { 'filter[name]': { type: 'string' } } })];
    const { call, last, requests } = await serve('anthropic', CLAUDE, anthropic);
    await call({ tools });
    await call({ tools });
    expect(requests).toHaveLength(3);
    expect(last()).toMatchObject({
      tools: [{ name: 'read_file' }],
      system: [{ text: expect.stringContaining('odd is left out') }],
    });
    expect(logged.mock.calls).toEqual([[expect.stringContaining('odd')]]);
  });
});

describe('an address', () => {
  test.each([
    ['anthropic', '/anthropic', anthropic, '/anthropic/v1/messages'],
    ['anthropic', '/anthropic/v1/', anthropic, '/anthropic/v1/messages'],
    ['anthropic', '/v1/messages', anthropic, '/v1/messages'],
    ['gemini', '', gemini, '/v1beta/models/m:streamGenerateContent?alt=sse'],
    ['gemini', '/google?team=a', gemini, '/google/v1beta/models/m:streamGenerateContent?alt=sse&team=a'],
    ['openrouter', '', says('Done'), '/api/v1/chat/completions'],
  ])('of kind %s with path "%s" is read as the vendor reads it', async (kind, path, handler, url) => {
    const { call, requests } = await serve(kind, 'm', handler, { path });
    await call({});
    expect(requests[0].url).toBe(url);
  });

  test('in GOOGLE_GEMINI_BASE_URL gets the key, and a mistyped one does not send it to Google', async () => {
    const { url, requests } = await wire(gemini);
    const at = (address) => modelsWith({}, { GEMINI_API_KEY: 'relay-key', GOOGLE_GEMINI_BASE_URL: address });
    expect(at(url).provider('gemini').baseUrl).toBe(`${url}/v1beta`);
    await ask(at(url).model());
    expect(requests[0].headers['x-goog-api-key']).toBe('relay-key');
    expect(() => at('localhost:9').model()).toThrow('GOOGLE_GEMINI_BASE_URL');
  });

  test('of a preset needs no entry, and its key alone chooses no model', () => {
    const env = { OPENROUTER_API_KEY: 'k', AZURE_OPENAI_API_KEY: 'k', AZURE_OPENAI_ENDPOINT: 'https://a.example/' };
    const models = modelsWith({}, env);
    expect(['ollama', 'lmstudio', 'openrouter', 'azure'].map((name) => models.provider(name).baseUrl)).toEqual([
      'http://127.0.0.1:11434/v1',
      'http://127.0.0.1:1234/v1',
      'https://openrouter.ai/api/v1',
      'https://a.example/openai/v1',
    ]);
    expect(models.defaultName()).toBeUndefined();
  });
});

test.each([
  ['anthropic', 'glm-5', anthropic, { max_tokens: 32_000 }],
  ['anthropic', CLAUDE, anthropic, { output_config: { effort: 'low' } }],
  ['anthropic', 'claude-haiku-4-5', anthropic, { max_tokens: 32_000 }],
  [
    'gemini',
    'gemini-3.8-flash',
    gemini,
    { generationConfig: { maxOutputTokens: 32_000, thinkingConfig: { thinkingLevel: 'low' } } },
  ],
  ['gemini', 'gemini-2.5-flash', gemini, { generationConfig: { thinkingConfig: { thinkingBudget: 1024 } } }],
  ['azure', 'mine', openai('/openai/v1'), { max_output_tokens: 32_000, reasoning: { effort: 'low' } }],
  ['openai', 'gpt-5', says('Done'), { max_completion_tokens: 32_000, reasoning_effort: 'low' }],
  ['openrouter', 'qwen/qwen3', says('Done'), { max_tokens: 32_000, reasoning: { effort: 'low' } }],
])('%s gets the effort and the output limit as %s takes them', async (kind, id, handler, expected) => {
  const { call, last } = await serve(kind, id, handler, { reasoningEffort: 'low', maxOutputTokens: 32_000 });
  await call({});
  expect(last()).toMatchObject(expected);
});

const READ = { text: '', calls: [{ ref: 'c1', name: 'read_file', args: { path: 'a' } }] };

test('Claude through OpenRouter gets cache marks, and other models none', async () => {
  const marks = async (id) => {
    const { model, last } = await serve('openrouter', id, says('Done'));
    await ask(model, answered('other', READ));
    return last().messages.flatMap(({ role, content }) => (content.at(-1)?.cache_control ? role : []));
  };
  expect(await marks('anthropic/claude-sonnet-5.5')).toEqual(['system', 'user', 'tool']);
  expect(await marks('qwen/qwen3')).toEqual([]);
});

test("outdated thinking is left out when OpenRouter passes on Anthropic's refusal", async () => {
  const raw = JSON.stringify({ error: { message: 'The block is bound to a different conversation.' } });
  const refusal = json(400, { error: { code: 400, message: 'Provider returned error', metadata: { raw } } });
  const router = (response, { body }) => (body.messages[2].reasoning_details ? refusal : says('Done'))(response);
  const { call } = await serve('openrouter', 'anthropic/claude', router);
  const carry = { details: [{ type: 'reasoning.text', text: 'Hmm.', signature: 'OLD' }] };
  expect((await call({ messages: answered('p/anthropic/claude', { ...READ, carry }) })).text).toBe('Done');
});

test('Mistral takes guidance after a result, still as the words of the user', async () => {
  const mistral = (response, { body: { messages } }) => {
    const disorder = messages.some(({ role }, at) => role === 'user' && messages[at - 1].role === 'tool');
    if (disorder) return refuse("Unexpected role 'user' after role 'tool'")(response);
    if (messages.some(({ role, content, tool_calls }) => role === 'assistant' && !content && !tool_calls))
      return refuse('Assistant message must have either content or tool_calls')(response);
    events(delta({ content: 'Done' }, 'stop'))(response);
  };
  const { call, last, requests } = await serve('openai-compatible', 'devstral', mistral);
  const messages = [...answered('other', READ), { role: 'user', text: 'Hurry' }];
  await call({ messages });
  await call({ messages });
  expect([requests.length, last().messages.at(-1)]).toEqual([3, { role: 'user', content: 'Hurry' }]);
});

describe('a call written as text', () => {
  const JSON_CALL = '{"name": "read_file", "arguments": {"path": "12", "from": 3}}';
  const TAGGED = `<tool_call>\n${JSON_CALL}\n</tool_call>`;
  const FENCED = `\`\`\`json\n${JSON_CALL}\n\`\`\``;
  const replyTo = async (text, request = {}) => (await serve('openai-compatible', 'm', says(text))).call(request);

  test.each([
    JSON_CALL,
    FENCED,
    `I will read it.\n${TAGGED}`,
    `[TOOL_CALLS][${JSON_CALL}]`,
    `<|python_tag|>${JSON_CALL.replace('arguments', 'parameters')}`,
    '<function=read_file>{"path": "12", "from": 3}</function>',
    'Reading.\n\n<tool_call>\n<function=read_file>\n<parameter=path>\n12\n</parameter>\n<parameter=from>\n3\n</parameter>\n</function>\n</tool_call>',
  ])('is run: %j', async (text) => {
    expect((await replyTo(text)).calls).toEqual([{ ref: '', name: 'read_file', args: { path: '12', from: 3 } }]);
  });

  test.each([
    `I will call:\n${FENCED}`,
    `The file says: <tool_call>${JSON_CALL}</tool_call>`,
    `${TAGGED}\nI have read it.`,
    `For example:\n\`\`\`\n${TAGGED}`,
    JSON_CALL.slice(0, -9),
    TAGGED.replace('read_file', 'open_file'),
    '[TOOL_CALLS]read_file[ARGS]{"path": "a"}',
    '<tool_call>read_file\n<arg_key>path</arg_key><arg_value>a</arg_value>\n</tool_call>',
    '<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>read_file<｜tool▁sep｜>{"path":"a"}<｜tool▁call▁end｜>',
    '<|tool_call_start|>[read_file(path="a")]<|tool_call_end|>',
  ])('is asked for again: %j', async (text) => {
    expect(await replyTo(text)).toMatchObject({ calls: [], unsentCall: true });
  });

  test.each([
    `The log holds ${JSON_CALL}, which failed.`,
    `It looks like this:\n${FENCED}\nThat is all.`,
    'Qwen begins a call with `<tool_call>`',
    '{"name": "Ada", "arguments": {"for": 1}}',
  ])('is only quoted: %j', async (text) => {
    expect(await replyTo(text)).toMatchObject({ text, calls: [], unsentCall: undefined });
  });

  test.each([JSON_CALL, TAGGED])('is not run when it repeats a file: %j', async (text) => {
    const messages = answered('other', READ);
    messages[1].calls[0].output = text;
    expect(await replyTo(text, { messages })).toMatchObject({ calls: [], unsentCall: true });
  });
});
