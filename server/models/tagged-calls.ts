import type { RequestedCall } from '../../shared/events/core.ts';
import type { Message, ToolSpec } from '../kernel/ports.ts';
import { parseArguments } from './adapter.ts';

/** Calls written as text, in the convention that Qwen, SmolLM and Hermes models are trained on. */
export const CALL_OPEN = '<tool_call>';
export const CALL_CLOSE = '</tool_call>';
const OPENING = /^<tool_call>\s*\{\s*"(name|arguments)"/;

/** JSON spaced as in the models' training data, and as they write it, so that their cached turns match. */
export function spacedJson(value: unknown): string {
  return JSON.stringify(value, null, 1).replace(/(,?)\n */g, (_, comma) => (comma ? ', ' : ''));
}

/** An assistant message as two plain turns: the model's words with its calls, and the results. */
export function asTaggedText({ text, calls }: Extract<Message, { role: 'assistant' }>): {
  said: string;
  results: string;
} {
  const written = calls.map(
    ({ name, args }) => `${CALL_OPEN}\n${spacedJson({ name, arguments: args })}\n${CALL_CLOSE}`,
  );
  return {
    said: [text, ...written].filter(Boolean).join('\n'),
    results: calls.map(({ output }) => `<tool_response>\n${output}\n</tool_response>`).join('\n'),
  };
}

/** A tag inside an argument is no opening: there, the quotes after it would be escaped. */
function lastOpening(text: string): number {
  let start = text.lastIndexOf(CALL_OPEN);
  while (start > 0 && !OPENING.test(text.slice(start, start + 64))) start = text.lastIndexOf(CALL_OPEN, start - 1);
  return start;
}

/** The calls to `tools` with which a reply ends. A call in the middle of the prose is only being talked about. */
export function trailingCalls(reply: string, tools: readonly ToolSpec[]): { text: string; calls: RequestedCall[] } {
  const calls: RequestedCall[] = [];
  let text = reply.trimEnd();
  while (text.endsWith(CALL_CLOSE)) {
    const start = lastOpening(text);
    const json = text.slice(start + CALL_OPEN.length, -CALL_CLOSE.length);
    const call = parseArguments(json) as { name?: string; arguments?: unknown; parameters?: unknown } | null;
    if (start < 0 || !call?.name || !tools.some(({ name }) => name === call.name)) break;
    calls.push({ ref: '', name: call.name, args: call.arguments ?? call.parameters ?? {} });
    text = text.slice(0, start).trimEnd();
  }
  return { text: text.trimStart(), calls: calls.reverse() };
}
