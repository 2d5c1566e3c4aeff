import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { call, testCourt, turns, waitFor } from '../support/court.ts';
import { delta, events, json, says, wire } from '../support/provider-wire.ts';
import { anthropic } from '../support/vendor-mocks.ts';

const KEY = 'sk-test-0123456789abcdef';

async function courtOn(...handlers) {
  const server = await wire(...handlers);
  return { ...server, court: await testCourt({ provider: { baseUrl: `${server.url}/v1` } }) };
}

const asking = (args) =>
  delta({ tool_calls: [{ index: 0, id: 'c1', function: { name: 'ask_emperor', arguments: args } }] });

describe('a provider, seen from an edict', () => {
  test('reasoning is sent back after a restart', async () => {
    const { court, requests } = await courtOn(
      events(delta({ reasoning_content: 'Better ask.' }), asking('{"question":"Which?"}'), delta({}, 'tool_calls')),
      says('Done'),
    );
    const id = await court.issue('Choose');
    const question = await waitFor(async () => (await court.get('/api/questions'))[0]);
    await court.restart();
    await court.post(`/api/questions/${question.id}`, { answer: 'This' });
    expect(await court.settled(id)).toMatchObject({ status: 'completed', reply: 'Done', usage: { usd: null } });
    expect(requests[1].body.messages[2].reasoning_content).toBe('Better ask.');
  });

  test('a call that stays text is asked for again, and never becomes the answer', async () => {
    const written = says('[TOOL_CALLS]ask_emperor[ARGS]{"question": "Which?"}');
    const { court, requests } = await courtOn(written);
    expect(await court.settled(await court.issue('Choose'))).toMatchObject({ status: 'failed' });
    expect(requests[1].body.messages.at(-1).content).toContain('it was not run');
  });

  test('a follow-up to Claude goes on after an appointment', async () => {
    const { url, requests } = await wire(anthropic);
    const court = await testCourt({
      provider: { kind: 'anthropic', baseUrl: url, apiKeyEnv: 'RELAY_KEY' },
      settings: { model: 'local/claude-sonnet-5-5' },
    });
    await court.send('PUT', '/api/keys/RELAY_KEY', { value: KEY });
    const id = await court.issue('Hello');
    await court.settled(id);
    await court.send('PUT', '/api/officials/astronomer', { name: 'Astronomer', work: 'Calendars' });
    await court.post(`/api/edicts/${id}/follow-up`, { text: 'And now?' });
    await waitFor(async () => (await court.events(id, 'model_finished')).length === 2);
    expect(requests[1].body.system).not.toEqual(requests[0].body.system);
    expect(await court.events(id, 'model_failed')).toEqual([]);
  });

  test('a price makes the dollar budget count, even where the server counts no tokens', async () => {
    const { court } = await courtOn(says('Done'));
    expect(await court.get('/api/models/unpriced')).toEqual(['local/scripted']);
    const edits = [{ path: ['providers', 'local', 'prices', 'scripted'], value: { input: 1, output: 2 } }];
    await court.send('PATCH', '/api/settings', { edits });
    expect(await court.get('/api/models/unpriced')).toEqual([]);
    expect((await court.settled(await court.issue('Hello'))).usage.usd).toBeGreaterThan(0);
  });

  test('a 429 is a visible wait of its Retry-After, which can be cancelled', async () => {
    const { court, requests } = await courtOn(json(429, {}, { 'retry-after': '300' }), says('Done'));
    const id = await court.issue('Hello');
    const failed = await waitFor(async () => (await court.events(id, 'model_failed'))[0]);
    expect(failed.payload.retryAt - failed.at).toBeGreaterThan(299_000);
    await court.post(`/api/edicts/${id}/cancel`);
    expect((await court.settled(id)).status).toBe('cancelled');
    expect(requests).toHaveLength(1);
  });

  test('a stream that closes inside a call runs nothing, and is tried again', async () => {
    const { court } = await courtOn(events(asking('{"question":"a')), says('Done'));
    const { id, reply } = await court.run('Hello');
    expect(reply).toBe('Done');
    expect(await court.events(id, 'model_failed')).toMatchObject([{ payload: { kind: 'broken_stream' } }]);
    expect(await court.events(id, 'question_asked')).toEqual([]);
  });

  test.each([
    [401, 'Invalid key', 'wants a key'],
    [404, 'model "scripted" not found', 'has no model "scripted"'],
  ])('a %i fails at once and says what to change', async (status, message, words) => {
    const { court, requests } = await courtOn(json(status, { error: { message } }));
    const edict = await court.run('Hello');
    expect(edict.status).toBe('failed');
    expect(JSON.stringify(edict)).toContain(JSON.stringify(words).slice(1, -1));
    expect(requests).toHaveLength(1);
  });
});

