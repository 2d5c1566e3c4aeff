import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call, testCourt, turns, waitFor } from '../support/court.ts';
import { hostedServer, said } from './support/hosted-server.ts';

const TOOLS = [{ name: 'whoami', inputSchema: { type: 'object' }, annotations: { readOnlyHint: true } }];
const visit = (url: string | URL) => fetch(url, { redirect: 'manual', headers: { connection: 'close' } });

async function setUp() {
  const { url, provider } = await hostedServer(TOOLS, (_params, token) => said(`You hold ${token}`), true);
  const whoami = call('mcp__far__whoami');
  const court = await testCourt({
    script: turns({ works: [[whoami, whoami, whoami], ({ results }) => [...new Set(results)].join()] }),
    settings: { mcpServers: { far: { url, risk: 'low' } }, officials: { works: { mcpServers: ['far'] } } },
  });
  const view = async () => (await court.get('/api/mcp-servers'))[0];
  /** The address to which the service sends the browser back. */
  async function consent() {
    const begun = await court.post('/api/mcp-servers/far/sign-in');
    return new URL((await visit(begun.url)).headers.get('location'));
  }
  async function signIn() {
    await visit(await consent());
    await waitFor(async () => (await view()).state === 'connected');
  }
  const ask = async () => (await court.run('Who?', { official: 'works' })).reply;
  return { court, provider, url, view, consent, signIn, ask };
}

test('tokens are kept like keys, renewed once for calls side by side, and revoked on signing out', async () => {
  const { court, provider, view, signIn, ask } = await setUp();
  expect(await court.post('/api/mcp-servers/far/connect')).toMatchObject({ state: 'failed', signIn: 'needed' });
  expect(provider.clientsStore.clients.size).toBe(0);
  await signIn();
  await court.restart();
  expect(await ask()).toBe('You hold [key hidden]');
  expect(readFileSync(join(court.home, 'court.yaml'), 'utf8')).not.toContain('OAUTH');

  provider.tokens.clear();
  expect(await ask()).toBe('You hold [key hidden]');
  expect(provider.renewals).toBe(1);

  await court.send('DELETE', '/api/mcp-servers/far/sign-in');
  expect(provider.refreshable.size).toBe(0);
  expect(readFileSync(join(court.home, 'keys.env'), 'utf8')).toBe('');
  expect(await ask()).toContain('needs you to sign in');
  expect((await view()).signIn).toBe('needed');
});

test('a sign-in that the service has ended asks for a new one', async () => {
  const { provider, signIn, ask } = await setUp();
  await signIn();
  provider.tokens.clear();
  provider.refreshable.clear();
  expect(await ask()).toContain('needs you to sign in');
  await signIn();
  expect(await ask()).toContain('You hold');
});

test('an answer counts once, only with its state and from its issuer, and a refusal is shown', async () => {
  const { view, consent } = await setUp();
  const changed = async (change: Record<string, string>) => {
    const back = await consent();
    for (const [name, value] of Object.entries(change)) back.searchParams.set(name, value);
    return back;
  };
  expect((await visit(await changed({ state: 'another' }))).status).toBe(403);
  await visit(await changed({ iss: 'https://other.example' }));
  expect((await view()).problem).toContain('another service');
  const denied = await changed({ code: '', error: 'access_denied' });
  expect((await visit(denied)).status).toBe(303);
  expect(await view()).toMatchObject({ signIn: 'needed', problem: expect.stringContaining('access_denied') });
  expect((await visit(denied)).status).toBe(403);
});

test('a sign-in follows a new name, and not a new address', async () => {
  const { court, url, signIn } = await setUp();
  await signIn();
  await court.post('/api/mcp-servers', { text: JSON.stringify({ near: { url } }), was: 'far' });
  expect(await court.post('/api/mcp-servers/near/connect')).toMatchObject({ state: 'connected', signIn: 'done' });
  await court.send('PUT', '/api/mcp-servers/near', { url: `${url}?other` });
  expect(await court.post('/api/mcp-servers/near/connect')).toMatchObject({ signIn: 'needed' });
});
