import { parseArgs } from 'node:util';
import { fact } from '../../../shared/facts/index.ts';
import { isRecord } from '../../../shared/values.ts';
import { CourtError } from '../../errors.ts';
import { wordsOf } from '../../tools/rules/words.ts';

export type Fields = Record<string, unknown>;

/** Other clients' settings for trust, display and waiting. Trust given there is not carried over. */
const FOREIGN = new Set(
  `autoApprove alwaysAllow trust description name timeout gallery version source dev icon iconPath note required
  startup_timeout_sec startup_timeout_ms`.split(/\s+/),
);
const SYNONYMS = new Map(
  Object.entries({
    url: ['httpUrl', 'serverUrl', 'baseUrl'],
    type: ['transport', 'transportType'],
    env: ['environment'],
    cwd: ['working_directory'],
    headers: ['http_headers'],
    disabledTools: ['excludeTools', 'disabled_tools'],
    enabledTools: ['includeTools', 'enabled_tools', 'tools'],
    timeoutSeconds: ['tool_timeout_sec'],
  }).flatMap(([own, others]) => others.map((other) => [other, own])),
);
/** These say no more than `command` or `url` does. */
const PLAIN_TYPES: unknown[] = ['local', 'remote'];

/** OpenCode's `{env:NAME}`, and the inputs that VS Code would prompt for, become references to keys. */
function withOwnReferences(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withOwnReferences);
  if (isRecord(value))
    return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, withOwnReferences(inner)]));
  if (typeof value !== 'string') return value;
  return value
    .replace(/(?<!\$)\{env:(\w+)\}/g, (_all, name: string) => `\${${name}}`)
    .replace(/\$\{input:([\w.-]+)\}/g, (_all, id: string) => `\${${id.replace(/\W/g, '_').toUpperCase()}}`)
    .replace(/^(Bearer )?\$([A-Z_][A-Z\d_]*)$/, (_all, start = '', name: string) => `${start}\${${name}}`);
}

/** A program with its arguments in one list (OpenCode), one object (Zed) or one line (Cursor). */
function programOf({ command, args }: Fields): Fields {
  if (isRecord(command)) {
    const { path, ...rest } = command;
    return { command: path, ...rest };
  }
  // A path may hold spaces itself.
  const isLine = typeof command === 'string' && !args && /^[\w.-]+ /.test(command);
  const words = isLine
    ? (wordsOf(command) ?? (/["']/.test(command) ? undefined : command.trim().split(/ +/)))
    : command;
  return Array.isArray(words) ? { command: words[0], args: words.slice(1).concat(args ?? []) } : {};
}

/** One server's entry, from any client's spelling into the court's. What is unknown stays, to be refused by name. */
export function ownFields(given: Fields): Fields {
  const entries = Object.entries({ ...given, ...programOf(given) })
    .filter(([field, value]) => !FOREIGN.has(field) && value !== null)
    .map(([field, value]) => [SYNONYMS.get(field) ?? field, withOwnReferences(value)]);
  const { enabled, isActive, bearer_token_env_var: bearer, env_vars: passed, ...own } = Object.fromEntries(entries);
  if (enabled === false || isActive === false) own.disabled = true;
  if (bearer) own.headers = { ...own.headers, Authorization: `Bearer \${${bearer}}` };
  if (Array.isArray(passed))
    own.env = { ...Object.fromEntries(passed.map((name) => [name, `\${${name}}`])), ...own.env };
  if (PLAIN_TYPES.includes(own.type)) delete own.type;
  if (String(own.enabledTools) === '*') delete own.enabledTools;
  if (isRecord(own.oauth)) {
    const { clientId, clientSecret, scopes, scope = scopes } = own.oauth;
    own.oauth = { clientId, clientSecret, scope: Array.isArray(scope) ? scope.join(' ') : scope };
  } else delete own.oauth;
  return own;
}

export const ADD_COMMAND = /^(?:\$ )?\w+ mcp add /;

/** `claude mcp add`, `codex mcp add` and `gemini mcp add`, as READMEs give them. */
export function readAddCommand(line: string): Fields {
  const words = wordsOf(line.replace(/\\\n/g, ' ').replace(ADD_COMMAND, 'add '))?.slice(1) ?? [];
  const { values, tokens } = parseArgs({
    args: words,
    strict: false,
    tokens: true,
    options: {
      transport: { type: 'string', short: 't' },
      scope: { type: 'string', short: 's' },
      url: { type: 'string' },
      env: { type: 'string', short: 'e', multiple: true },
      header: { type: 'string', short: 'H', multiple: true },
    },
  });
  const [name, target] = tokens.filter((token) => token.kind === 'positional');
  const start = target?.value ?? values.url;
  if (!name || typeof start !== 'string') throw new CourtError('bad_input', fact('notAnAddCommand'));
  const pairs = (option: string, between: string, end = Infinity): Fields | undefined => {
    const found = tokens.flatMap((token) => {
      if (token.kind !== 'option' || token.name !== option || token.index > end) return [];
      const [key = '', ...rest] = (token.value ?? '').split(between);
      return [[key.trim(), rest.join(between).trim()]];
    });
    return found.length > 0 ? Object.fromEntries(found) : undefined;
  };
  if (/^https?:/i.test(start))
    return { [name.value]: { type: values.transport, url: start, headers: pairs('header', ':') } };
  const args = words.slice((target?.index ?? 0) + 1);
  if (args[0] === '--') args.shift();
  return { [name.value]: { command: start, args, env: pairs('env', '=', target?.index) } };
}
