import { parse } from 'yaml';
import { z } from 'zod';
import { fact } from '../../../shared/facts/index.ts';
import { type McpServerSettings, mcpServerSchema, programNameSchema } from '../../../shared/settings/reach.ts';
import { CourtError, messageOf, parseInput } from '../../errors.ts';

type Fields = Record<string, unknown>;

/** Other clients' settings for trust and display. Trust given there is not carried over. */
const FOREIGN = ['autoApprove', 'alwaysAllow', 'trust', 'description', 'name', 'timeout', 'gallery', 'version'];
const SYNONYMS = new Map([
  ['httpUrl', 'url'],
  ['serverUrl', 'url'],
  ['transport', 'type'],
  ['transportType', 'type'],
]);

const QUIET = { logLevel: 'error' } as const;

const fieldsSchema = z.record(z.string(), z.unknown(), 'expected {"mcpServers": {"NAME": {"command": ...}}}');

function read(pasted: string): unknown {
  // Web pages indent with no-break spaces.
  const text = pasted
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    .replaceAll('\u00a0', ' ')
    .replace(/^```\w*[ \t]*$/gm, '');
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

function ownFields(fields: unknown): Fields {
  const entries = Object.entries(parseInput(fieldsSchema, fields))
    .filter(([field, value]) => !FOREIGN.includes(field) && value !== null)
    .map(([field, value]) => [SYNONYMS.get(field) ?? field, value]);
  return Object.fromEntries(entries);
}

/** Servers as their READMEs and other clients write them: under `mcpServers` or `servers`, or bare. */
export function readPasted(text: string): Record<string, McpServerSettings> {
  const whole = parseInput(fieldsSchema, read(text));
  const pasted = Object.entries(parseInput(fieldsSchema, whole.mcpServers ?? whole.servers ?? whole));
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
    servers.set(name, ownFields(fields));
  }
  return parseInput(z.record(z.string(), mcpServerSchema), Object.fromEntries(servers));
}
