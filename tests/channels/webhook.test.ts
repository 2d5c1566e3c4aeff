import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { expect, onTestFinished, test } from 'vitest';
import { call, testCourt, turns, waitFor } from '../support/court.ts';

async function startReceiver() {
  const receiver = { posts: [], status: 200, url: '' };
  const server = createServer(async (request, response) => {
    const { status } = receiver;
    receiver.posts.push({ headers: request.headers, body: await text(request), status });
    response.writeHead(status).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return Object.assign(receiver, { url: `http://127.0.0.1:${server.address().port}/hook` });
}

test("approvals and replies are posted, and the standard's own library accepts the signatures", async () => {
  const receiver = await startReceiver();
  const script = turns({
    chancellor: [call('appoint_official', { id: 'poet', work: 'verse', instructions: '' }), '准了'],
  });
  const court = await testCourt({ script });
  const { secret } = await court.send('PUT', '/api/webhook', { url: receiver.url });
  expect(await court.send('PUT', '/api/webhook', { url: receiver.url })).toEqual({});
  const id = await court.issue('Hire');
  const verified = async (index: number) => {
    const { body, headers } = await waitFor(() => receiver.posts[index]);
    return new Webhook(secret).verify(body, headers);
  };
  const asked = await verified(0);
  expect(asked).toMatchObject({
    type: 'approval.requested',
    data: { edict: { id }, approval: { tool: 'appoint_official' } },
  });
  await court.post(`/api/approvals/${asked.data.approval.id}`, { decision: 'approve' });
  expect(await verified(1)).toMatchObject({ type: 'edict.finished', data: { status: 'completed', reply: '准了' } });
});

test('what could not be delivered goes out after a restart, under the same id', async () => {
  const receiver = Object.assign(await startReceiver(), { status: 503 });
  const court = await testCourt();
  await court.send('PUT', '/api/webhook', { url: receiver.url });
  await court.run('Hello');
  await expect
    .poll(() => court.get('/api/webhook'))
    .toMatchObject({ waiting: 1, problem: 'The webhook answered 503.' });
  await court.stop();
  receiver.status = 200;
  await court.start();
  await expect.poll(async () => (await court.get('/api/webhook')).waiting).toBe(0);
  expect(receiver.posts.filter(({ status }) => status === 200)).toHaveLength(1);
  expect(new Set(receiver.posts.map(({ headers }) => headers['webhook-id'])).size).toBe(1);
});

test.each([
  ['slack', { text: expect.stringContaining('&lt;!channel&gt;'), unfurl_links: false }],
  ['discord', { content: expect.stringMatching(/^[\s\S]{1,2000}$/), allowed_mentions: { parse: [] } }],
])('%s gets text that pings nobody', async (format, body) => {
  const receiver = await startReceiver();
  const court = await testCourt({ script: () => `<!channel> @everyone ${'x'.repeat(5000)}` });
  await court.send('PUT', '/api/webhook', { url: receiver.url, format });
  expect(JSON.stringify(await court.get('/api/webhook'))).not.toContain(receiver.url);
  await court.run('Hello');
  expect(JSON.parse((await waitFor(() => receiver.posts[0])).body)).toMatchObject(body);
});

test("a pause by one of the emperor's rules is posted", async () => {
  const receiver = await startReceiver();
  const court = await testCourt({ script: turns({ chancellor: [call('list_files'), 'Done'] }) });
  const rules = [{ id: 'dear', when: { tokens: 10 }, action: 'approve' }];
  await court.send('PUT', '/api/constitution', { text: JSON.stringify({ rules }) });
  await court.send('PUT', '/api/webhook', { url: receiver.url });
  expect((await court.run('Look')).status).toBe('paused');
  expect(JSON.parse((await waitFor(() => receiver.posts[0])).body)).toMatchObject({
    type: 'edict.paused',
    data: { reason: expect.stringContaining('Rule dear') },
  });
});

test("removing it forgets the secret and a chat tool's address", async () => {
  const receiver = await startReceiver();
  const court = await testCourt();
  await court.send('PUT', '/api/webhook', { url: receiver.url, format: 'slack' });
  await court.post('/api/webhook/test');
  expect(receiver.posts).toHaveLength(1);
  await court.send('DELETE', '/api/webhook');
  expect(['WEBHOOK_URL', 'WEBHOOK_SECRET'].filter((name) => court.court.settings.keys.peek(name))).toEqual([]);
});

test('nothing is sent unsigned', async () => {
  const receiver = await startReceiver();
  const court = await testCourt({ settings: { webhook: { url: receiver.url } } });
  expect((await court.request('POST', '/api/webhook/test')).body.error.message).toContain('WEBHOOK_SECRET is not set');
  expect(receiver.posts).toEqual([]);
});
