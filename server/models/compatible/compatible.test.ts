import { describe, expect, test } from 'vitest';
import {
  answered,
  ask,
  delta,
  events,
  HELLO,
  json,
  modelsWith,
  says,
  wire,
} from '../../../tests/support/provider-wire.ts';

const KEY = 'sk-test-0123456789abcdef';

async function serve(handlers, provider = {}) {
  const server = await wire(...[handlers].flat());
  const local = { kind: 'openai-compatible', baseUrl: `${server.url}/v1`, apiKeyEnv: 'LOCAL_KEY', ...provider };
  const start = () => modelsWith({ providers: { local }, model: 'local/m' }, { LOCAL_KEY: KEY }).model();
  return { ...server, start, model: start() };
}

const call = (fields, name, args) => delta({ tool_calls: [{ ...fields, function: { name, arguments: args } }] });
const end = (reason = 'tool_calls') => [delta({}, reason), '[DONE]'];

describe('quirks of compatible servers', () => {
  test('DeepSeek gets its reasoning back, also from a new process', async () => {
    const { model, start, requests } = await serve([
      events(
        delta({ reasoning_content: 'I should ' }),
        delta({ reasoning_content: 'read.' }),
        call({ index: 0, id: 'c1' }, 'read_file', '{"path":"a"}'),
        ...end(),
      ),
      says('Done'),
    ]);
    const reply = await ask(model);
    expect(reply.streamed.thinking).toBe('I should read.');
    await ask(start(), answered('local/m', reply));
    expect(requests[1].body.messages.slice(2)).toEqual([
      {
        role: 'assistant',
        content: '',
        reasoning_content: 'I should read.',
        tool_calls: [{ id: 'c1', type: 'function', function: { name: 'read_file', arguments: '{"path":"a"}' } }],
      },
      { role: 'tool', tool_call_id: 'c1', content: 'result' },
    ]);
  });

  test("Gemini's call with no index and finish_reason stop is made, and its signature returned", async () => {
    const extra_content = { google: { thought_signature: 'SIG' } };
    const { model, requests } = await serve([
      events(call({ id: 'g', extra_content }, 'read_file', '{"path":"a"}'), ...end('stop')),
      says('Done'),
    ]);
    const reply = await ask(model);
    expect(reply.calls).toMatchObject([{ name: 'read_file', args: { path: 'a' } }]);
    await ask(model, answered('local/m', reply));
    expect(requests[1].body.messages[2].tool_calls[0].extra_content).toEqual(extra_content);
    await ask(model, answered('other/model', reply));
    expect(JSON.stringify(requests[2].body)).not.toContain('SIG');
  });

  test.each([
    [
      'both at index 0',
      [
        call({ index: 0, id: 'x' }, 'read_file', '{"path":"a"}'),
        call({ index: 0, id: 'y' }, 'read_file', '{"path":"b"}'),
      ],
    ],
    [
      'with neither id nor index',
      [call({ id: '' }, 'read_file', '{"path":"a"}'), call({ id: '' }, 'read_file', '{"path":"b"}')],
    ],
    [
      'with one id',
      [
        call({ index: 0, id: 'x' }, 'read_file', '{"path":"a"}'),
        call({ index: 1, id: 'x' }, 'read_file', { path: 'b' }),
      ],
    ],
    [
      'interleaved',
      [
        call({ index: 0, id: 'x' }, 'read_file', '{"path"'),
        call({ index: 1, id: 'y' }, 'read_file', '{"path"'),
        call({ index: 0 }, undefined, ':"a"}'),
        call({ index: 1, id: 'y' }, 'read_file', ':"b"}'),
      ],
    ],
  ])('two calls %s are two calls, and go back with distinct ids', async (_, chunks) => {
    const { model, requests } = await serve([events(...chunks, ...end()), says('Done')]);
    const reply = await ask(model);
    expect(reply.calls.map(({ args }) => args)).toEqual([{ path: 'a' }, { path: 'b' }]);
    await ask(model, answered('local/m', reply));
    const ids = requests[1].body.messages.slice(3).map((message) => message.tool_call_id);
    expect(new Set(ids.filter(Boolean)).size).toBe(2);
  });

  test('a call that llama.cpp passes on as text is made and sent back as text, unless it is only quoted', async () => {
    const tagged = '<tool_call>\n{"name": "read_file", "arguments": {"path": "a"}}\n</tool_call>';
    const { model, requests } = await serve([says(`\n${tagged}`), says(`The file holds ${tagged}.`)]);
    const reply = await ask(model);
    expect(reply).toMatchObject({ text: '', calls: [{ name: 'read_file', args: { path: 'a' } }] });
    expect((await ask(model, answered('local/m', reply))).calls).toEqual([]);
    expect(requests[1].body.messages.slice(2)).toEqual([
      { role: 'assistant', content: tagged },
      { role: 'user', content: '<tool_response>\nresult\n</tool_response>' },
    ]);
  });

  test('a call passed on as text may hold the tags in an argument', async () => {
    const args = { path: '<tool_call>{"name": "x"}</tool_call>' };
    const { model } = await serve(
      says(`<tool_call>${JSON.stringify({ name: 'read_file', arguments: args })}</tool_call>`),
    );
    expect((await ask(model)).calls).toMatchObject([{ args }]);
  });

  test('think tags split across chunks become thinking', async () => {
    const { model } = await serve(
      events(...['<thi', 'nk>plan</th', 'ink>Done'].map((content) => delta({ content })), ...end('stop')),
    );
    expect(await ask(model)).toMatchObject({
      text: 'Done',
      thinking: 'plan',
      streamed: { text: 'Done', thinking: 'plan' },
    });
  });

  test('a character split between two packets stays whole', async () => {
    const bytes = Buffer.from(`data: ${JSON.stringify(delta({ content: '朱批' }, 'stop'))}\r\n\r\n`);
    const cut = bytes.indexOf('朱') + 1;
    const { model } = await serve((response) =>
      response.write(bytes.subarray(0, cut), () => response.end(bytes.subarray(cut))),
    );
    expect((await ask(model)).text).toBe('朱批');
  });

  test('a server that ignores `stream`, or refuses `stream_options`, still answers', async () => {
    const { model } = await serve((response, { body }) =>
      body.stream_options
        ? json(400, { error: { message: 'Unknown field stream_options' } })(response)
        : json(200, { choices: [{ message: { content: 'Whole' }, finish_reason: 'stop' }] })(response),
    );
    expect((await ask(model)).text).toBe('Whole');
  });

  test('arguments that do not parse stay text, and go back as an empty object', async () => {
    const { model, requests } = await serve([
      events(call({ index: 0, id: 'c' }, 'read_file', '{"path":'), ...end('length')),
      says(''),
    ]);
    const reply = await ask(model);
    expect(reply).toMatchObject({ truncated: true, calls: [{ args: '{"path":' }] });
    await ask(model, answered('local/m', reply));
    expect(requests[1].body.messages[2].tool_calls[0].function.arguments).toBe('{}');
  });

  test('roles alternate and broken surrogates are mended', async () => {
    const { model, requests } = await serve(says('ok'));
    await ask(model, [
      HELLO,
      { role: 'assistant', model: 'local/m', text: ' ', calls: [] },
      { role: 'user', text: 'cut \ud83d' },
    ]);
    expect(requests[0].body.messages.slice(1)).toEqual([{ role: 'user', content: 'Hello\n\ncut \ufffd' }]);
  });

  test('a conversation that Ollama cuts in silence is reported as too long', async () => {
    const { model } = await serve((response, { url }) =>
      url === '/api/ps'
        ? json(200, { models: [{ name: 'm:latest', context_length: 4096 }] })(response)
        : events({ ...delta({ content: 'Hm' }, 'stop'), system_fingerprint: 'fp_ollama' }, '[DONE]')(response),
    );
    expect((await ask(model)).text).toBe('Hm');
    expect(model).toMatchObject({ contextWindow: 4096, concurrency: 4 });
    await expect(ask(model, [{ role: 'user', text: '旨'.repeat(20_000) }])).rejects.toMatchObject({
      kind: 'context_too_long',
      message: expect.stringContaining('OLLAMA_CONTEXT_LENGTH'),
    });
  });

  test.each(['', '/', '/v1/', '/v1/chat/completions'])(
    'a baseUrl ending in "%s" reaches the endpoint',
    async (ending) => {
      const { url, requests } = await wire(says('ok'));
      await ask(
        modelsWith({ providers: { p: { kind: 'openai-compatible', baseUrl: url + ending } } }).model('p/org/m'),
      );
      expect(requests[0]).toMatchObject({ url: '/v1/chat/completions', body: { model: 'org/m' } });
      expect(requests[0].headers.authorization).toBeUndefined();
    },
  );
});

