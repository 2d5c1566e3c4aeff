import { Readable } from 'node:stream';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { VENDOR_NAMES, VENDORS } from '../../shared/vendors.ts';
import { json, modelsWith, scratchHome, wire } from '../../tests/support/provider-wire.ts';
import { SettingsStore } from '../settings/store.ts';
import { Models } from './index.ts';
import { tariffOf } from './prices.ts';
import { listModels } from './probe.ts';
import { ThinkSplitter } from './tagged-text.ts';

describe('choosing a model', () => {
  test('a usual key variable is enough, and a chosen model comes first', () => {
    expect(modelsWith({}).defaultName()).toBeUndefined();
    expect(modelsWith({}, { GOOGLE_API_KEY: 'k' }).defaultName()).toBe(`gemini/${VENDORS.gemini.model}`);
    expect(modelsWith({ model: 'embedded' }, { GOOGLE_API_KEY: 'k' }).defaultName()).toBe('embedded');
  });

  test('a file that never loaded does not hand the court to a vendor', () => {
    const home = scratchHome({ 'court.yaml': 'model: [' });
    const models = new Models(new SettingsStore(home, { env: { OPENAI_API_KEY: 'k' }, cwd: home }));
    expect(() => models.model()).toThrow('court.yaml, line 1');
  });

  test.each([
    [undefined, 'No model is chosen'],
    ['locl/m', 'no provider "locl"'],
    ['constructor/m', 'no provider "constructor"'],
    ['anthropic/m', 'ANTHROPIC_API_KEY'],
    ['openai', 'names no model'],
  ])('%s says what is missing', (name, words) => {
    expect(() => modelsWith({ model: name }, name ? { OPENAI_API_KEY: 'k' } : {}).model()).toThrow(words);
  });

  test('OPENAI_BASE_URL counts only beside its key', () => {
    const home = scratchHome({ '.env': 'OPENAI_BASE_URL=http://127.0.0.1:1/stray' });
    const address = (env) => new Models(new SettingsStore(home, { env, cwd: home })).provider('openai').baseUrl;
    expect(address({ OPENAI_API_KEY: 'k' })).toBe(VENDORS.openai.baseUrl);
    expect(address({ OPENAI_API_KEY: 'k', OPENAI_BASE_URL: 'http://127.0.0.1:1/v1' })).toBe('http://127.0.0.1:1/v1');
  });
});

describe('list prices', () => {
  const tokens = { input: 100_000, output: 10_000 };

  test.each(VENDOR_NAMES.filter((vendor) => VENDORS[vendor].model))(
    "%s's suggested model has one, which the cache lowers",
    async (vendor) => {
      const { cost } = await tariffOf(modelsWith({}).provider(vendor), VENDORS[vendor].model);
      expect(cost({ ...tokens, cacheRead: 90_000 })).toBeGreaterThan(0);
      expect(cost({ ...tokens, cacheRead: 90_000 })).toBeLessThan(cost(tokens));
    },
  );

  test('are unknown for an unlisted model, and for a listed one at another address', async () => {
    const openai = modelsWith({}).provider('openai');
    expect((await tariffOf(openai, 'gpt-4o')).cost(tokens)).toBeCloseTo(0.35);
    expect((await tariffOf(openai, 'unheard-of')).cost(tokens)).toBeNull();
    expect((await tariffOf({ ...openai, baseUrl: 'https://relay.example/v1' }, 'gpt-4o')).cost(tokens)).toBeNull();
  });
});

describe('embeddings and model lists', () => {
  const at = (kind, url) => modelsWith({ providers: { p: { kind, baseUrl: url, apiKeyEnv: 'KEY' } } }, { KEY: 'k' });

  test('vectors keep the order of the texts across batches', async () => {
    const { url } = await wire((response, { body }) =>
      json(200, { data: body.input.map((text, index) => ({ index, embedding: [Number(text)] })).reverse() })(response),
    );
    const numbers = Array.from({ length: 25 }, (_, n) => n);
    const vectors = await at('openai-compatible', url).embed('p/e', numbers.map(String));
    expect(vectors.map(([first]) => first)).toEqual(numbers);
  });

  test('a missing vector is an error', async () => {
    const { url } = await wire(json(200, { data: [{ index: 0, embedding: [1] }] }));
    await expect(at('openai', url).embed('p/e', ['a', 'b'])).rejects.toThrow('a vector for every text');
  });

  test('Gemini embeds and lists in its own format', async () => {
    const list = [
      { name: 'models/chat', supportedGenerationMethods: ['generateContent'] },
      { name: 'models/e', supportedGenerationMethods: ['embedContent'] },
    ];
    const { url, requests } = await wire(json(200, { embeddings: [{ values: [1, 2] }] }), json(200, { models: list }));
    const models = at('gemini', `${url}/v1beta`);
    expect(await models.embed('p/e', ['a'])).toEqual([Float32Array.of(1, 2)]);
    expect(await listModels(models.provider('p'))).toEqual(['chat']);
    expect(requests.map(({ url }) => url)).toEqual([
      '/v1beta/models/e:batchEmbedContents',
      '/v1beta/models?pageSize=1000',
    ]);
  });
});

test('thinking is split from the reply in the same way wherever the chunks end', () => {
  const parts = fc.array(fc.constantFrom('<think>', '</think>', '<', '</thi', 'a', '\n', '朱'), { maxLength: 8 });
  const split = (chunks) => {
    const splitter = new ThinkSplitter(() => {});
    for (const chunk of chunks) splitter.push(chunk);
    splitter.end();
    return [splitter.thinking, splitter.text];
  };
  fc.assert(
    fc.property(parts, (list) => {
      expect(split([...list.join('')])).toEqual(split([list.join('')]));
    }),
    { seed: 1 },
  );
  expect(split(['Write <think> first'])).toEqual(['', 'Write <think> first']);
});

test('a list of models that never ends is cut off', async () => {
  function* blanks() {
    for (const piece = Buffer.alloc(2 ** 20, ' '); ; ) yield piece;
  }
  const server = await wire((response) => Readable.from(blanks()).pipe(response));
  const models = modelsWith({ providers: { p: { kind: 'openai-compatible', baseUrl: server.url } } });
  await expect(listModels(models.provider('p'))).rejects.toThrow(/^The reply grew past 128 MB/);
});
