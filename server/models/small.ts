import type { Settings } from '../../shared/settings/index.ts';
import { splitModelName } from '../../shared/vendors.ts';
import type { Court } from '../court.ts';
import type { Hooks, Place } from '../kernel/ports.ts';
import { boundsOf } from '../tools/context.ts';
import { locate } from '../tools/paths.ts';
import { walk } from '../tools/walk.ts';
import { isSmallProvider } from './provider.ts';

/** A chancellor who can read answers without having the work done, and a minister who can delegate passes it on. */
const RANKS = {
  chancellor: {
    withheld: ['read_file', 'list_files', 'search_files', 'query_table'],
    advice: 'Your officials can read, write and delete files: delegate all such work, one task at a time.',
  },
  minister: {
    withheld: ['delegate', 'ask_emperor'],
    advice: 'Read a file before you use it. A file is written only when you call write_file with its full text.',
  },
};
const LISTED_FILES = 40;
const LISTING_HEAD = 'Files in the workspace:';

function isSmall(name: string | undefined, { providers }: Settings): boolean {
  const { provider } = splitModelName(name ?? '');
  return isSmallProvider(providers[provider] ?? { kind: provider });
}

/** Small models guess at paths instead of looking, so they are shown the files with their brief. */
async function showFiles(court: Court, place: Place): Promise<void> {
  const bounds = boundsOf(court, place.memorial);
  const paths: string[] = [];
  for await (const { kind, path } of walk(bounds, locate(bounds, '.'), { gitignore: true })) {
    if (kind === 'file' && paths.push(path) > LISTED_FILES) break;
  }
  const lines = paths.slice(0, LISTED_FILES).sort();
  if (paths.length > LISTED_FILES) lines.push('(and more)');
  if (lines.length > 0) court.kernel.deliver(place, 'context', [LISTING_HEAD, ...lines].join('\n'));
}

/** Fewer choices and less to guess, for models of a few billion parameters. */
export function smallModelHooks(court: Court): Hooks {
  const { settings, kernel } = court;
  return {
    name: 'small models',
    role(role, { assignment: { official } }) {
      if (!isSmall(role.model, settings.current) || settings.current.officials[official]?.tools) return role;
      const { withheld, advice } = RANKS[official === 'chancellor' ? official : 'minister'];
      const tools = role.tools.filter((tool) => !withheld.includes(tool));
      return { ...role, tools, instructions: `${role.instructions}\n${advice}` };
    },
    prepare(place) {
      const role = kernel.ports.role(place.assignment.official);
      if (!isSmall(role?.model, settings.current) || !role?.tools.includes('list_files')) return undefined;
      const shown = place.assignment.steps.some((step) => step.kind === 'input' && step.text.startsWith(LISTING_HEAD));
      return shown ? undefined : showFiles(court, place);
    },
  };
}
