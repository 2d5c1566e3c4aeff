import { createReadStream } from 'node:fs';
import { text } from 'node:stream/consumers';
import { wasTold } from '../../shared/inspect.ts';
import { assignmentOf, latestTurn } from '../../shared/memorial.ts';
import type { Settings } from '../../shared/settings/index.ts';
import { splitModelName } from '../../shared/vendors.ts';
import type { Court } from '../court.ts';
import type { Hooks, Place, Role } from '../kernel/ports.ts';
import { isSmallProvider } from '../models/provider.ts';
import { boundsOf } from '../tools/context.ts';
import { type Located, locate } from '../workspace/paths.ts';
import { holdsCredentials } from '../workspace/sensitive.ts';
import { walk } from '../workspace/walk.ts';
import { describePhantom, phantomFiles } from './phantom-files.ts';

/** A chancellor who can read answers without having the work done, and a minister who can delegate passes it on. */
const RANKS = {
  chancellor: {
    withheld: ['read_file', 'list_files', 'search_files', 'query_table'],
    advice: 'Your officials can read, write and delete files: delegate all such work, one task at a time.',
  },
  minister: {
    withheld: ['delegate', 'ask_emperor'],
    advice: 'Read a file before you use it. When you have the facts, save any report or document with write_file.',
  },
};
const QUERY_ADVICE = "Keep queries simple, one file each, such as: SELECT SUM(amount) FROM 'dir/file.csv'";
const LISTED_FILES = 40;
const HEADER_BYTES = 160;
const LISTING_HEAD = 'Files in the workspace:';
const PHANTOM_HEAD = 'That is not so:';

function isSmall(name: string | undefined, { providers }: Settings): boolean {
  const { provider } = splitModelName(name ?? '');
  return isSmallProvider(providers[provider] ?? { kind: provider });
}

/** A table's path with its first line, which names the columns. */
async function describe({ path, absolute }: Located): Promise<string> {
  if (!/\.[ct]sv$/i.test(path) || holdsCredentials(path)) return path;
  const start = await text(createReadStream(absolute, { end: HEADER_BYTES })).catch(() => '');
  return `${path} (first line: ${start.split(/[\r\n]/)[0]})`;
}

/** Small models guess at paths and columns instead of looking, so they are shown the files with their brief. */
async function showFiles(court: Court, place: Place): Promise<void> {
  const bounds = boundsOf(court, place.memorial);
  const files: Located[] = [];
  for (const entry of walk(bounds, locate(bounds, '.'), { gitignore: true })) {
    if (entry.kind === 'file' && files.push(entry) > LISTED_FILES) break;
  }
  const lines = (await Promise.all(files.slice(0, LISTED_FILES).map(describe))).sort();
  if (files.length > LISTED_FILES) lines.push('(and more)');
  if (lines.length > 0)
    court.kernel.deliver(place, 'context', court.settings.keys.redact([LISTING_HEAD, ...lines].join('\n')), {
      key: 'listing',
    });
}

/** Fewer choices and less to guess, for models of a few billion parameters. */
export function smallModelHooks(court: Court): Hooks {
  const { settings, kernel } = court;
  const smallRole = ({ assignment }: Place): Role | undefined => {
    const role = kernel.roleOf(assignment.official);
    return isSmall(role?.model, settings.current) ? role : undefined;
  };
  // A judge's or a planner's answer speaks of files that others wrote, or are yet to write.
  const phantomsOf = (place: Place): string[] =>
    smallRole(place) && !place.assignment.purpose
      ? phantomFiles(latestTurn(place.assignment)?.text ?? '', place.memorial)
      : [];
  return {
    name: 'small models',
    role(role, { assignment: { official } }) {
      if (!isSmall(role.model, settings.current) || settings.current.officials[official]?.tools) return role;
      const { withheld, advice } = RANKS[official === 'chancellor' ? official : 'minister'];
      const tools = role.tools.filter((tool) => !withheld.includes(tool));
      const lines = [role.instructions, advice, ...(tools.includes('query_table') ? [QUERY_ADVICE] : [])];
      return { ...role, tools, instructions: lines.join('\n') };
    },
    prepare(place) {
      if (!smallRole(place)?.tools.includes('list_files')) return undefined;
      return wasTold(place.assignment, 'listing') ? undefined : showFiles(court, place);
    },
    afterCall(result, place) {
      const { path } = (place.call.args ?? {}) as { path?: string };
      const isTable = place.call.name === 'read_file' && !result.failed && /\.(csv|tsv|xlsx)$/i.test(path ?? '');
      if (!isTable || !smallRole(place)?.tools.includes('query_table')) return result;
      const hint = `Never add these rows up yourself. Call query_table with: SELECT SUM(column) FROM '${path}'`;
      return { ...result, output: `${result.output.trimEnd()}\n\n${hint}` };
    },
    reviews(place) {
      const missing = phantomsOf(place);
      if (missing.length === 0 || wasTold(place.assignment, 'phantoms')) return false;
      kernel.deliver(
        place,
        'nudge',
        `${PHANTOM_HEAD} ${missing.join(', ')} does not exist. Get it written, then answer.`,
        { key: 'phantoms' },
      );
      return true;
    },
    audit(memorial) {
      const missing = memorial.root ? phantomsOf({ memorial, assignment: assignmentOf(memorial, memorial.root) }) : [];
      return missing.map(describePhantom);
    },
  };
}