describe('choosing a model', () => {
  const choice = (baseUrl, key) => ({
    name: 'mine',
    provider: { kind: 'openai-compatible', baseUrl },
    key,
    model: 'm',
  });

  test('a key is saved only once it works, and never comes back', async () => {
    const court = await testCourt({ settings: { model: undefined } });
    const { url } = await wire((response, { headers }) =>
      (headers.authorization === `Bearer ${KEY}` ? says('Yes') : json(401, {}))(response),
    );
    const refused = await court.request('POST', '/api/models/connect', choice(url, 'wrong'));
    expect(refused).toMatchObject({
      status: 400,
      body: { error: { message: expect.stringContaining('refused the key') } },
    });
    expect(await court.get('/api/settings')).toMatchObject({ model: null, keys: [] });

    expect(await court.post('/api/models/connect', choice(url, KEY))).toMatchObject({
      model: 'mine/m',
      callsTools: false,
    });
    const edict = await court.run('Hello');
    expect(edict.reply).toBe('Yes');
    const shown = [
      await court.get('/api/settings'),
      await court.get('/api/settings/file'),
      await court.events(edict.id),
    ];
    expect(shown[0].keys).toEqual([{ name: 'VERMILION_MINE_KEY', source: 'saved' }]);
    expect(JSON.stringify(shown) + readFileSync(join(court.home, 'court.yaml'))).not.toContain(KEY);
  });

  test("a provider's key does not follow it to another address", async () => {
    const court = await testCourt();
    const [first, second] = [await wire(says('Yes')), await wire(says('Yes'))];
    await court.post('/api/models/connect', choice(first.url, KEY));
    await court.post('/api/models/connect', choice(first.url));
    await court.post('/api/models/connect', choice(second.url));
    await court.run('Hello');
    expect(first.requests[1].headers.authorization).toContain(KEY);
    expect(second.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined]);
  });

  test.each([
    ['names in Chinese', ['本地', '阿里'], 'openai-compatible'],
    ["a vendor's kind", ['openai', 'relay'], 'openai'],
  ])('two providers with %s are each sent their own key', async (_, names, kind) => {
    const court = await testCourt();
    const servers = [await wire(says('Yes')), await wire(says('Yes'))];
    for (const [index, name] of names.entries()) {
      const provider = { kind, baseUrl: servers[index].url };
      await court.post('/api/models/connect', { name, provider, key: `${KEY}-${index}`, model: 'm' });
    }
    await court.send('PATCH', '/api/settings', { edits: [{ path: ['model'], value: `${names[0]}/m` }] });
    await court.run('Hello');
    expect(servers[0].requests.at(-1).headers.authorization).toBe(`Bearer ${KEY}-0`);
  });

  test.each([
    ['{"data":[{"id":"b"},{"id":"a"}]}', 200, ['a', 'b']],
    ['{"data":{"id":"a"}}', 400, { error: { message: expect.stringContaining('Check the address') } }],
    ['{"data":[', 400, { error: { message: expect.stringContaining('Check the address') } }],
  ])('a list of models that reads %s gives %i', async (listed, status, body) => {
    const court = await testCourt();
    const { url } = await wire((response) => response.end(listed));
    const candidate = { name: 'mine', provider: { kind: 'openai-compatible', baseUrl: url } };
    expect(await court.request('POST', '/api/models/list', candidate)).toMatchObject({ status, body });
  });

  test('a change that names a model of no provider is refused, unless it brings the provider', async () => {
    const court = await testCourt();
    const edits = [{ path: ['model'], value: 'mine/m' }];
    expect((await court.request('PATCH', '/api/settings', { edits })).status).toBe(400);
    expect((await court.get('/api/settings')).model).toBe('local/scripted');
    const provider = {
      path: ['providers', 'mine'],
      value: { kind: 'openai-compatible', baseUrl: court.model.baseUrl },
    };
    expect((await court.send('PATCH', '/api/settings', { edits: [...edits, provider] })).model).toBe('mine/m');
  });

  test("each official's own model is asked", async () => {
    const court = await testCourt({
      script: turns({ chancellor: [call('delegate', { official: 'works', task: 'Build' }), 'Done'], works: ['Built'] }),
    });
    await court.send('PATCH', '/api/settings', {
      edits: [{ path: ['officials', 'works', 'model'], value: 'local/coder' }],
    });
    await court.run('Build');
    expect(court.model.requests.map(({ model }) => model)).toEqual(['scripted', 'coder', 'scripted']);
  });
});

