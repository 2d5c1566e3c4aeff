import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { referenceServer, scriptedAgent } from '../../../tests/integrations/support/programs.ts';
import { call } from '../../../tests/support/model-server.ts';
import { times } from '../gauged-court.ts';
import { plateau, requireAll, seconds, serve, set, type TrialCourt, type Trials, trial, xs } from './trial.ts';

const UNUSED_SERVER = { command: 'true', disabled: true };

/** Grants an MCP server over HTTP, which spreads its tools over its pages and takes `delays` seconds, by method. */
export async function addMcpServer(
  court: TrialCourt,
  { tools = 1, pages = 1, delays = {}, text = 'Rung.' },
): Promise<void> {
  const all = times(tools, (index) => ({ name: `tool${index}`, inputSchema: { type: 'object' } }));
  const methods = {
    initialize: ({ protocolVersion }) => ({
      protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: 'trial', version: '1' },
    }),
    'tools/list': ({ cursor = 0 }) => ({
      tools: all.filter((_, index) => index % pages === Number(cursor)),
      nextCursor: Number(cursor) + 1 < pages ? `${Number(cursor) + 1}` : undefined,
    }),
    'tools/call': () => ({ content: [{ type: 'text', text }] }),
  };
  const host = await serve(court, async (request, response) => {
    if (request.method !== 'POST') return void response.writeHead(405).end();
    const { id, method, params = {} } = await json(request);
    if (id === undefined) return void response.writeHead(202).end();
    await seconds(delays[method] ?? 0);
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ jsonrpc: '2.0', id, result: methods[method](params) }));
  });
  await court.send('PUT', '/api/mcp-servers/trial', { url: `http://${host}/mcp`, risk: 'low' });
  await set(court, ['officials', 'works', 'mcpServers'], ['trial']);
}

/** Connects to such a server, and has the model call its last tool. */
export async function useMcpServer(court: TrialCourt, server: Parameters<typeof addMcpServer>[1]): Promise<void> {
  await addMcpServer(court, server);
  const { problem } = await court.post('/api/mcp-servers/trial/connect');
  if (problem) throw new Error(problem);
  await court.perform(call(`mcp__trial__tool${(server.tools ?? 1) - 1}`));
}

export const PROGRAMS: Trials = {
  'The name of an MCP server or agent': trial(/32/, (court, n) =>
    court.send('PUT', `/api/mcp-servers/${xs(n)}`, UNUSED_SERVER),
  ),
  'A pasted `mcpServers` block': trial(/text: .*64000/, (court, n) =>
    court.post('/api/mcp-servers', { text: JSON.stringify({ mcpServers: { trial: UNUSED_SERVER } }).padEnd(n) }),
  ),
  'Tools of one server': trial(/more than 500 tools/, (court, tools) => useMcpServer(court, { tools })),
  'Pages on which it lists them': trial(/100 pages/, (court, pages) => useMcpServer(court, { tools: pages, pages })),
  'An answer from a local server': trial(
    /larger than 10 MB/,
    async (court, n) => {
      // This server sends the text twice, once as structured content.
      court.write('a.txt', xs(n / 2));
      await court.send('PUT', '/api/mcp-servers/files', { ...referenceServer('filesystem', '.'), risk: 'low' });
      await set(court, ['officials', 'works', 'mcpServers'], ['files']);
      await court.perform(call('mcp__files__read_text_file', { path: join(court.workspace, 'a.txt') }));
    },
    { margin: 1024 },
  ),
  'An answer from a remote server': trial(/128 MB/, (court, n) => useMcpServer(court, { text: xs(n) }), {
    margin: 1024,
  }),
  'Turns of one agent at once': trial(/4 of 5/, async (court, n) => {
    const agent = scriptedAgent(
      court,
      times(n, () => [{ awaitCancel: true }]),
    );
    await court.send('PUT', '/api/agents/coder', agent.settings);
    await set(court, ['officials', 'works', 'model'], 'agent/coder');
    for (let edict = 0; edict < n; edict += 1) await court.issue('Go', { official: 'works' });
    requireAll(await plateau(() => agent.heard('prompt').length, n, 4000), n);
  }),
};
