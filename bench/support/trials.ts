import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { call, delegate } from '../../tests/support/model-server.ts';
import { timeRuns } from './contest.ts';
import { type GaugedCourt, ledger, prose, times } from './gauged-court.ts';

const KB = 1024;
const MB = KB * KB;

/** `send` gives the court input of that size, and throws its refusal. */
type Send = (court: GaugedCourt, size: number) => Promise<unknown>;
export type Trial = [what: string, limit: number, cause: RegExp, send: Send];

const nested = (levels: number): string => '['.repeat(levels) + ']'.repeat(levels);
const query = (sql: string) => call('query_table', { sql });
const hat = (index: number): string =>
  `  h${index}: { name: H, description: D, triggers: [t${index}.go], publishes: [t${index + 1}.go] }\n`;
export const relay = (hats: number): string =>
  `event_loop: { starting_event: t0.go, completion_promise: t${hats}.go }\nhats:\n${times(hats, hat).join('')}`;
const saveProtocol = (court: GaugedCourt, text: string) => court.send('PUT', '/api/protocols/trial', { text });

/** The court fetches from a server of the trial's own. */
async function fetchFrom(court: GaugedCourt, redirects: number, bytes: number): Promise<unknown> {
  const server = createServer(({ url }, response) => {
    const hop = Number(url?.slice(1));
    if (hop < redirects) response.writeHead(302, { location: `/${hop + 1}` }).end();
    else response.writeHead(200, { 'content-type': 'text/plain' }).end(prose(bytes));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  await court.send('PATCH', '/api/settings', { edits: [{ path: ['fetch', 'allowPrivate'], value: [host] }] });
  return court.perform(call('fetch_url', { url: `http://${host}/0` })).finally(() => server.close());
}

function vaultExport(bytes: number): string {
  const memory = (index: number) => ({
    id: `m${index}`,
    text: `Note ${index}. ${text}`,
    category: 'knowledge',
    author: 'emperor',
    createdAt: index,
  });
  const text = prose(800);
  const memories = times(Math.floor(bytes / 920), memory);
  return JSON.stringify({ format: 'vermilion-vault', version: 1, memories }).padEnd(bytes);
}

const API: Trial[] = [
  ['Request body, bytes', 4 * MB, /larger/, (court, n) => court.raw('POST', '/api/edicts', '{"text":"Go"}'.padEnd(n))],
  [
    'Request body, levels',
    64,
    /nests deeper/,
    (court, n) => court.raw('POST', '/api/edicts', `{"text":"Go","more":${nested(n - 1)}}`),
  ],
  ['Edict, characters', 500_000, /longer than/, (court, n) => court.attend(prose(n), { tier: undefined })],
  [
    'Unfinished edicts',
    5000,
    /429/,
    async (court, n) => {
      await court.post('/api/court/adjourn');
      await timeRuns({ runs: n, atOnce: 50 }, () => court.raw('POST', '/api/edicts', '{"text":"Wait your turn"}'));
    },
  ],
  [
    'Attachments of an edict',
    100,
    /attachments/,
    (court, n) => {
      const attachments = times(n, (index) => `${index}.txt`);
      for (const path of attachments) court.write(path, path);
      return court.attend('Read these', { attachments });
    },
  ],
  ['Attachment, bytes', 50 * MB, /larger/, (court, n) => court.raw('POST', '/api/attachments?name=a', Buffer.alloc(n))],
  ['Archive search, characters', 1000, /q: /, (court, n) => court.get(`/api/edicts?q=${prose(n - 1)}.`)],
  [
    'court.yaml, characters',
    256 * KB,
    /text: /,
    async (court, n) => {
      const { text } = await court.get('/api/settings/file');
      const templates = times(Math.floor(n / 30), (index) => `  t${index}: { text: Report }\n`).join('');
      await court.send('PUT', '/api/settings/file', { base: text, text: `${text}templates:\n${templates}`.padEnd(n) });
    },
  ],
  [
    'Constitution, rules',
    200,
    /200/,
    async (court, n) => {
      const rules = times(n, (index) => ({ id: `r${index}`, when: { command: `word${index}` }, action: 'warn' }));
      await court.send('PUT', '/api/constitution', { text: JSON.stringify({ rules }) });
    },
  ],
  [
    'Saved skill, characters',
    80_000,
    /body: /,
    (court, n) => court.post('/api/skills', { name: `s${n}`, description: 'A trial', body: 'x'.repeat(n) }),
  ],
];

const MODELS: Trial[] = [
  [
    'Tool arguments, levels',
    64,
    /at most 64 levels/,
    (court, n) => court.perform(call('list_files', `{"more":${nested(n - 1)}}`)),
  ],
  [
    'Delegation, levels',
    3,
    /at most 3 levels/,
    async (court, n) => {
      const chain = ['chancellor', 'works', 'war', 'rites', 'revenue'].slice(0, n + 1);
      await court.send('PATCH', '/api/settings', {
        edits: chain.map((official) => ({ path: ['officials', official, 'tools'], value: ['*'] })),
      });
      court.model.script = ({ official, turn, results }) => {
        const next = official && chain[chain.indexOf(official) + 1];
        return next && turn === 0 ? delegate(next, 'Pass it down') : (results[0] ?? 'The last hand');
      };
      const { reply } = await court.run('Pass it down', { tier: 'simple' });
      if (!reply.includes('The last hand')) throw new Error(reply);
    },
  ],
  [
    'Tool calls in a turn',
    100,
    /first 100 calls/,
    async (court, n) => {
      const { id } = await court.perform(times(n, () => call('list_files')));
      const nudge = (await court.events(id)).find(({ payload }) => payload.kind === 'nudge');
      if (nudge) throw new Error(nudge.payload.text);
    },
  ],
];

const TOOLS: Trial[] = [
  [
    'File read, bytes',
    50 * MB,
    /50 MB/,
    (court, n) => {
      court.write('a.txt', 'One line\n'.repeat(n / 8).slice(0, n));
      return court.perform(call('read_file', { path: 'a.txt' }));
    },
  ],
  [
    'Table, bytes',
    50 * MB,
    /50 MB/,
    (court, n) => {
      court.write('a.csv', ledger(n).padEnd(n));
      return court.perform(query("SELECT sum(amount) FROM 'a.csv'"));
    },
  ],
  [
    'Tables in a query',
    40,
    /at most 40/,
    (court, n) => {
      for (let index = 0; index < n; index += 1) court.write(`${index}.csv`, ledger(KB));
      return court.perform(query(times(n, (index) => `SELECT * FROM '${index}.csv'`).join(' UNION ')));
    },
  ],
  ['Query, characters', 50_000, /too long/, (court, n) => court.perform(query('SELECT 1'.padEnd(n)))],
  [
    'Command, bytes',
    120_000,
    /too long/,
    (court, n) => court.perform(call('run_command', { command: 'echo '.padEnd(n, 'x') })),
  ],
  ['Fetched page, bytes', 20 * MB, /20 MB/, (court, n) => fetchFrom(court, 0, n)],
  ['Redirects', 5, /redirects more/, (court, n) => fetchFrom(court, n, KB)],
];

const VAULT: Trial[] = [
  ['Memory, characters', 100_000, /longer than/, (court, n) => court.post('/api/memories', [{ text: prose(n) }])],
  [
    'Memories in a request',
    100_000,
    /more than/,
    (court, n) =>
      court.post(
        '/api/memories',
        times(n, (index) => ({ text: `Note ${index}. ${prose(250)}` })),
      ),
  ],
  ['Vault search, characters', 4000, /q: /, (court, n) => court.get(`/api/memories?q=${prose(n - 1)}.`)],
  [
    'Vault search, Chinese characters',
    4000,
    /q: /,
    (court, n) => court.raw('GET', `/api/memories?q=${'奏'.repeat(n)}`),
  ],
  [
    'Vault document, characters',
    10_000_000,
    /more than/,
    (court, n) => court.raw('POST', '/api/knowledge?name=a.txt', `${prose(n - 1)}.`),
  ],
  ['Vault import, bytes', 64 * MB, /larger/, (court, n) => court.raw('POST', '/api/vault/import', vaultExport(n))],
];

const PROTOCOLS: Trial[] = [
  [
    'Protocol, bytes',
    512 * KB,
    /512 KB/,
    (court, n) =>
      saveProtocol(court, `${relay(1)}x:\n${times(n >> 4, (index) => ` k${index}: [a]\n`).join('')}`.padEnd(n)),
  ],
  ['Protocol, levels', 32, /32 levels/, (court, n) => saveProtocol(court, `${relay(1)}x: ${nested(n)}`)],
  [
    'Protocol, aliases',
    1000,
    /1000 aliases/,
    (court, n) => saveProtocol(court, `${relay(1)}x: &a b\ny: [${times(n, () => '*a')}]`),
  ],
  ['Hats', 100, /100 hats/, (court, n) => saveProtocol(court, relay(n))],
];

export const TRIALS = [...API, ...MODELS, ...TOOLS, ...VAULT, ...PROTOCOLS];
