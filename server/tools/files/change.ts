import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { Preview, Risk } from '../../../shared/events/core.ts';
import { fact } from '../../../shared/facts/index.ts';
import type { Court } from '../../court.ts';
import { textOf, textOrNothing } from '../../documents/decode.ts';
import type { Assessment, CallPlace, Effect, RunningTool, Tool, ToolResult } from '../../kernel/ports.ts';
import { boundsOf, redactorOf } from '../context.ts';
import { foldersOf } from '../history/compare.ts';
import { diffOf } from '../history/diff.ts';
import { type Content, contentOf, draftOf, hashOf, isLinkMode, replaceFile, versionOf } from '../history/disk.ts';
import { Versions } from '../history/versions.ts';
import type { Workspaces } from '../history/workspaces.ts';
import { type Located, locate } from '../paths.ts';
import { HIDDEN, maskDotenv } from '../secrets.ts';
import { holdsCredentials, isDotenv, sensitivity } from '../sensitive.ts';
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

async function carryOut(
  court: Court,
  workspaces: Workspaces,
  { file, before, text }: Plan,
  { memorial, assignment, call }: CallPlace,
  { signal }: Effect,
): Promise<ToolResult> {
  const { path, absolute } = file;
  const bytes = text === null ? undefined : Buffer.from(text);
  const after = bytes && { bytes, hash: hashOf(bytes) };
  const seen = { [path]: after?.hash ?? '' };
  if (after?.hash === before?.hash) return { output: `${path} already has this content.`, seen };

  const { workspace } = memorial.edict;
  const kept = Versions.of(court.home, memorial.id);
  await Promise.all([before && kept.keep(before), after && kept.keep(after)]);
  const folder = foldersOf(path).find((name) => !existsSync(join(workspace, name)));
  const change = { path, before: before?.hash ?? null, after: after?.hash ?? null, mode: before?.mode, folder };
  const record = (made: typeof change): void => {
    court.kernel.record(memorial, 'file_changed', { call: call.id, ...made }, { source: assignment.official });
  };
  const check = async (): Promise<void> => {
    if ((await versionOf(file)) !== change.before) throw changedSinceRead(path);
    signal.throwIfAborted();
  };
  signal.throwIfAborted();
  // On disk first, so that undo knows of the change wherever a crash falls.
  record(change);
  await court.kernel.writer.eventuallyDurable();
  try {
    if (after) await replaceFile(absolute, after.bytes, { mode: before?.mode, draft: draftOf(absolute, path), check });
    else await check().then(() => rm(absolute));
  } catch (error) {
    if (!signal.aborted) record({ ...change, before: change.after, after: change.before });
    throw error;
  }
  workspaces.of(workspace).account(change, kept);
  const verb = !after ? 'Deleted' : before ? 'Changed' : 'Created';
  return { output: `${verb} ${path}.`, seen };
}

export function changeTools(court: Court, workspaces: Workspaces): Tool[] {
  function toolOf<Args extends { path: string }>(recipe: Recipe<Args>): Tool {
    const { name, description, schema, deletes } = recipe;
    const risk: Risk = deletes ? 'high' : 'medium';
    const tool: RunningTool<Args> = {
      name,
      description,
      schema,
      risk,
      changing: true,
      async assess(args, place): Promise<Assessment> {
        const plan = await planOf(court, recipe, args, place);
        const reason = sensitivity(plan.file.path) ?? sensitivity(args.path);
        const preview = await previewOf(plan);
        preview.text = redactorOf(court, place.memorial)(preview.text);
        if (reason) return { risk: 'high', reason, preview };
        return { risk, reason: deletes ? fact('deletes', { path: plan.file.path }) : undefined, preview };
      },
      run: (args, place, effect) =>
        workspaces
          .of(place.memorial.edict.workspace)
          .inTurn(async () => carryOut(court, workspaces, await planOf(court, recipe, args, place), place, effect)),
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
