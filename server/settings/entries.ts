import type { z } from 'zod';
import { fact } from '../../shared/facts/index.ts';
import type { Settings } from '../../shared/settings/index.ts';
import type { Court } from '../court.ts';
import { CourtError, parseInput } from '../errors.ts';
import { revocations } from './grants.ts';

/** What one entry of each section is called in a route's id. */
const ENTRY_NAMES = { mcpServers: 'McpServer', agents: 'Agent', templates: 'Template', schedules: 'Schedule' } as const;
type Section = keyof typeof ENTRY_NAMES;
type EntryIn<Name extends Section> = Settings[Name][string];

export function entryOf<Entry>(entries: Record<string, Entry>, name: string, noun: string): Entry {
  if (!Object.hasOwn(entries, name)) throw new CourtError('not_found', fact('noEntry', { noun, name }));
  return entries[name] as Entry;
}

/** PUT and DELETE for the named entries of one section of court.yaml. */
export function routeEntries<Name extends Section>(
  court: Court,
  entries: {
    section: Name;
    noun: string;
    name: z.ZodType<string>;
    /** Checks what the schema cannot, and returns what is written. */
    admit(entry: EntryIn<Name>, name: string): EntryIn<Name> | Promise<EntryIn<Name>>;
    removed?(name: string): void;
  },
): void {
  const { api, settings } = court;
  const { section, noun }: { section: Section; noun: string } = entries;
  api.handle(`save${ENTRY_NAMES[section]}`, async ({ params, body }) => {
    const name = parseInput(entries.name, params.name);
    settings.edit([{ path: [section, name], value: await entries.admit(body as EntryIn<Name>, name) }]);
    return { name };
  });
  api.handle(`delete${ENTRY_NAMES[section]}`, ({ params }) => {
    const name = params.name;
    entryOf<unknown>(settings.current[section], name, noun);
    const grants = section === 'mcpServers' ? revocations(court, section, name) : [];
    settings.edit([{ path: [section, name] }, ...grants]);
    entries.removed?.(name);
    return { name };
  });
}
