import { expect, test } from 'vitest';
import { testCourt, waitFor } from '../support/court.ts';
import { hashedVector, startEmbeddingServer } from '../support/embedding-server.ts';
import { add, contextFor, courtWithVectors, search, texts, useTool } from './support.ts';

const vectorOf = (text: string, dimensions = 384) =>
  hashedVector(text, dimensions, { automobile: 'car', crimson: 'red' });
const status = (court) => court.get('/api/vault');

test('a memory is found and recalled by meaning, and a restart embeds nothing again', async () => {
  const embedded: string[] = [];
  const { court } = await courtWithVectors((text) => (embedded.push(text) ? vectorOf(text) : []));
  await add(court, 'red car', 'green tea');
  await court.restart();
  expect((await search(court, 'crimson automobile'))[0]).toMatchObject({ text: 'red car', foundBy: ['meaning'] });
  expect((await search(court, 'tea'))[0]).toMatchObject({ text: 'green tea', foundBy: ['words', 'meaning'] });
  expect(embedded).toEqual(['red car', 'green tea', 'crimson automobile', 'tea']);

  const context = await contextFor(court, 'crimson automobile');
  expect([context.includes('red car'), context.includes('green tea')]).toEqual([true, false]);
});

test('an official is told when what a search found is only the nearest', async () => {
  const vectors = { 'green tea': [1, 0], beverage: [0.3, 0.95], volcano: [0, 1] };
  const { court } = await courtWithVectors((text) => vectors[text] ?? [0, 1]);
  await add(court, 'green tea');
  const told = async (query: string) => (await useTool(court, 'search_memory', { query })).result;
  expect(await told('green tea')).toMatch(/^From the memory vault.*green tea/s);
  expect(await told('beverage')).toMatch(/^Nothing matches clearly.*green tea/s);
  expect(await told('volcano')).toBe('Nothing in the vault matches.');
});

test('an edit is found by its new meaning only', async () => {
  const { court } = await courtWithVectors((text) => vectorOf(text));
  const [first] = await add(court, 'car', 'old car', 'tea');
  await court.send('PATCH', `/api/memories/${first}`, { text: 'red' });
  expect([(await texts(court, 'automobile'))[0], (await texts(court, 'crimson'))[0]]).toEqual(['old car', 'red']);
});

test('from 384 to 768 dimensions: the court starts, and keywords serve while it embeds again', async () => {
  let open = false;
  const { court, use } = await courtWithVectors(async (text, model) =>
    model === 'first' ? vectorOf(text) : waitFor(() => (open ? vectorOf(text, 768) : undefined)),
  );
  await add(court, 'red car', 'green tea');
  await court.stop();
  use('second');
  await court.start();
  expect(await search(court, 'tea')).toMatchObject([{ text: 'green tea', foundBy: ['words'] }]);
  expect(await status(court)).toMatchObject({ unembedded: 2, model: { name: 'vectors/second' } });
  open = true;
  await expect.poll(async () => (await texts(court, 'automobile'))[0]).toBe('red car');
});

test('a server that changes its size under the same name has everything embedded again', async () => {
  let dimensions = 384;
  const { court } = await courtWithVectors((text) => vectorOf(text, dimensions));
  await add(court, 'red car', 'green tea');
  dimensions = 100;
  expect(await texts(court, 'tea')).toEqual(['green tea']);
  await expect.poll(async () => (await texts(court, 'automobile'))[0]).toBe('red car');
});

test('while the provider fails, keywords serve and the status says why; a refused text holds up no other', async () => {
  const { court } = await courtWithVectors((text) => {
    if (text.includes('poison')) throw new Error('Not this one');
    return vectorOf(text);
  });
  await add(court, 'poison ivy', 'red car');
  expect((await status(court)).model).toMatchObject({
    state: 'failed',
    error: expect.stringContaining('Not this one'),
  });
  expect(await texts(court, 'poison')).toEqual(['poison ivy']);
  await expect.poll(async () => (await texts(court, 'automobile'))[0]).toBe('red car');
});

test('when the default model cannot be fetched, keywords serve and the status says why', async () => {
  // It answers 400 to whatever is not a request for embeddings.
  const hub = await startEmbeddingServer(() => []);
  const court = await testCourt({ settings: { embeddings: 'embedded' }, env: { HF_ENDPOINT: hub.provider.baseUrl } });
  expect((await status(court)).model.state).toBe('idle');
  await add(court, 'green tea').finally(hub.close);
  expect(await texts(court, 'tea')).toEqual(['green tea']);
  expect((await status(court)).model).toMatchObject({
    state: 'failed',
    error: expect.stringMatching(/HTTP 400.*HF_ENDPOINT/),
  });
});
