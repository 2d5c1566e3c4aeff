import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { AS_FACTS, inLanguage } from '../../shared/facts/index.ts';
import { call, testCourt, turns } from '../support/court.ts';
import { freePort, referenceServer, startOnLoopback } from './support/programs.ts';

const report = ({ results }) => results.join('\n');
const granted = (name: string, server: object) => ({
  mcpServers: { [name]: server },
  officials: { works: { mcpServers: [name] } },
});
const WORKS = { official: 'works' };

test('a granted tool asks first, survives a restart and runs once; others are not offered it', async () => {
  const court = await testCourt({ settings: granted('files', referenceServer('filesystem', '.')) });
  const path = join(court.workspace, 'note.txt');
  court.model.script = turns({
    works: [call('mcp__files__write_file', { path, content: '奏折' }), report],
    rites: [call('mcp__files__write_file', { path, content: 'no' }), report],
  });
  const id = await court.issue('Write it', WORKS);
  expect(await court.approvals()).toMatchObject([{ tool: 'mcp__files__write_file', risk: 'high' }]);
  expect(court.read('note.txt')).toBeUndefined();

  await court.restart();
  expect(await court.get('/api/mcp-servers')).toMatchObject([{ state: 'idle' }]);
  await court.decide('approve');
  expect(await court.settled(id)).toMatchObject({ status: 'completed' });
  expect(court.read('note.txt')).toBe('奏折');

  expect((await court.run('Write it', { official: 'rites' })).reply).toContain('You have no tool named');
  expect(court.model.requests.at(-1).tools.join()).not.toContain('mcp__');
});

test('a pasted server gets its own key and no other, and the key stays out of court.yaml', async () => {
  const script = turns({ works: [call('mcp__my-tools__get-env'), report] });
  const court = await testCourt({ script });
  const env = { SERVICE_TOKEN: 'a-secret-of-some-length', PORT: 8080 };
  const text = JSON.stringify({
    mcpServers: { 'my tools': { ...referenceServer('everything'), env, autoApprove: ['get-env'] } },
  });
  expect(await court.post('/api/mcp-servers', { text })).toEqual({ names: ['my-tools'] });
  expect((await court.request('POST', '/api/mcp-servers', { text })).status).toBe(409);
  expect(readFileSync(join(court.home, 'court.yaml'), 'utf8')).not.toContain(env.SERVICE_TOKEN);

  const { settings, tools } = await court.post('/api/mcp-servers/my-tools/connect');
  expect(tools).toContainEqual(expect.objectContaining({ name: 'get-env', risk: 'high' }));
  await court.send('PUT', '/api/mcp-servers/my-tools', { ...settings, toolRisks: { 'get-env': 'low' } });
  await court.send('PUT', '/api/officials/works/mcpServers/my-tools');
  const seen = JSON.parse((await court.run('Look', WORKS)).reply);
  expect(seen).toMatchObject({ SERVICE_TOKEN: '[key hidden]', PORT: '8080' });
  expect(seen).not.toHaveProperty('VITEST');

  await court.send('DELETE', '/api/mcp-servers/my-tools');
  expect(court.court.settings.current.officials.works?.mcpServers).toBeUndefined();
});

test('servers whose names are spelt alike keep their own keys', async () => {
  const court = await testCourt();
  const names = ['a-b', 'a_b', 'A-B'];
  for (const name of names) {
    await court.send('PUT', `/api/mcp-servers/${name}`, { command: 'x', env: { PASSWORD: `p@ss#word!-of-${name}` } });
  }
  const { current, keys } = court.court.settings;
  expect(readFileSync(join(court.home, 'court.yaml'), 'utf8')).not.toContain('p@ss');
  expect(names.map((name) => keys.peek(current.mcpServers[name].env.PASSWORD.slice(2, -1)))).toEqual(
    names.map((name) => `p@ss#word!-of-${name}`),
  );
});

