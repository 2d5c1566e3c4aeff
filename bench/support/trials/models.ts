import type { ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { waitFor } from '../../../tests/support/harness.ts';
import { call } from '../../../tests/support/model-server.ts';
import { prose, times } from '../gauged-court.ts';
import {
  KB,
  plateau,
  requireAll,
  seconds,
  serve,
  set,
  type Trial,
  type TrialCourt,
  type Trials,
  trial,
  work,
} from './trial.ts';

const STREAM = { 'content-type': 'text/event-stream' };
const chunk = (content: string, finish: string | null = null, more = {}): string =>
  `data: ${JSON.stringify({ choices: [{ delta: { content }, finish_reason: finish }], ...more })}\n\n`;
const conclude = (response: ServerResponse, more = {}) =>
  response.writeHead(200, STREAM).end(chunk('Done.', 'stop', more));

/** Makes the court's provider a server that answers as told, byte for byte. */
async function provide(court: TrialCourt, answer: (response: ServerResponse) => unknown, kind = 'openai-compatible') {
  const host = await serve(court, (request, response) => void text(request).then(() => answer(response)));
  await court.send('PUT', '/api/keys/TRIAL_KEY', { value: 'a-key-for-loopback' });
  await set(court, ['providers', 'local'], { kind, baseUrl: `http://${host}/v1`, apiKeyEnv: 'TRIAL_KEY' });
}

/** Holds every call until no more come. Those that had to queue must finish too. */
function atOnce(cause: RegExp, kind: string, signature = {}): Trial {
  return trial(cause, async (court, n) => {
    let held: ServerResponse[] | undefined;
    await provide(court, (response) => (held ? held.push(response) : conclude(response, signature)), kind);
    // When the server notices the saved file, it forgets what it has learnt about providers.
    await seconds(1);
    await court.attend('Show what server you are');
    held = [];
    const edicts = Promise.all(times(n, () => court.run('Go', { tier: 'simple' })));
    const running = await plateau(() => held.length, n);
    for (const response of held) conclude(response, signature);
    held = undefined;
    const completed = (await edicts).filter(({ status }) => status === 'completed').length;
    requireAll(running, n, `${completed} completed`);
    requireAll(completed, n);
  });
}

/** Only the last of the attempts is answered. */
function attempts(cause: RegExp, fail: (response: ServerResponse) => unknown, more: Partial<Trial> = {}): Trial {
  const send: Trial['send'] = async (court, n) => {
    let made = 0;
    await provide(court, (response) => (++made < n ? fail(response) : conclude(response)));
    await court.attend('Go');
  };
  return trial(cause, send, { waits: true, ...more });
}

/** A reply of exactly `n` bytes, nearly all of them text. `event` words one piece, or with `last` the end. */
function longReply(kind: string, event: (content: string, last: boolean) => string): Trial {
  function* stream(bytes: number): Generator<string> {
    const [piece, end] = [event(prose(4 * KB), false), event('', true)];
    let left = bytes - end.length;
    for (; left > piece.length; left -= piece.length) yield piece;
    yield '\n'.repeat(left) + end;
  }
  return trial(/grew past/, async (court, n) => {
    await provide(court, (response) => Readable.from(stream(n)).pipe(response.writeHead(200, STREAM)), kind);
    await court.attend('Go');
  });
}

export const MODELS: Trials = {
  'Calls at once to a vendor': atOnce(/16 of 17. 17 completed/, 'deepseek'),
  'Calls at once to Ollama or llama.cpp': atOnce(/4 of 5. 5 completed/, 'openai-compatible', {
    system_fingerprint: 'fp_ollama',
  }),
  'Calls at once to another server': atOnce(/64 of 65. 65 completed/, 'openai-compatible'),
  'Attempts at a call that is rate limited': attempts(/limiting the rate/, (response) => response.writeHead(429).end()),
  "Attempts after a server's fault": attempts(/fault of its own/, (response) => response.writeHead(500).end()),
  'Attempts after a broken stream': attempts(/broke off/, (response) =>
    response.writeHead(200, STREAM).end(chunk('A')),
  ),
  'Attempts to reach a server': attempts(/Cannot reach/, (response) => response.destroy()),
  'Attempts after silence': attempts(/sent nothing/, () => {}, { options: { settings: { modelSilenceSeconds: 10 } } }),
  'Attempts at a context that is too long': trial(/conversation too long/, (court, n) => {
    let asked = 0;
    const turnsBefore = 8;
    return work(court, () => {
      if (++asked <= turnsBefore) return { text: prose(4 * KB), calls: [call('search_files', { query: `${asked}` })] };
      return asked - turnsBefore < n ? { error: { status: 400, message: 'Over the context length' } } : 'Done.';
    });
  }),
  'The wait that a provider asks for': trial(/limiting the rate/, async (court, n) => {
    court.model.script = () => ({ error: { status: 429, message: 'Wait', headers: { 'retry-after': `${n * 60}` } } });
    const id = await court.issue('Go', { tier: 'simple' });
    const { payload } = await waitFor(async () => (await court.events(id, 'model_failed'))[0]);
    if (payload.retryAt > Date.now() + (n - 1) * 60_000) return;
    throw new Error((await court.settled(id)).issues.join());
  }),
  'A reply from an OpenAI-compatible server': longReply('openai-compatible', (content, last) =>
    chunk(content, last ? 'stop' : null),
  ),
  'A reply from Anthropic, Gemini or OpenAI': longReply('gemini', (text, last) => {
    const candidate = { content: { parts: [{ text }] }, finishReason: last ? 'STOP' : undefined };
    return `data: ${JSON.stringify({ candidates: [candidate] })}\n\n`;
  }),
};
