import { expect, test } from 'vitest';
import { readPasted } from './pasted.ts';
import { toolName } from './server.ts';

const FILES = { files: { command: 'npx', args: ['-y', 'https://a.example/b', 'C:\\notes'] } };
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

test('tool names fit every provider and stay apart', () => {
  const names = ['a.b', 'a_b', 'a/b', `${'x'.repeat(80)}1`, `${'x'.repeat(80)}2`].map((tool) => toolName('s', tool));
  expect(new Set(names).size).toBe(5);
  for (const name of names) expect(name).toMatch(/^mcp__s__[\w-]{1,56}$/);
});