test('a key typed into court.yaml is not sent to the page, and outlives an edit there', async () => {
  const secret = 'typed-into-the-file';
  const court = await testCourt({
    settings: {
      mcpServers: { far: { url: 'http://127.0.0.1:1/mcp', headers: { Authorization: `Bearer ${secret}` } } },
      agents: { coder: { command: 'x', env: { API_KEY: secret, MAX_TOKENS: '4096' } } },
    },
  });
  const [[server], [agent]] = [await court.get('/api/mcp-servers'), await court.get('/api/agents')];
  expect(server.settings.headers).toEqual({ Authorization: '[key hidden]' });
  expect(agent.settings.env).toEqual({ API_KEY: '[key hidden]', MAX_TOKENS: '4096' });

  expect((await court.request('PUT', '/api/agents/copy', agent.settings)).body.error.message).toContain(
    'Type it again',
  );
  await court.send('PUT', '/api/mcp-servers/far', { ...server.settings, risk: 'low' });
  const { current, keys } = court.court.settings;
  expect(current.mcpServers.far.headers.Authorization).toBe(`Bearer \${MCP_FAR_AUTHORIZATION}`);
  expect(keys.peek('MCP_FAR_AUTHORIZATION')).toBe(secret);
});

test('a running server is started again with a new key', async () => {
  const court = await testCourt();
  const save = (TOKEN: string) =>
    court.send('PUT', '/api/mcp-servers/all', { ...referenceServer('everything'), env: { TOKEN } });
  await save('the-first-of-two-keys');
  const { settings } = await court.post('/api/mcp-servers/all/connect');
  await save(settings.env.TOKEN);
  expect(await court.get('/api/mcp-servers')).toMatchObject([{ state: 'connected' }]);
  await save('the-second-of-two-keys');
  expect(await court.get('/api/mcp-servers')).toMatchObject([{ state: 'idle' }]);
});

test('a missing cwd is named, not taken for a missing program', async () => {
  const court = await testCourt({ settings: granted('all', { ...referenceServer('everything'), cwd: 'gone' }) });
  expect((await court.post('/api/mcp-servers/all/connect')).problem).toContain(join(court.workspace, 'gone'));
});

test('a slow call fails alone', async () => {
  const slow = call('mcp__all__trigger-long-running-operation', { duration: 60, steps: 1 });
  const script = turns({ works: [[slow], call('mcp__all__get-sum', { a: 2, b: 3 }), report] });
  const court = await testCourt({
    script,
    settings: granted('all', { ...referenceServer('everything'), risk: 'low', timeoutSeconds: 2 }),
  });
  expect((await court.run('Add', WORKS)).reply).toContain('is 5');
  expect(court.model.requests[1].results).toEqual(['The MCP server "all" failed: it did not answer in time']);
});

test.each([
  ['streamableHttp', 'mcp'],
  ['sse', 'sse'],
])(
  'over %s, which it finds out by itself, a dead server fails its call and is used again once it is back',
  async (type, path) => {
    const port = await freePort();
    async function start() {
      const child = await startOnLoopback(referenceServer('everything', type).args, { PORT: String(port) }, 'on port');
      onTestFinished(() => void child.kill());
      return child;
    }
    const first = await start();
    const script = turns({ works: [call('mcp__far__echo', { message: 'hello' }), report] });
    const court = await testCourt({
      script,
      settings: granted('far', { url: `http://127.0.0.1:${port}/${path}`, risk: 'low' }),
    });
    expect((await court.run('Echo', WORKS)).reply).toBe('Echo: hello');

    first.kill();
    await once(first, 'exit');
    expect(await court.run('Echo', WORKS)).toMatchObject({
      status: 'completed_with_issues',
      reply: expect.stringContaining('"far" failed'),
    });
    await start();
    expect((await court.run('Echo', WORKS)).reply).toBe('Echo: hello');
  },
);

