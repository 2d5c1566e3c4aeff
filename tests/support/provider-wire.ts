import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Models } from '../../server/models/index.ts';
import { SettingsStore } from '../../server/settings/store.ts';
import { events, json } from './wire-replies.ts';

/** A loopback server that answers each request with the next handler, byte for byte as a test dictates. */
export async function wire(...handlers) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    const seen = { url: request.url, headers: request.headers, body: text ? JSON.parse(text) : undefined };
    requests.push(seen);
    handlers[Math.min(requests.length, handlers.length) - 1](response, seen);
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  const close = () => new Promise((closed) => server.close(closed).closeAllConnections());
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}`, requests, close };
}

export { events, json };

export const delta = (content, finish_reason = null) => ({ choices: [{ index: 0, delta: content, finish_reason }] });
export const says = (content) => events(delta({ content }, 'stop'), '[DONE]');

export function scratchHome(files = {}) {
  const home = mkdtempSync(join(tmpdir(), 'vermilion-'));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(home, name), text);
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  return home;
}

export function modelsWith(settings, env = {}) {
  const home = scratchHome({ 'court.yaml': JSON.stringify(settings) });
  const models = new Models(new SettingsStore(home, { env, cwd: home }));
  onTestFinished(() => models.close());
  return models;
}

export const READ_FILE = {
  name: 'read_file',
  description: 'Reads a file.',
  parameters: {
    type: 'object',
    properties: { path: { type: 'string' }, from: { type: 'integer' } },
    required: ['path'],
  },
};
export const HELLO = { role: 'user', text: 'Hello' };

/** One call. The reply gains `streamed`, which is what the page would have shown on the way. */
export async function ask(model, messages = [HELLO], signal = new AbortController().signal) {
  const streamed = { text: '', thinking: '' };
  const place = { edictId: 'e', assignment: 'a1', workspace: '.' };
  const stream = (channel, text) => {
    streamed[channel] += text;
  };
  const reply = await model.call(
    { system: 'Serve.', tools: [READ_FILE], messages, place },
    { id: 'x', signal, stream },
  );
  return { ...reply, streamed };
}

/** The history after `reply`, as it comes back from the journal, with a result for each call. */
export function answered(model, { text, thinking, carry, calls }) {
  const results = calls.map((call) => ({ ...call, output: 'result', failed: false }));
  return JSON.parse(JSON.stringify([HELLO, { role: 'assistant', model, text, thinking, carry, calls: results }]));
}
