import { expect, test } from 'vitest';
import { ask, json, modelsWith, wire } from '../../tests/support/provider-wire.ts';
import { sdkAdapter } from './sdk.ts';

const png = (base64, more = {}) => ({
  ...{ hash: base64, name: `${base64}.png`, mediaType: 'image/png', bytes: 3, width: 1, height: 1, base64 },
  ...more,
});
const history = (attached = png('AAAA')) => [
  { role: 'user', text: 'Look', pictures: [attached] },
  {
    role: 'assistant',
    model: 'other',
    text: '',
    calls: [{ ref: 'c1', name: 'read_file', args: {}, output: 'Read', failed: false, pictures: [png('BBBB')] }],
  },
];

/** The body of the request, which is all that matters here. */
async function sent(kind, id, messages = history()) {
  const { url, requests } = await wire(json(429, {}));
  const provider = { kind, name: kind, baseUrl: `${url}/v1`, key: 'the-key' };
  const model = kind === 'openai' ? { call: sdkAdapter({ provider, id }) } : modelsWith({}).modelOf(provider, id);
  await expect(ask(model, messages)).rejects.toMatchObject({ kind: 'rate_limited' });
  return requests[0].body;
}

test('Anthropic gets image blocks, in a tool result too', async () => {
  const image = (data) => ({ type: 'image', source: { type: 'base64', media_type: 'image/png', data } });
  const { messages } = await sent('anthropic', 'claude-sonnet-5-5');
  expect(messages[0].content).toMatchObject([image('AAAA'), { text: 'Look' }]);
  expect(messages[2].content).toMatchObject([{ type: 'tool_result', content: [{ text: 'Read' }, image('BBBB')] }]);
});

test("OpenAI's Responses get input images, in a call's output too", async () => {
  const image = (data) => ({ type: 'input_image', image_url: `data:image/png;base64,${data}` });
  const { input } = await sent('openai', 'gpt-6.1-sol');
  expect(input[1].content).toMatchObject([image('AAAA'), { text: 'Look' }]);
  expect(input.at(-1)).toMatchObject({ type: 'function_call_output', output: [{ text: 'Read' }, image('BBBB')] });
});

test('Gemini gets inline data: inside a function response from version 3 on, and beside it before', async () => {
  const image = (data) => ({ inlineData: { mimeType: 'image/png', data } });
  const { contents } = await sent('gemini', 'gemini-3.8-flash');
  expect(contents[0].parts).toMatchObject([image('AAAA'), { text: 'Look' }]);
  expect(contents[2].parts).toMatchObject([{ functionResponse: { parts: [image('BBBB')] } }]);
  expect((await sent('gemini', 'gemini-2.5-flash')).contents[2].parts[1]).toEqual(image('BBBB'));
});

test("chat completions get a result's picture in the one user message after it", async () => {
  const image = (data) => ({ type: 'image_url', image_url: { url: `data:image/png;base64,${data}` } });
  const { messages } = await sent('openai-compatible', 'any', [...history(), { role: 'user', text: 'Go on' }]);
  expect(messages.slice(1)).toMatchObject([
    { role: 'user', content: [image('AAAA'), { text: 'Look' }] },
    { role: 'assistant' },
    { role: 'tool', content: 'Read' },
    { role: 'user', content: [image('BBBB'), { text: 'From the results above: BBBB.png\n\nGo on' }] },
  ]);
});