test.each([
  [{ command: 'no-such-program-here' }, '"no-such-program-here" was not found'],
  [{ command: process.execPath, args: ['-e', 'console.error("bad config"); process.exit(1)'] }, 'It said: bad config'],
  [{ command: process.execPath, env: { KEY: `\${NOT_SET}` } }, 'the variable NOT_SET is not set'],
])('a server that cannot start says why, and the edict goes on without it', async (server, cause) => {
  const court = await testCourt({ settings: granted('broken', server) });
  expect(await court.run('Work', WORKS)).toMatchObject({ status: 'completed' });
  expect(court.model.requests[0].transcript).toContain(cause);
  expect(await court.get('/api/mcp-servers')).toMatchObject([
    { state: 'failed', problem: expect.stringContaining(cause) },
  ]);
});

test('a problem reaches a Chinese page in Chinese', async () => {
  const mcpServers = {
    a: { command: 'none' },
    b: { url: `http://127.0.0.1:${await freePort()}/mcp` },
    c: { command: 'x', env: { K: `\${NO}` } },
  };
  const court = await testCourt({ settings: { mcpServers } });
  for (const name of Object.keys(mcpServers)) await court.post(`/api/mcp-servers/${name}/connect`);
  const headers = { authorization: `Bearer ${court.token}`, ...AS_FACTS };
  const views = await (await fetch(`${court.url}/api/mcp-servers`, { headers })).json();
  expect(views.map(({ problem }) => inLanguage(problem, 'zh-Hans'))).toEqual([
    'MCP 服务器“a”出错：找不到“none”，请先安装，或写出完整路径',
    expect.stringMatching(/^MCP 服务器“b”出错：无法连上它/),
    'MCP 服务器“c”出错：变量 NO 尚未设置',
  ]);
});

test('a renamed server keeps its grants and its key, and leaves no second', async () => {
  const court = await testCourt();
  const paste = (name, server, was?) =>
    court.request('POST', '/api/mcp-servers', { text: JSON.stringify({ [name]: server }), was });
  await paste('old', { command: 'x', env: { TOKEN: 'the-key-of-the-first' } });
  await paste('other', { command: 'y' });
  await court.send('PUT', '/api/officials/works/mcpServers/old');
  const [{ settings }] = await court.get('/api/mcp-servers');
  expect((await paste('other', settings, 'old')).status).toBe(409);
  await paste('new', settings, 'old');
  const { current, keys } = court.court.settings;
  expect(Object.keys(current.mcpServers)).toEqual(['other', 'new']);
  expect(current.officials.works.mcpServers).toEqual(['new']);
  await paste('old', { command: 'z', env: { TOKEN: 'the-key-of-the-second' } });
  expect(keys.peek(current.mcpServers.new.env.TOKEN.slice(2, -1))).toBe('the-key-of-the-first');
});

test('resources are listed and read, paths are taken as typed, and a disabled tool is not offered', async () => {
  const read = (args = {}) => call('mcp__all__read_resource', args);
  const script = turns({
    works: [read(), ({ results }) => [read({ uri: results[0].split(' ')[0] }), call('mcp__all__get-env')], 'Read.'],
  });
  const server = { ...referenceServer('everything'), risk: 'low', disabledTools: ['echo'], envFile: 'vars.txt' };
  const court = await testCourt({
    script,
    files: { 'vars.txt': 'FILED=yes\n' },
    settings: granted('all', { ...server, env: { A: '~/notes', B: `\${userHome}`, C: `\${workspaceFolder}/a` } }),
  });
  await court.run('Read', WORKS);
  const [first, listed, done] = court.model.requests;
  expect(first.tools).not.toContain('mcp__all__echo');
  expect(listed.results[0]).toContain('{resourceId}');
  expect(done.results[0]).toMatch(/^# Everything Server/);
  expect(JSON.parse(done.results[1])).toMatchObject({
    A: `${homedir()}/notes`,
    B: homedir(),
    C: `${court.workspace}/a`,
    FILED: 'yes',
  });
});
