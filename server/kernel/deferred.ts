import { z } from 'zod';
import type { RequestedCall } from '../../shared/events/core.ts';
import { groupBy } from '../../shared/values.ts';
import { estimateTokens } from './context.ts';
import type { Message, Place, RunningTool, ToolSpec } from './ports.ts';

/*
 * Many outside tools are shown to a model as two: one finds their schemas, and one calls them. The list of tools then
 * never changes, so provider caches hold. Only the model sees the wrapping: the journal and the door get the real call.
 */
export const FIND_TOOLS = 'find_tools';
const USE_TOOL = 'use_tool';
const INDEX_TOKENS = 900;
const MAX_FOUND = 6;

const USE_SPEC: ToolSpec = {
  name: USE_TOOL,
  description: `Call a tool that ${FIND_TOOLS} has shown.`,
  parameters: {
    type: 'object',
    // As text, since some providers empty an object whose properties are not declared.
    properties: { name: { type: 'string' }, arguments: { type: 'string', description: 'A JSON object' } },
    required: ['name', 'arguments'],
  },
};

/** The names by their common start, each group with an equal share of the room. */
function indexOf(specs: readonly ToolSpec[]): string {
  const groups = groupBy(specs, ({ name }) => /^.+?__.+?__/.exec(name)?.[0] ?? '');
  const lines = [...groups].map(([start, tools]) => {
    const names = tools.map(({ name }) => name.slice(start.length));
    const line = (n: number): string =>
      `${start}: ${names.slice(0, n).join(' ')}${n < names.length ? ` (${names.length - n} more)` : ''}`;
    let count = names.length;
    while (count > 0 && estimateTokens(line(count)) > INDEX_TOKENS / groups.size) count--;
    return line(count);
  });
  return lines.join('\n');
}

export function standInsFor(deferred: readonly ToolSpec[], find: ToolSpec): ToolSpec[] {
  return [{ ...find, description: `${find.description}\n${indexOf(deferred)}` }, USE_SPEC];
}

const termsOf = (text: string): string[] => text.toLowerCase().match(/\p{Script=Han}|[\p{L}\p{N}]+/gu) ?? [];

/** Those that the query names or, failing that, the best by their words: rare ones and those in a name count most. */
function search(specs: readonly ToolSpec[], query: string): ToolSpec[] {
  const given = query.split(/[\s,]+/);
  const named = specs.filter(({ name }) => given.some((word) => name === word || name.endsWith(`__${word}`)));
  if (named.length >= given.length) return named;
  const entries = specs.map((spec) => ({ spec, score: named.includes(spec) ? Infinity : 0 }));
  for (const term of new Set(termsOf(query))) {
    const has = (text: string): number => Number(text.toLowerCase().includes(term));
    const hits = entries.filter(({ spec }) => has(spec.name) || has(spec.description));
    for (const hit of hits) hit.score += (1 + 2 * has(hit.spec.name)) / hits.length;
  }
  const best = entries.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  return best.slice(0, MAX_FOUND).map(({ spec }) => spec);
}

export function findTools(deferredAt: (place: Place) => readonly ToolSpec[]): RunningTool<{ query: string }> {
  return {
    name: FIND_TOOLS,
    description: `Get the schemas of your further tools, by names or keywords. Then call them with ${USE_TOOL}.`,
    schema: z.object({ query: z.string().trim().max(2000) }),
    risk: 'low',
    changing: false,
    run({ query }, place) {
      const all = deferredAt(place);
      const found = search(all, query).map((spec) => JSON.stringify(spec));
      return found.join('\n') || `Nothing matches. There are: ${all.map(({ name }) => name).join(' ')}`;
    },
  };
}

export function wrapCalls(messages: readonly Message[], deferred: readonly ToolSpec[]): readonly Message[] {
  if (deferred.length === 0) return messages;
  const names = new Set(deferred.map(({ name }) => name));
  return messages.map((message) => {
    if (message.role === 'user' || !message.calls.some(({ name }) => names.has(name))) return message;
    const calls = message.calls.map((call) => {
      const text = typeof call.args === 'string' ? call.args : JSON.stringify(call.args ?? {});
      return names.has(call.name) ? { ...call, name: USE_TOOL, args: { name: call.name, arguments: text } } : call;
    });
    return { ...message, calls };
  });
}

export function unwrapCall(call: RequestedCall, deferred: readonly ToolSpec[]): RequestedCall {
  if (call.name !== USE_TOOL || deferred.length === 0) return call;
  const { name: given, arguments: args } = (call.args ?? {}) as { name?: unknown; arguments?: unknown };
  if (typeof given !== 'string') return call;
  const alike = deferred.filter(({ name }) => name.endsWith(`__${given}`));
  const name = (alike.length === 1 && alike[0]?.name) || given;
  try {
    return { ...call, name, args: (typeof args === 'string' ? JSON.parse(args || '{}') : args) ?? {} };
  } catch {
    // The door tells the model that this is no JSON object.
    return { ...call, name, args };
  }
}
