import { z } from 'zod';
import type { Court } from '../../court.ts';
import { textOrNothing } from '../../documents/decode.ts';
import { isPackedDocument } from '../../documents/formats.ts';
import { DocumentSearch, mayHoldText } from '../../documents/search.ts';
import type { RunningTool } from '../../kernel/ports.ts';
import { bytesAt, statOf } from '../../workspace/disk.ts';
import { pacer } from '../../workspace/paced.ts';
import { type Bounds, locate } from '../../workspace/paths.ts';
import { maskDotenv } from '../../workspace/secrets.ts';
import { holdsCredentials, isDotenv } from '../../workspace/sensitive.ts';
import { type Entry, walk } from '../../workspace/walk.ts';
import { type BuiltIn, EVERYONE } from '../built-in.ts';
import { boundsOf, redactorOf } from '../context.ts';

const MAX_LISTED = 300;
const MAX_MATCHES = 100;
const MAX_MATCHES_IN_FILE = 20;
const MAX_NAMED_UNSEARCHED = 20;
const EXCERPT_LENGTH = 200;

/** What is under a folder, or the one file that `path` names. */
async function entriesAt(bounds: Bounds, path: string): Promise<Iterable<Entry>> {
  // To a model, the workspace is the root.
  const start = locate(bounds, path === '/' ? '.' : path);
  const stats = await statOf(start.absolute);
  if (!stats) throw new Error(`${path} does not exist.`);
  if (stats.isDirectory()) return walk(bounds, start, { gitignore: true });
  return stats.isFile() ? [{ ...start, kind: 'file' }] : [];
}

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
    description: 'List the workspace, or a folder, with its subfolders.',
    schema: listSchema,
    risk: 'low',
    changing: false,
    async run({ path = '.' }, { memorial }) {
      const entries: Entry[] = [];
      for (const entry of await entriesAt(boundsOf(court, memorial), path)) if (entries.push(entry) > MAX_LISTED) break;
      const lines = (await Promise.all(entries.slice(0, MAX_LISTED).map(listing))).sort();
      if (entries.length > MAX_LISTED)
        lines.push(`[Only the first ${MAX_LISTED}. List a subfolder, or search by name.]`);
      return lines.join('\n') || '(empty folder)';
    },
  };
}

function matchesIn(path: string, text: string, wanted: string): string[] {
  const lowered = text.toLowerCase();
  if (!lowered.includes(wanted)) return [];
  // Lowering lengthens a few characters, such as İ, and then only line numbers carry over.
  const lines = lowered.length === text.length ? undefined : text.split('\n');
  const matches: string[] = [];
  let number = 0;
  let lineStart = 0;
  for (let at = lowered.indexOf(wanted); at >= 0; ) {
    let lineEnd = lowered.indexOf('\n', lineStart);
    for (; lineEnd >= 0 && lineEnd < at; lineEnd = lowered.indexOf('\n', lineStart)) {
      lineStart = lineEnd + 1;
      number += 1;
    }
    if (matches.length === MAX_MATCHES_IN_FILE) return [...matches, `[More in ${path}.]`];
    const line = lines?.[number] ?? text.slice(lineStart, lineEnd < 0 ? undefined : lineEnd);
    const from = line.length > EXCERPT_LENGTH ? Math.max(0, at - lineStart - EXCERPT_LENGTH / 4) : 0;
    matches.push(`${path}:${number + 1}: ${line.slice(from, from + EXCERPT_LENGTH).trim()}`);
    at = lineEnd < 0 ? -1 : lowered.indexOf(wanted, lineEnd + 1);
  }
  return matches;
}

/** Undefined for a file that holds no text. Throws for one that cannot be read. */
async function searchableText(entry: Entry): Promise<string | undefined> {
  const { path } = entry;
  const bytes = (await bytesAt(entry))?.bytes;
  if (!bytes) return undefined;
  const text = textOrNothing(bytes);
  if (text === undefined && mayHoldText(bytes, path)) throw new Error(`${path} is not UTF-8 text.`);
  return text && isDotenv(path) ? maskDotenv(text) : text;
}

const searchSchema = z.object({ query: z.string().min(1), path: z.string().optional() });

function searchFilesTool(court: Court): RunningTool<z.infer<typeof searchSchema>> {
  return {
    name: 'search_files',
    description: 'Find literal text in file names and contents, ignoring case.',
    schema: searchSchema,
    risk: 'low',
    changing: false,
    async run({ query, path = '.' }, { memorial }, { signal }) {
      const wanted = query.toLowerCase();
      const redact = redactorOf(court, memorial);
      const found: string[] = [];
      const passedOver: string[] = [];
      const search = (where: string, text: string | undefined): void => {
        // Before an excerpt can cut a key in two.
        if (text?.toLowerCase().includes(wanted)) found.push(...matchesIn(where, redact(text), wanted));
      };
      const documents = new DocumentSearch(signal, search, (where) => passedOver.push(where));
      const pace = pacer();
      for (const entry of await entriesAt(boundsOf(court, memorial), path)) {
        await pace();
        signal.throwIfAborted();
        if (entry.kind !== 'file') continue;
        if (entry.path.toLowerCase().includes(wanted)) found.push(entry.path);
        if (holdsCredentials(entry.path)) continue;
        if (isPackedDocument(entry.path)) await documents.add(entry.path, async () => (await bytesAt(entry))?.bytes);
        else search(entry.path, await searchableText(entry).catch(() => void passedOver.push(entry.path)));
        if (found.length >= MAX_MATCHES) return [...found, '[There may be more. Narrow the search.]'].join('\n');
      }
      await documents.finish();
      const named = passedOver.slice(0, MAX_NAMED_UNSEARCHED).join(', ');
      const note = `\n[${passedOver.length} files were not searched, such as ${named}. read_file says why.]`;
      return (found.join('\n') || 'No matches.') + (passedOver.length > 0 ? note : '');
    },
  };
}

export default {
  tools: {
    list_files: { traits: ['reads'], heldBy: EVERYONE },
    search_files: { traits: ['reads'], heldBy: EVERYONE },
  },
  make: (court) => [listFilesTool(court), searchFilesTool(court)],
} satisfies BuiltIn;