describe('failures', () => {
  const half = call({ index: 0, id: 'c' }, 'read_file', '{"path":"a');
  const error = (status, message, more) => json(status, { error: { message, ...more } });

  test.each([
    ['a stream that ends inside a call', events(half), 'broken_stream', 'broke off'],
    ['content that is no text', events(delta({ content: { a: 1 } }), '[DONE]'), 'broken_stream', 'broke off'],
    ['[DONE] inside a call', events(half, '[DONE]'), 'broken_stream', 'broke off'],
    [
      'a dropped connection',
      (response) => response.write(`data: ${JSON.stringify(half)}\n\n`, () => response.destroy()),
      'broken_stream',
      'broke off',
    ],
    [
      'an error inside the stream',
      events(delta({ content: 'a' }), { error: { message: 'Overloaded' } }),
      'server_error',
      'Overloaded',
    ],
    ['a wrong key', error(401, `Incorrect API key provided: ${KEY}`), 'bad_key', 'LOCAL_KEY'],
    ['an empty account', error(429, 'You exceeded your quota', { code: 'insufficient_quota' }), 'bad_key', 'credit'],
    [
      "Ollama's unknown model",
      error(404, 'model "m" not found, try pulling it first'),
      'unknown_model',
      'no model "m"',
    ],
    ["DeepSeek's unknown model", error(400, 'Model Not Exist'), 'unknown_model', 'no model "m"'],
    [
      'a wrong path',
      (response) => response.writeHead(404).end('404 page not found'),
      'bad_request',
      'Check the address',
    ],
    [
      'a web page',
      (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<html>'),
      'bad_request',
      'Check the address',
    ],
    ['a server fault that echoes the key', error(503, `Bearer ${KEY} is busy`), 'server_error', 'is busy'],
  ])('%s is classified and explained', async (_, handler, kind, words) => {
    const failure = await ask((await serve(handler)).model).catch((thrown) => thrown);
    expect(failure).toMatchObject({ kind, message: expect.stringContaining(words) });
    expect(failure.message).not.toContain(KEY);
  });

  test.each([
    ["This model's maximum context length is 8192 tokens.", {}],
    ['request (9000 tokens) exceeds the available context size', { type: 'exceed_context_size_error', n_ctx: 8192 }],
  ])('"%s" teaches the window', async (message, more) => {
    const { model } = await serve(error(400, message, more));
    await expect(ask(model)).rejects.toMatchObject({ kind: 'context_too_long' });
    expect(model.contextWindow).toBe(8192);
  });

  test('a 429 carries its Retry-After', async () => {
    const { model } = await serve(json(429, {}, { 'retry-after': '5' }));
    await expect(ask(model)).rejects.toMatchObject({ kind: 'rate_limited', retryAfterMs: 5000 });
  });

  test('a server that is down is named', async () => {
    const { model, url, close } = await serve(says(''));
    await close();
    await expect(ask(model)).rejects.toMatchObject({ kind: 'unreachable', message: expect.stringContaining(url) });
  });

  test('cancelling closes the connection', async () => {
    const controller = new AbortController();
    let closed: Promise<unknown> | undefined;
    const { model } = await serve((response) => {
      closed = new Promise((resolve) => response.on('close', resolve));
      response.write(': waiting\n\n', () => controller.abort());
    });
    await expect(ask(model, [HELLO], controller.signal)).rejects.toMatchObject({ kind: 'interrupted' });
    await closed;
  });
});

describe('usage', () => {
  const usage = { prompt_tokens: 1000, completion_tokens: 100, prompt_tokens_details: { cached_tokens: 400 } };
  const counted = events(delta({ content: 'ok' }, 'stop'), { choices: [], usage }, '[DONE]');

  test('an unknown price is null', async () => {
    expect((await ask((await serve(counted)).model)).usage).toEqual({
      inputTokens: 1000,
      outputTokens: 100,
      cachedTokens: 400,
      usd: null,
    });
  });

  test("the user's prices apply, with cached tokens at their own", async () => {
    const { model } = await serve(counted, { prices: { m: { input: 2, output: 10, cached: 0.5 } } });
    expect((await ask(model)).usage.usd).toBeCloseTo(0.0024, 10);
  });

  test('tokens that the server does not count are estimated, so budgets still hold', async () => {
    const { usage } = await ask((await serve(says('word '.repeat(400)))).model);
    expect(usage.outputTokens).toBeGreaterThan(400);
    expect(usage.usd).toBeNull();
  });
});
