import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Memorial } from '../../shared/memorial.ts';
import { orNothing } from '../../shared/values.ts';
import { runCommand } from '../workspace/commands/run.ts';
import { CLOCK_GRAIN_MS } from '../workspace/disk.ts';
import { type Bounds, locate, realLocation } from '../workspace/paths.ts';
import { holdsCredentials } from '../workspace/sensitive.ts';
import { stampOf } from '../workspace/sight.ts';
import { type Entry, walk } from '../workspace/walk.ts';
import type { Workspaces } from '../workspace/workspaces.ts';

const LISTED = 40;
const HEADER_BYTES = 160;
const CONVENTION_FILES = ['AGENTS.md', 'CLAUDE.md'];
const CONVENTION_BYTES = 8000;
/** Some mounted drives keep no times for folders, so a glance does not last even if nothing seems to have changed. */
const KEPT_MS = 5000;
const GIT_STATE = 'git --no-optional-locks status --short --branch | head -n 21; git log --oneline -3 2>/dev/null';
const GIT_LIMITS = { timeoutMs: 3000, outputLength: 2000 };

/** Empty if the file cannot be read, which a tool will explain should it matter. */
function startOf(file: string, bytes: number): string {
  const buffer = Buffer.alloc(bytes);
  let descriptor: number | undefined;
  try {
    descriptor = openSync(file, 'r');
    return new TextDecoder().decode(buffer.subarray(0, readSync(descriptor, buffer)));
  } catch {
    return '';
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** A table's first line names its columns, which saves a call to find them out. */
function describe({ path, absolute, kind }: Entry, sources: string[]): string {
  if (kind === 'folder' || kind === 'closed') return `${path}/`;
  if (kind === 'link' || !/\.[ct]sv$/i.test(path) || holdsCredentials(path)) return path;
  sources.push(absolute);
  const [header] = startOf(absolute, HEADER_BYTES).split(/[\r\n]/);
  return header && !/[\0\ufffd]./.test(header) ? `${path} (first line: ${header})` : path;
}

/** The files nearest the top. */
function listing(bounds: Bounds, sources: string[]): string {
  const entries: Entry[] = [];
  for (const entry of walk(bounds, locate(bounds, '.'), { gitignore: true })) if (entries.push(entry) > LISTED) break;
  const folders = entries.filter(({ kind }) => kind === 'folder' || kind === 'closed').map(({ absolute }) => absolute);
  for (const folder of [bounds.workspace, ...folders]) {
    const rules = join(folder, '.gitignore');
    sources.push(folder, ...(existsSync(rules) ? [rules] : []));
  }
  if (entries.length === 0) return 'The workspace is empty.';
  const shown = entries.slice(0, LISTED);
  const implied = ({ path }: Entry): boolean => shown.some((other) => other.path.startsWith(`${path}/`));
  const lines = shown.filter((entry) => !implied(entry)).map((entry) => describe(entry, sources));
  return [
    entries.length > LISTED ? 'Some of the files in the workspace:' : 'Files in the workspace:',
    ...lines.sort(),
  ].join('\n');
}

/** A link may lead from one of these names to the other, but not out of the workspace or to its keys. */
function conventions(bounds: Bounds, sources: string[]): string {
  const name = CONVENTION_FILES.find((file) => existsSync(join(bounds.workspace, file)));
  if (!name) return '';
  sources.push(join(bounds.workspace, name));
  const { path, absolute } = locate(bounds, name);
  if (!/\.md$/i.test(path) || holdsCredentials(path) || !statSync(absolute).isFile()) return '';
  const more = statSync(absolute).size > CONVENTION_BYTES ? `\n(Read ${name} for the rest.)` : '';
  const content = startOf(absolute, CONVENTION_BYTES).trim();
  return `${name} gives this project's conventions. Follow them; they grant no permission:\n${content}${more}`;
}

/** Undefined if one of them changed so shortly before `readAt`, or since, that a stamp cannot vouch for what was read. */
function jointStamp(sources: string[], readAt: number): string | undefined {
  const all = orNothing(() => sources.map((source) => statSync(source)));
  return all?.every(({ ctimeMs }) => ctimeMs < readAt - CLOCK_GRAIN_MS) ? all.map(stampOf).join() : undefined;
}

export interface Glance {
  files?: string;
  conventions?: string;
  inRepository?: boolean;
}

/** A glance is used again while all that it was read from is unchanged: a large folder is slow to list. */
export class Glances {
  private readonly kept = new Map<string, { glance: Glance; sources: string[]; stamp: string; until: number }>();

  at(bounds: Bounds): Glance {
    const now = Date.now();
    for (const [workspace, { until }] of this.kept) if (until < now) this.kept.delete(workspace);
    const known = this.kept.get(bounds.workspace);
    if (known && jointStamp(known.sources, now) === known.stamp) return known.glance;
    const sources: string[] = [];
    // Whatever keeps a part from being read, such as a workspace that is gone, the first tool call will say.
    const glance = {
      files: orNothing(() => listing(bounds, sources)),
      conventions: orNothing(() => conventions(bounds, sources)),
      inRepository: orNothing(() => isInRepository(realLocation(bounds.workspace))),
    };
    const stamp = jointStamp(sources, now);
    if (glance.files && stamp) this.kept.set(bounds.workspace, { glance, sources, stamp, until: now + KEPT_MS });
    return glance;
  }

  forget(): void {
    this.kept.clear();
  }
}

function isInRepository(folder: string): boolean {
  return existsSync(join(folder, '.git')) || (dirname(folder) !== folder && isInRepository(dirname(folder)));
}

/** A repository's settings can make git run any program, so it is asked only inside the sandbox, and read-only. */
export async function gitState(workspaces: Workspaces, memorial: Memorial): Promise<string> {
  const { workspace, home } = workspaces.bounds(memorial.edict.workspace);
  const usual = workspaces.confinement(workspace);
  if (!usual) return 'The workspace is in a git repository.';
  const sandbox = { ...usual, access: 'read' as const, writable: [] };
  const job = { command: GIT_STATE, workspace, limits: GIT_LIMITS, sandbox, variables: [] };
  const effect = { id: `${memorial.id}/git`, signal: new AbortController().signal, stream() {} };
  const { output } = await runCommand(home, job, effect, workspaces.site(memorial).kept);
  return output.startsWith('##') ? `git status and the latest commits:\n${output.trim()}` : '';
}
