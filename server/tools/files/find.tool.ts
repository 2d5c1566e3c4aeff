import { z } from 'zod';
import type { Court } from '../../court.ts';
import type { RunningTool } from '../../kernel/ports.ts';
import { statOf } from '../../workspace/disk.ts';
import { findKeyLinks } from '../../workspace/key-files.ts';
import type { Entry } from '../../workspace/walk.ts';
import type { Workspaces } from '../../workspace/workspaces.ts';
import { type BuiltIn, EVERYONE } from '../built-in.ts';
import { boundsOf, redactorOf } from '../context.ts';
import { entriesAt, scopeOf } from './scope.ts';
import { Search } from './search.ts';

const MAX_LISTED = 300;
const MAX_CONTEXT = 10;

function sizeText(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 1e6 ? `${Math.round(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

async function listing({ path, absolute, kind }: Entry): Promise<string> {
  if (kind === 'file') return `${path} (${sizeText((await statOf(absolute))?.size ?? 0)})`;
  return path + { link: ' (link)', folder: '/', closed: '/ (not listed)' }[kind];
}

const listSchema = z.object({ path: z.string().optional() });

function listFilesTool(court: Court): RunningTool<z.infer<typeof listSchema>> {
  return {
    name: 'list_files',
    description: 'List files, in subfolders too.',
    schema: listSchema,
    risk: 'low',
    changing: false,
    async run({ path = '.' }, { memorial }) {
      const entries: Entry[] = [];
      for (const entry of (await entriesAt(boundsOf(court, memorial), path)).entries)
        if (entries.push(entry) > MAX_LISTED) break;
      const lines = (await Promise.all(entries.slice(0, MAX_LISTED).map(listing))).sort();
      if (entries.length > MAX_LISTED)
        lines.push(`[Only the first ${MAX_LISTED}. List a subfolder, or search by name.]`);
      return lines.join('\n') || '(empty folder)';
    },
  };
}

const searchSchema = z.object({
  query: z.string().min(1),
  path: z.string().optional(),
  regex: z.boolean().optional(),
  glob: z.string().optional(),
  context: z.number().optional(),
});

function searchFilesTool(court: Court, workspaces: Workspaces): RunningTool<z.infer<typeof searchSchema>> {
  return {
    name: 'search_files',
    advanced: ['path', 'regex', 'glob', 'context'],
    short: 'unlisted',
    description: 'Find text in file names and contents, ignoring case. context is in lines.',
    schema: searchSchema,
    risk: 'low',
    changing: false,
    async run({ query, regex, path = '.', glob, context = 0 }, { memorial }, { signal }) {
      if (/[\n\r\0]/.test(query)) throw new Error('A query matches within one line. Search for one, with context.');
      const bounds = workspaces.bounds(memorial.edict.workspace);
      const asked = { query, regex, context: Math.max(0, Math.min(Math.floor(context), MAX_CONTEXT)) };
      const scope = await scopeOf(bounds, path, glob, signal);
      if (!scope) return `No file fits ${glob}.`;
      await findKeyLinks(bounds);
      return new Search(asked, bounds.workspace, redactorOf(court, memorial), signal).over(scope);
    },
  };
}

export default {
  tools: {
    list_files: { traits: ['reads'], heldBy: EVERYONE },
    search_files: { traits: ['reads'], heldBy: EVERYONE },
  },
  make: (court, workspaces) => [listFilesTool(court), searchFilesTool(court, workspaces)],
} satisfies BuiltIn;
