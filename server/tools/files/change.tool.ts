import { z } from 'zod';
import { FOLDER, foldersOf } from '../../../shared/changes.ts';
import type { Preview } from '../../../shared/events/core.ts';
import { fact } from '../../../shared/facts/index.ts';
import type { Court } from '../../court.ts';
import { textOf, textOrNothing } from '../../documents/decode.ts';
import type { Assessment, CallPlace, Effect, RunningTool, Tool, ToolResult } from '../../kernel/ports.ts';
import type { Pending } from '../../workspace/bulk.ts';
import { type Content, contentOf, hashOf, isLinkMode } from '../../workspace/disk.ts';
import { assessChanges, bindingOf } from '../../workspace/drafts/assess.ts';
import { diffOf } from '../../workspace/history/diff.ts';
import { onDisk } from '../../workspace/names.ts';
import { type Located, locate } from '../../workspace/paths.ts';
import { HIDDEN, maskDotenv } from '../../workspace/secrets.ts';
import { holdsCredentials, isDotenv, sensitivity } from '../../workspace/sensitive.ts';
import { changeOf, look, statsAt } from '../../workspace/sight.ts';
import type { Workspaces } from '../../workspace/workspaces.ts';
import { type BuiltIn, WRITERS } from '../built-in.ts';
import { boundsOf, redactorOf } from '../context.ts';
import { inStyleOf, replaceText } from './edit.ts';

const MAX_DELETION_PREVIEW = 20_000;
const NOT_WRITABLE_AS_TEXT = /\.(docx|xlsx|pptx|pdf)$/i;

interface Plan {
  file: Located;
  before?: Content;
  /** Null deletes the file. */
  text: string | null;
}

interface Recipe<Args> extends Pick<RunningTool<Args>, 'name' | 'description' | 'schema'> {
  deletes?: boolean;
  compose(args: Args, before: Content | undefined): string | null;
}

function changedSinceRead(path: string): Error {
  return new Error(`${path} has changed since you read it. Read it again first.`);
}

function required(before: Content | undefined, path: string): Content {
  if (!before) throw new Error(`${path} does not exist.`);
  return before;
}

async function planOf<Args extends { path: string }>(
  court: Court,
  recipe: Recipe<Args>,
  args: Args,
  { memorial, assignment }: CallPlace,
): Promise<Plan> {
  const file = locate(boundsOf(court, memorial), args.path, { follow: !recipe.deletes });
  const before = await contentOf(file);
  const seen = Object.hasOwn(assignment.seen, file.path) ? assignment.seen[file.path] : undefined;
  if (before && seen && seen !== before.hash) throw changedSinceRead(file.path);
  const text = recipe.compose(args, before);
  if (text === null || !before) return { file, before, text };
  if ((before.mode & 0o200) === 0) throw new Error(`${file.path} is read-only.`);
  if (text.includes(HIDDEN) && !before.bytes.includes(HIDDEN)) {
    throw new Error(`This would put "${HIDDEN}" in place of a real key. Use edit_file on the other lines only.`);
  }
  return { file, before, text };
}

async function previewOf({ file: { path }, before, text }: Plan): Promise<Preview> {
  const old = before ? textOrNothing(before.bytes) : null;
  const tooLong = text === null && (old?.length ?? 0) > MAX_DELETION_PREVIEW;
  if (before && (old === undefined || tooLong || isLinkMode(before.mode) || holdsCredentials(path))) {
    const what = isLinkMode(before.mode) ? `a link to ${before.bytes}` : `${before.bytes.length} bytes`;
    return { kind: 'text', text: `${text === null ? 'Delete' : 'Change'} ${path} (${what})` };
  }
  // A .env file's new values are in the call's arguments, for the emperor to read there.
  const show = (side: string | null): string | null => (side && old && isDotenv(path) ? maskDotenv(side) : side);
  const { diff, added, removed } = await diffOf(path, show(old ?? null), show(text));
  return added + removed > 0 ? { kind: 'diff', text: diff ?? '' } : { kind: 'text', text: `Change ${path}` };
}

/** The file's change comes last, after the folders that must be made for it. */
async function changesOf(root: string, { file: { path }, before, text }: Plan): Promise<Pending[]> {
  const seen = await look(root, path);
  if (seen?.version !== before?.hash) throw changedSinceRead(path);
  const mode = seen?.stats.mode ?? 0o100666 & ~process.umask();
  const after = text === null ? undefined : { version: hashOf(text), stats: { mode, mtimeMs: Date.now() } };
  const folders = foldersOf(path).filter((folder) => !statsAt(onDisk(root, folder)));
  return [...folders.map((folder) => ({ path: folder, before: null, after: FOLDER })), changeOf(path, seen, after)];
}

