import { parse as parseToml } from 'smol-toml';
import { parse } from 'yaml';
import { z } from 'zod';
import { coded, fact } from '../../../shared/facts/index.ts';
import { type McpServerSettings, mcpServerSchema, programNameSchema } from '../../../shared/settings/integrations.ts';
import { isRecord } from '../../../shared/values.ts';
import { CourtError, messageOf, parseInput } from '../../errors.ts';
import { ADD_COMMAND, type Fields, ownFields, readAddCommand } from './dialects.ts';

const QUIET = { logLevel: 'error' } as const;

const fieldsSchema = z.record(z.string(), z.unknown(), coded('expectedServers'));

/** A server's address alone is named after its site. */
function readAddress(url: string): Fields {
  const labels = new URL(url).hostname.split('.');
  return { [labels.findLast((label, at) => at < labels.length - 1 && /\D/.test(label)) ?? 'local']: { url } };
}

function readToml(text: string): unknown {
  try {
    return parseToml(text);
  } catch (error) {
    throw new CourtError('bad_input', fact('notToml', { text: messageOf(error).split('\n')[0] }));
  }
}

function read(pasted: string): unknown {
  // Web pages indent with no-break spaces.
  const text = pasted
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    .replaceAll('\u00a0', ' ')
    .replace(/^```\w*[ \t]*$/gm, '');
  const line = text.trim();
  if (ADD_COMMAND.test(line)) return readAddCommand(line);
  if (/^https?:\/\/\S+$/i.test(line) && URL.canParse(line)) return readAddress(line);
  if (/^[ \t]*\[mcp_servers[.\]]/m.test(text)) return readToml(text);
  // A string stays; a comment, which editors allow in their JSON, goes.
  const json = text
    .replace(/("(?:[^"\\\n]|\\.)*"?)|(?<=^|[\s,{[])\/\/.*|\/\*[^*]*\*\//gm, (_match, string?: string) => string ?? '')
    .trim();
  try {
    // YAML reads JSON too. A fragment such as `"files": {...},` lacks only its braces.
    if (json.startsWith('"')) return parse(`{${json}}`, QUIET);
    return parse(json.startsWith('{') ? json : text, QUIET);
  } catch (error) {
    throw new CourtError('bad_input', fact('notJsonOrYaml', { text: messageOf(error).split(/:?\n/)[0] }));
  }
}

/** The keys under which clients list their servers. */
const SECTIONS = ['mcpServers', 'servers', 'mcp', 'mcp_servers', 'context_servers'];

function serversIn(value: unknown): [name: string, fields: unknown][] {
  // Continue has a list, with a name in each entry.
  if (Array.isArray(value) && value.every(isRecord)) return value.map((entry) => [String(entry.name ?? ''), entry]);
  const fields = parseInput(fieldsSchema, value);
  const isServer = (entry: unknown): boolean => isRecord(entry) && ('command' in entry || 'url' in entry);
  const section = SECTIONS.find((key) => fields[key] && !isServer(fields[key]));
  return section ? serversIn(fields[section]) : Object.entries(fields);
}

/** Servers as their READMEs and other clients write them. */
export function readPasted(text: string): Record<string, McpServerSettings> {
  const pasted = serversIn(read(text));
  if (pasted.length === 0) throw new CourtError('bad_input', fact('noServerNamed'));
  const servers = new Map<string, Fields>();
  for (const [given, fields] of pasted) {
    const name = (given.match(/[A-Za-z0-9]+(?:[_-][A-Za-z0-9]+)*/g)?.join('-') ?? given)
      .slice(-32)
      .replace(/^[_-]/, '');
    if (servers.has(name)) throw new CourtError('bad_input', fact('serversClash', { name }));
    if (!programNameSchema.safeParse(name).success) {
      throw new CourtError('bad_input', fact('serverNameNotLatin', { name: given }));
    }
    servers.set(name, ownFields(parseInput(fieldsSchema, fields)));
  }
  // Through JSON, which drops the fields that are undefined.
  return parseInput(z.record(z.string(), mcpServerSchema), JSON.parse(JSON.stringify(Object.fromEntries(servers))));
}
