import { expect, test } from 'vitest';
import { delegate, testCourt, turns } from '../support/court.ts';
import { call, get, site, webCourt } from './support.ts';

const article = (words: string) =>
  `<title>Tolls</title><header>Menu</header><main><h1>Tolls</h1><p>${words}</p></main><footer>Imprint</footer>`;

test("a page's main text is kept as it was, and can be read on and opened at a quotation", async () => {
  const pages = {
    '/old': (_, response) => response.writeHead(301, { location: '/tolls' }).end(),
    '/tolls': article(
      `${'Filler. '.repeat(2000)}The toll is <a href="/coin">four coins</a> a barge. ${'More. '.repeat(3000)}`,
    ),
    '/gbk': (_, response) =>
      response.setHeader('content-type', 'text/html').end(Buffer.from('<meta charset=gbk>\xc4\xe3', 'latin1')),
  };
  const own = await site(pages);
  const court = await webCourt([own]);
  const read = call('read_output', { id: `${own.url}/tolls`, offset: 15_000 });
  const { id, outputs } = await court.perform(get(`${own.url}/old`), read, get(`${own.url}/gbk`));
  expect(outputs[0]).toMatch(/^\[Redirected to \S+\]\n# Tolls\n\nFiller.*bytes cut.*More\.$/s);
  expect(outputs.slice(1)).toEqual([expect.stringContaining(`four coins [${own.url}/coin] a barge`), '你']);

  pages['/tolls'] = article('Free.');
  const query = new URLSearchParams({ address: `${own.url}/old#top`, quote: 'toll is four coins' });
  const { text, passage, ...copy } = await court.get(`/api/edicts/${id}/source?${query}`);
  expect(text.slice(passage.start, passage.end)).toBe('toll is four coins');
  expect(copy).toEqual({ kind: 'page', address: `${own.url}/tolls`, title: 'Tolls', at: expect.any(Number) });
});

test('the audit lists what was cited and never fetched, and quotations that are not in their source', async () => {
  const own = await site({ '/tolls': article('The toll is four coins a barge.') });
  const files = { 'my notes.txt': 'Barges leave at dawn.', 'brief.md': `Mine: [old](${own.url}/mine)\n` };
  const court = await webCourt([own], {}, files);
  const [memory] = await court.post('/api/memories', [{ text: 'The lock keeper is Wen.', category: 'project' }]);
  const cite = (toll: string, time: string, keeper: string) =>
    `[1](${own.url}/tolls/ "${toll} coins") [2](my%20notes.txt "leave at ${time}") [3](memory:${memory.id} "keeper is ${keeper}")`;
  const write = (text: string) => call('write_file', { path: 'brief.md', content: files['brief.md'] + text });
  const reading = [
    get(`${own.url}/tolls`),
    get(`${own.url}/gone`),
    call('read_file', { path: 'my notes.txt' }),
    call('search_memory', { query: 'lock keeper' }),
  ];
  const ending = async (...steps) => court.get(`/api/edicts/${(await court.perform(...steps)).id}`);

  const mended = await ending(
    reading,
    write(cite('five', 'dawn', 'Wen')),
    write(cite('four', 'dawn', 'Wen')),
    cite('four', 'dawn', 'Wen'),
  );
  expect(mended).toMatchObject({ status: 'completed', issues: [] });
  const wrong = await ending(reading, write(`[4](${own.url}/gone)`), cite('five', 'noon', 'Li'));
  expect(wrong.status).toBe('completed_with_issues');
  expect(wrong.issues).toEqual([
    ...['five coins', 'leave at noon', 'keeper is Li'].map((quote) =>
      expect.stringContaining(`The reply quotes “${quote}”`),
    ),
    `brief.md cites ${own.url}/gone, which was never fetched.`,
  ]);
  expect((await ending(`Get it from [its site](${own.url}/home).`)).issues).toEqual([]);
  expect((await ending(`[It](${own.url}/home "says so").`)).issues).toHaveLength(1);
});

test('the judge is told of the copies, and reads one without a request', async () => {
  const own = await site({ '/tolls': article('The toll is four coins a barge.') });
  const url = `${own.url}/tolls`;
  const court = await testCourt({
    settings: { fetch: { allowPrivate: [own.host] } },
    script: turns({
      chancellor: [delegate('works', 'Find the toll', { criteria: 'It has a source' }), 'Four coins.'],
      works: [get(url), 'Four coins.'],
      censor: [call('read_output', { id: url }), call('verdict', { pass: true, feedback: 'It is there.' })],
    }),
  });
  await court.run(`What is the toll at ${url}?`);
  const judging = court.model.requests.findLast(({ official }) => official === 'censor');
  expect(judging?.system).toContain('read_output with its address');
  expect(judging?.transcript).toContain('four coins a barge');
  expect(own.heard).toHaveLength(1);
});