async function carryOut(
  workspaces: Workspaces,
  plan: Plan,
  { memorial, call }: CallPlace,
  { signal }: Effect,
): Promise<ToolResult> {
  const {
    file: { path },
    before,
    text,
  } = plan;
  const version = text === null ? undefined : hashOf(text);
  const seen = { [path]: version ?? '' };
  if (version === before?.hash) return { output: `${path} already has this content.`, seen };
  const { root, kept } = workspaces.site(memorial);
  const changes = await changesOf(root, plan);
  if ((call.approval?.binds ?? bindingOf(changes)) !== bindingOf(changes)) throw changedSinceRead(path);
  if (version) await kept.write(version, Buffer.from(text as string), path);
  signal.throwIfAborted();
  const { refused } = await workspaces.ledger.apply(memorial, changes, { kind: 'work', author: { call: call.id } });
  const refusal = refused.at(-1);
  if (refusal) throw refusal.detail ? new Error(refusal.detail) : changedSinceRead(path);
  return { output: `${!version ? 'Deleted' : before ? 'Changed' : 'Created'} ${path}.`, seen };
}

function changeTools(court: Court, workspaces: Workspaces): Tool[] {
  function toolOf<Args extends { path: string }>(recipe: Recipe<Args>): Tool {
    const { name, description, schema, deletes } = recipe;
    const tool: RunningTool<Args> = {
      name,
      description,
      schema,
      risk: deletes ? 'high' : 'medium',
      changing: true,
      async assess(args, place): Promise<Assessment> {
        const { memorial } = place;
        const plan = await planOf(court, recipe, args, place);
        const [site, redact] = [workspaces.site(memorial), redactorOf(court, memorial)];
        const assessment = await assessChanges(site, memorial, await changesOf(site.root, plan), name, redact);
        // Programs know a link by its own name.
        const linked = assessment.risk !== 'high' && !sensitivity(plan.file.path) && sensitivity(args.path);
        return {
          ...assessment,
          ...(linked && {
            risk: 'high',
            reason: fact(`effect_${linked}`, { n: 1, path: args.path }),
            onlyDeletes: false,
          }),
          touches: undefined,
          show: () => previewOf(plan).then((preview) => ({ ...preview, text: redact(preview.text) })),
        };
      },
      run: (args, place, effect) =>
        workspaces.ledger.inTurn(place.memorial, async () =>
          carryOut(workspaces, await planOf(court, recipe, args, place), place, effect),
        ),
    };
    return tool;
  }

  const path = z.string().min(1);
  return [
    toolOf({
      name: 'write_file',
      description: 'Create or replace a text file.',
      schema: z.object({ path, content: z.string() }),
      compose(args, before) {
        if (NOT_WRITABLE_AS_TEXT.test(args.path)) {
          throw new Error(`${args.path} would not open: it is no text format. Write Markdown, HTML or CSV.`);
        }
        return inStyleOf(before?.bytes.toString() ?? '', args.content);
      },
    }),
    toolOf({
      name: 'edit_file',
      description: 'Replace exact text that occurs once in a file, or everywhere with all.',
      schema: z.object({ path, old: z.string().min(1), new: z.string(), all: z.boolean().optional() }),
      compose(args, before) {
        const { bytes } = required(before, args.path);
        const text = textOf(bytes, args.path);
        // An edit that narrowly misses is answered with a passage of the file.
        if (isDotenv(args.path) && !text.includes(args.old)) {
          throw new Error(`The old text is not in ${args.path}. Its values are hidden: match names or comments.`);
        }
        return replaceText(bytes.toString(), args);
      },
    }),
    toolOf({
      name: 'delete_file',
      description: 'Delete one file.',
      schema: z.object({ path }),
      deletes: true,
      compose(args, before) {
        required(before, args.path);
        return null;
      },
    }),
  ];
}

export default {
  tools: {
    write_file: { traits: ['writes'], heldBy: WRITERS },
    edit_file: { traits: ['writes'], heldBy: WRITERS },
    delete_file: { traits: ['writes'], heldBy: ['works', 'rites', 'war'] },
  },
  make: changeTools,
} satisfies BuiltIn;
