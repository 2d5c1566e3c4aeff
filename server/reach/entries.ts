import type { z } from 'zod';
import type { Court } from '../court.ts';
import { CourtError, parseInput } from '../errors.ts';
import { revocations } from './grants.ts';

/** What one entry of each section is called in a route's id. */
const ENTRY_NAMES = { mcpServers: 'McpServer', agents: 'Agent', templates: 'Template', schedules: 'Schedule' };

export function entryOf<Entry>(entries: Record<string, Entry>, name: string, noun: string): Entry {
  if (!Object.hasOwn(entries, name)) throw new CourtError('not_found', `There is no ${noun} named "${name}".`);
  return entries[name] as Entry;
}

/** PUT and DELETE for the named entries of one section of court.yaml. */
export function routeEntries<Entry>(
  court: Court,
  entries: {
    section: keyof typeof ENTRY_NAMES;
    path: string;
    noun: string;
    name: z.ZodType<string>;
    schema: z.ZodType<Entry>;
    /** Checks what the schema cannot, and returns what is written. */
    admit(entry: Entry, name: string): Entry | Promise<Entry>;
  },
): void {
  const { api, settings } = court;
  const { section, noun } = entries;
  const path = `${entries.path}/:name`;
  api.route({
    id: `save${ENTRY_NAMES[section]}`,
    method: 'put',
    path,
    summary: `Add or replace one ${noun}`,
    body: entries.schema,
    answer: 'Named',
    async handle({ param, body }) {
      const name = parseInput(entries.name, param('name'));
      settings.edit([{ path: [section, name], value: await entries.admit(body, name) }]);
      return { name };
    },
  });
  api.route({
    id: `delete${ENTRY_NAMES[section]}`,
    method: 'delete',
    path,
    summary: `Remove one ${noun}`,
    answer: 'Named',
    handle({ param }) {
      const name = param('name');
      entryOf<unknown>(settings.current[section], name, noun);
      const grants = section === 'mcpServers' ? revocations(court, section, name) : [];
      settings.edit([{ path: [section, name] }, ...grants]);
      return { name };
    },
  });
}
