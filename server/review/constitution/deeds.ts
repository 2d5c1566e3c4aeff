import { relative, resolve, sep } from 'node:path';
import type { CourtEvent } from '../../../shared/events/index.ts';
import { type Assignment, argsOf, type Call, callOf, type Memorial, ownerOf } from '../../../shared/memorial.ts';
import { orNothing } from '../../../shared/values.ts';
import type { Touch } from '../../kernel/ports.ts';
import { locate } from '../../workspace/paths.ts';
import type { Deed } from './rules.ts';

function textIn(fields: unknown, name: string): string | undefined {
  const value = (fields as Record<string, unknown> | null | undefined)?.[name];
  return typeof value === 'string' ? value : undefined;
}

/** A rule holds however a path is spelt, and for a link as well as for what it leads to. */
function spellingsOf(home: string, { edict: { workspace } }: Memorial, path: string | undefined): string[] {
  if (path === undefined) return [];
  const named = relative(workspace, resolve(workspace, path)).replaceAll(sep, '/');
  // A path that leads out of the workspace is the tool's to refuse.
  return orNothing(() => [named, locate({ home, workspace }, path).path]) ?? [named];
}

export function deedOfCall(home: string, memorial: Memorial, call: Call): Deed {
  const args = argsOf(call);
  return {
    official: ownerOf(memorial, call.id).official,
    tool: call.name,
    command: textIn(args, 'command'),
    paths: () => spellingsOf(home, memorial, textIn(args, 'path')),
  };
}

/** A command's change to a file is a deed of the command, and of each file tool that could have made it. */
export function deedsOfTouch(command: Deed, { path, as }: Touch): Deed[] {
  return [command.tool, ...as].map((tool) => ({ ...command, tool, paths: () => [path] }));
}

/** The assignment in which the event took place, if in any. */
export function sceneOf(memorial: Memorial, { payload }: CourtEvent): Assignment | undefined {
  const call = textIn(payload, 'call');
  return memorial.assignments[textIn(payload, 'assignment') ?? ''] ?? (call ? ownerOf(memorial, call) : undefined);
}

export function deedOfEvent(home: string, memorial: Memorial, event: CourtEvent): Deed {
  const callId = textIn(event.payload, 'call');
  const path = textIn(event.payload, 'path');
  const official = sceneOf(memorial, event)?.official ?? event.source;
  const ofCall = callId ? deedOfCall(home, memorial, callOf(memorial, callId)) : undefined;
  return { ...ofCall, official, paths: () => (path === undefined ? (ofCall?.paths() ?? []) : [path]) };
}
