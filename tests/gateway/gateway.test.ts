import { once } from 'node:events';
import { request } from 'node:http';
import { io } from 'socket.io-client';
import { describe, expect, onTestFinished, test } from 'vitest';
import { delegate, testCourt, turns, waitFor } from '../support/court.ts';

/** `fetch` will not send a Host of the caller's choosing. */
async function statusWith(court, path, headers) {
  const sent = request(court.url + path, {
    headers: { authorization: `Bearer ${court.token}`, ...headers },
    agent: false,
  }).end();
  const [response] = await Promise.race([once(sent, 'response'), once(sent, 'upgrade')]);
  sent.destroy();
  return response.statusCode;
}

function socketOf(court, options = {}) {
  const socket = io(court.url, {
    transports: ['websocket'],
    reconnection: false,
    forceNew: true,
    auth: { token: court.token },
    ...options,
  });
  onTestFinished(() => void socket.close());
  return socket;
}

const next = (socket, name) => new Promise((resolve) => socket.once(name, resolve));

describe('HTTP', () => {
  test('needs the token for everything but health', async () => {
    const court = await testCourt();
    expect((await fetch(`${court.url}/api/health`)).status).toBe(200);
    for (const path of ['/api/approvals', '/API/approvals', '/api/nothing']) {
      const response = await fetch(court.url + path);
      expect([response.status, (await response.json()).error.code]).toEqual([401, 'unauthorized']);
    }
    expect(await statusWith(court, '/api/approvals', { authorization: 'Bearer wrong' })).toBe(401);
  });

  test('refuses a foreign Origin or Host, and takes a listed name', async () => {
    const court = await testCourt({ settings: { allowedHosts: ['Palace.lan'] } });
    for (const headers of [
      { origin: 'https://elsewhere.example' },
      { origin: 'null' },
      { origin: 'http://localhost:1' },
      { host: 'elsewhere.example' },
    ]) {
      expect(await statusWith(court, '/api/approvals', headers), JSON.stringify(headers)).toBe(403);
    }
    expect(await statusWith(court, '/api/approvals', { origin: court.url })).toBe(200);
    expect(await statusWith(court, '/api/approvals', { host: 'palace.lan:8', origin: 'http://palace.lan:8' })).toBe(
      200,
    );
  });

  test('refuses bad bodies with the cause, and lives', async () => {
    const court = await testCourt();
    const bodies = [
      ['null', 400],
      ['{"text":7}', 400],
      ['{"text":"  "}', 400],
      ['{"text":', 400],
      ['[]', 400],
      ['{"text":"x","workspace":"/no/such/folder"}', 400],
      [`{"text":"x","deep":${'['.repeat(50_000)}${']'.repeat(50_000)}}`, 400],
      [JSON.stringify({ text: 'x'.repeat(50_000_000) }), 413],
    ];
    for (const [body, status] of bodies) {
      const response = await court.fetch('/api/edicts', { method: 'POST', body });
      expect([response.status, await response.json()]).toEqual([
        status,
        { error: { facts: { message: expect.any(Object) }, code: expect.any(String), message: expect.any(String) } },
      ]);
    }
    expect((await court.request('GET', '/api/edicts/nothing')).status).toBe(404);
    expect((await court.run('Hello')).status).toBe('completed');
  });

  test('pages, searches and filters the archive', async () => {
    const court = await testCourt({ script: ({ brief }) => `About ${brief}` });
    for (const text of ['Grain 100%', '江南漕运', 'Silk'])
      await court.run(text, text === 'Silk' ? { official: 'rites' } : {});
    const titles = async (query) =>
      (await court.get(`/api/edicts?${new URLSearchParams(query)}`)).summaries.map(({ title }) => title);
    const { next: before } = await court.get('/api/edicts?limit=2');
    expect(await titles({ before })).toEqual(['Grain 100%']);
    expect(await titles({ q: '漕运' })).toEqual(['江南漕运']);
    expect(await titles({ q: '% about GRAIN' })).toEqual(['Grain 100%']);
    expect(await titles({ official: 'rites', status: 'completed' })).toEqual(['Silk']);
    expect(await titles({ status: 'failed' })).toEqual([]);
  });

  test('sums the treasury by day, official and edict', async () => {
    const court = await testCourt({
      script: turns({ chancellor: [delegate('rites', 'Write'), 'Done'], rites: ['Written'] }),
    });
    const { id } = await court.run('Go');
    const treasury = await court.get('/api/treasury?days=7&timeZone=Asia/Kathmandu');
    expect(treasury).toMatchObject({
      total: { modelCalls: 3, inputTokens: 300, unpricedCalls: 3 },
      byOfficial: [
        { official: 'chancellor', usage: { modelCalls: 2 } },
        { official: 'rites', usage: { modelCalls: 1 } },
      ],
      byEdict: [{ id, usage: { outputTokens: 60 } }],
    });
    expect(treasury.byDay.map(({ usage }) => usage.modelCalls).reduce((a, b) => a + b)).toBe(3);
    expect((await court.request('GET', '/api/treasury?timeZone=Mars')).status).toBe(400);
  });
});

describe('the socket', () => {
  test('refuses a wrong token, a foreign Origin and a foreign Host', async () => {
    const court = await testCourt();
    expect((await next(socketOf(court, { auth: { token: 'wrong' } }), 'connect_error')).message).toContain('token');
    const upgrade = {
      connection: 'upgrade',
      upgrade: 'websocket',
      'sec-websocket-version': '13',
      'sec-websocket-key': `${'a'.repeat(22)}==`,
    };
    const status = (headers) => statusWith(court, '/socket.io/?EIO=4&transport=websocket', { ...upgrade, ...headers });
    expect(await status({})).toBe(101);
    expect(await status({ origin: 'https://elsewhere.example' })).toBe(403);
    expect(await status({ host: 'elsewhere.example' })).toBe(403);
  });

  test('refuses bad messages, and the server lives', async () => {
    const court = await testCourt();
    const socket = socketOf(court);
    for (const message of [null, 7, { after: 'x' }])
      expect((await socket.emitWithAck('sync', message)).error.code).toBe('bad_input');
    socket.emit('approve', {});
    expect((await next(socket, 'refused')).message).toContain('sync');
    socket.emit('sync', 'x'.repeat(50_000_000));
    await next(socket, 'disconnect');
    expect((await court.run('Hello')).status).toBe('completed');
  });

  test('streams words and events, and after a drop gives exactly what was missed', async () => {
    const court = await testCourt({ script: () => ({ text: 'one two three four five six', wordMs: 40 }) });
    const socket = socketOf(court);
    const heard = { events: [], text: '' };
    socket.on('events', (events) => heard.events.push(...events));
    socket.on('deltas', (deltas) => {
      heard.text += Object.values(deltas)[0].text;
    });
    expect((await socket.emitWithAck('sync', {})).snapshot.memorials).toEqual([]);
    const first = await court.run('Hello');
    await waitFor(() => heard.events.some(({ type }) => type === 'edict_finished'));
    socket.close();
    expect(heard.events).toEqual(await court.events(first.id));
    expect('one two three four five six'.startsWith(heard.text)).toBe(true);

    const second = await court.run('Again');
    const { events } = await socketOf(court).emitWithAck('sync', { after: heard.events.at(-1).seq });
    expect(events).toEqual(await court.events(second.id));
  });
});
