import { expect, test } from 'vitest';
import { toolCourt } from '../tools/support.ts';
import * as searchMocks from './search-mocks.ts';
import { get, search, site, webCourt } from './support.ts';

const mocks = { ...searchMocks };
const FIRST = 'Title 0\nhttps://r0.example/\nExtract 0\n\n';
const has = (text: string) => expect.stringContaining(text);

test.each([
  ['searxng', 0, 'google: CAPTCHA'],
  ['brave', 0.005, 'Brave refused the search (402): Usage limit exceeded.'],
  ['tavily', 0.008, "Tavily refused the search (432): This request exceeds your plan's"],
] as const)('%s gives pages of results unasked, waits out a rate limit, and is paid for', async (kind, usd, spent) => {
  const service = await site(mocks[kind]());
  const court = await toolCourt();
  await court.send('PUT', '/api/web/search', { search: { kind, baseUrl: `${service.url}/` }, key: mocks.KEY });
  const { id, asked, outputs } = await court.perform(
    search('busy'),
    search('茶 & tea', 2),
    search('nothing'),
    search('spent'),
  );
  expect(asked).toEqual([]);
  expect(outputs).toEqual([has(FIRST), expect.stringMatching(/^Title 10\n/), 'No results.', has(spent)]);
  expect(outputs[0]).toMatch(/Extract 9\n\n\[More with page 2]$/);
  expect((await court.get(`/api/edicts/${id}/memorial`)).usage.knownUsd).toBeCloseTo(3 * usd);
  expect((await court.post('/api/web/search/test')).results).toHaveLength(10);
});

test.each([
  ['anthropic', 0.01, 'too_many_requests'],
  ['openai', 0.01, 'insufficient_quota'],
  ['gemini', 0.014, 'made no search'],
] as const)("%s searches with the court's own key", async (kind, fee, spent) => {
  const vendor = await site(mocks[kind]());
  const court = await toolCourt({
    env: { OWN_KEY: mocks.KEY },
    settings: { officials: { works: { tools: ['*'], model: 'local/scripted' } } },
  });
  const own = { kind, baseUrl: vendor.url, apiKeyEnv: 'OWN_KEY', prices: { m: { input: 1, output: 10 } } };
  court.court.settings.edit([
    { path: ['providers', 'own'], value: own },
    { path: ['model'], value: 'own/m' },
  ]);
  const { id, outputs } = await court.perform(search('busy'), search('nothing'), search('spent'), search('tea', 2));
  expect(outputs).toEqual([has(FIRST), 'No results.', has(spent), has('no further pages')]);
  expect(outputs[0]).toContain('https://r12.example/');
  expect(outputs[0]).not.toContain('prose.example');
  const [first] = await court.events(id, 'web_searched');
  expect(first.payload.usage).toEqual({ inputTokens: 1000, outputTokens: 100, usd: expect.closeTo(0.002 + fee) });
});

test('a test of the settings names what is wrong', async () => {
  const [brave, htmlOnly, other] = await Promise.all([
    site(mocks.brave()),
    site(mocks.searxng(['html'])),
    site({ '/search': 'Hello' }),
  ]);
  const court = await toolCourt();
  async function tried(body) {
    await court.send('PUT', '/api/web/search', body);
    return JSON.stringify((await court.request('POST', '/api/web/search/test')).body);
  }
  expect(await tried({ search: { kind: 'brave', baseUrl: brave.url } })).toContain('needs a key');
  expect(await tried({ search: { kind: 'brave', baseUrl: brave.url }, key: 'wrong' })).toContain('token is invalid');
  expect(await tried({ search: { kind: 'searxng', baseUrl: `${htmlOnly.url}/search?q=x` } })).toContain(
    'search.formats',
  );
  expect(await tried({ search: { kind: 'searxng', baseUrl: other.url } })).toContain('not a list of results');

  expect(await tried({})).toContain('Settings > Web');
  const { id, outputs } = await court.perform(search('tea'), search('more tea'));
  expect(outputs).toEqual(Array(2).fill(has('choose SearXNG, Brave or Tavily')));
  expect(await court.events(id, 'search_missed')).toHaveLength(1);
});

test('only an address that the user typed or a search returned, letter for letter, is fetched unasked', async () => {
  const [pages, unlisted] = await Promise.all([site({ '/found': 'Found', '/typed': 'Typed' }), site()]);
  const results = [`${pages.url}/found`, `${unlisted.url}/`].map((url) => ({
    title: 'T',
    url,
    content: `${pages.url}/extract`,
  }));
  const service = await site(mocks.searxng(undefined, results));
  const court = await webCourt(
    [pages],
    { search: { kind: 'searxng', baseUrl: service.url } },
    { '.env': 'API_TOKEN=abcdef0123456789abcdef' },
  );
  const others = ['/found?x=1', '/found#x', '/type', '/extract'].map((path) => pages.url + path);
  const steps = [
    search('tea'),
    ...[`${pages.url}/found`, `${pages.url}/typed`, ...others, `${unlisted.url}/`].map(get),
    search('abcdef0123456789abcdef'),
  ];
  const { asked, outputs } = await court.finish(
    await court.begin(steps, { text: `Errand 0: see (${pages.url}/typed).` }),
  );
  expect(asked.map(({ preview }) => preview.text)).toEqual(others);
  expect(outputs.slice(1, 3)).toEqual(['Found', 'Typed']);
  expect(outputs.slice(-2)).toEqual([has('is a private address'), has('holds a key')]);
  expect([unlisted.connections, service.heard.length]).toEqual([0, 1]);
});