describe('the settings file on the page', () => {
  test('is not overwritten when it changed meanwhile, or with a fault', async () => {
    const court = await testCourt();
    const { text } = await court.get('/api/settings/file');
    const put = (next, base) => court.request('PUT', '/api/settings/file', { text: next, base });
    expect((await put('budget: 3', text)).body.error.message).toContain('line 1: budget');
    expect((await put(`${text}# note\n`, text)).status).toBe(200);
    expect((await put('model: a/b', text)).status).toBe(409);
    expect((await court.get('/api/settings/file')).text).toBe(`${text}# note\n`);
  });

  test('is shown when an instruction only reads like a field', async () => {
    const court = await testCourt();
    await court.send('PUT', '/api/officials/rites', { instructions: 'Key: always answer in one line.' });
    expect((await court.get('/api/settings/file')).text).toContain('Key: always');
  });

  test.each([
    `providers: { p: { apiKey: hunter2 } }`,
    `officials: { war: { work: x } } # token: hunter2`,
    `# old: ${KEY}`,
  ])('is withheld when it holds %s', async (text) => {
    const court = await testCourt();
    writeFileSync(join(court.home, 'court.yaml'), text);
    expect((await court.get('/api/settings/file')).text).toBeNull();
  });
});

describe('the terminal', () => {
  test('doctor passes a working court, and names what is wrong with a broken one', async () => {
    const court = await testCourt({ server: 'none', script: () => call('ring_bell', { times: 1 }) });
    expect(await court.cli('doctor')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/ok +Model local\/scripted: called a tool/),
    });
    court.configure({ officials: { works: { model: 'anthropic/x' } } });
    expect(await court.cli('doctor', '--offline')).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/FAIL .*ANTHROPIC_API_KEY/),
    });
    expect(court.model.requests).toHaveLength(1);
  });

  test('download shows the size and fetches nothing unasked', async () => {
    const hub = await wire(json(403, {}));
    const court = await testCourt({ server: 'none', env: { HF_ENDPOINT: hub.url } });
    expect(await court.cli('download')).toMatchObject({ code: 1, stderr: expect.stringContaining('2.5 GB') });
    expect(hub.requests).toEqual([]);
    expect(await court.cli('download', '--yes')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('HTTP 403'),
    });
  });
});

test.each([true, false])('a provider with small: %s', async (small) => {
  const court = await testCourt({
    provider: { small },
    script: turns({ chancellor: [call('hand_over', { official: 'works' })], works: ['Built'] }),
  });
  expect((await court.run('Build')).status).toBe('completed');
  const [chancellor, works] = court.model.requests;
  expect([chancellor.tools.includes('read_file'), works.tools.includes('delegate')]).toEqual([!small, !small]);
  expect(works.tools.includes('hand_over')).toBe(!small);
  expect(works.tools.includes('command_output')).toBe(!small);
});
