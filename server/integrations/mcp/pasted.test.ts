import { expect, test } from 'vitest';
import { readPasted } from './pasted.ts';
import { toolName } from './server.ts';

const FILES = { files: { command: 'npx', args: ['-y', 'https://a.example/b', 'C:\\notes'] } };
const WORDS = ['npx', ...FILES.files.args];
const JSON_TEXT = JSON.stringify({ mcpServers: FILES }, null, 2);

test.each([
  ['Claude Desktop', JSON_TEXT],
  ['tabs, a BOM and CRLF', `\ufeff${JSON.stringify({ mcpServers: FILES }, null, '\t').replaceAll('\n', '\r\n')}`],
  ['no-break spaces', JSON_TEXT.replaceAll(' ', '\u00a0')],
  ['VS Code', JSON.stringify({ servers: FILES, inputs: [] })],
  ['a bare map', JSON.stringify(FILES)],
  ['a fragment', `"files": ${JSON.stringify(FILES.files)},`],
  [
    'comments and a trailing comma',
    `// mine\n${JSON_TEXT.replace('"npx",', '"npx", // fetches it').replace(']', '], /* done */')}`,
  ],
  ['a Markdown fence', `\`\`\`json\n${JSON_TEXT}\n\`\`\``],
  ['YAML', 'mcpServers:\n  files:\n    command: npx\n    args: [-y, https://a.example/b, C:\\notes]\n'],
  ['the settings of VS Code', JSON.stringify({ 'editor.tabSize': 2, mcp: { servers: FILES } })],
  ['OpenCode', JSON.stringify({ $schema: 'x', mcp: { files: { type: 'local', command: WORDS, enabled: true } } })],
  [
    'Zed',
    JSON.stringify({
      context_servers: { files: { source: 'custom', command: { path: 'npx', args: WORDS.slice(1) } } },
    }),
  ],
  ['Continue', JSON.stringify({ name: 'mine', mcpServers: [{ name: 'files', ...FILES.files }] })],
  ['Codex', `model = "x"\r\n[mcp_servers.files]\r\ncommand = "npx"\r\nargs = ["-y", "${WORDS[2]}", '${WORDS[3]}']`],
  ['a whole line as the command', JSON.stringify({ files: { command: WORDS.join(' ') } })],
  ['an add command', `claude mcp add --scope user files \\\n  -- npx -y ${WORDS[2]} '${WORDS[3]}'`],
])('reads %s', (_form, text) => {
  expect(readPasted(text)).toEqual(FILES);
});

test.each([
  ['{"mcpServers": {"a": {"command": "x", "url": "http://a"}}}', 'either a command or a url'],
  ['{"mcpServers": {"a": {"comand": "x"}}}', 'comand'],
  ['{"a b": {"command": "x"}, "a.b": {"command": "y"}}', 'Two servers'],
  ['{"command": "npx"}', 'NAME'],
  ['{"a": {"command": "x"', 'neither JSON nor YAML'],
  ['a:\n  command: x\n  args: [1.10]', 'quotes'],
])('refuses %s', (text, cause) => {
  expect(() => readPasted(text)).toThrow(cause);
});

const url = 'https://mcp.tracker.example/mcp';
test.each([
  [` ${url}\n`, { url }],
  [`claude mcp add -t http tracker ${url} -H "X-Key: a:b"`, { type: 'http', url, headers: { 'X-Key': 'a:b' } }],
  ['codex mcp add tracker --env A=b=c -- run -e x', { command: 'run', args: ['-e', 'x'], env: { A: 'b=c' } }],
  [
    JSON.stringify({ mcp: { tracker: { type: 'remote', url, enabled: false, headers: { K: '{env:K}' } } } }),
    { url, disabled: true, headers: { K: `\${K}` } },
  ],
  [
    JSON.stringify({ tracker: { url, disabledTools: ['a'], alwaysAllow: ['b'], headers: { K: `\${input:my-key}` } } }),
    { url, disabledTools: ['a'], headers: { K: `\${MY_KEY}` } },
  ],
  [
    `[mcp_servers.tracker]\nurl = "${url}"\nbearer_token_env_var = "K"`,
    { url, headers: { Authorization: `Bearer \${K}` } },
  ],
])('carries over %s', (text, tracker) => {
  expect(readPasted(text)).toEqual({ tracker });
});

test('tool names fit every provider and stay apart', () => {
  const names = ['a.b', 'a_b', 'a/b', `${'x'.repeat(80)}1`, `${'x'.repeat(80)}2`].map((tool) => toolName('s', tool));
  expect(new Set(names).size).toBe(5);
  for (const name of names) expect(name).toMatch(/^mcp__s__[\w-]{1,56}$/);
});
