import { isDeepStrictEqual } from 'node:util';
import type { RequestedCall } from '../../../shared/events/core.ts';
import type { Effect, Message, ModelRequest, ToolSpec } from '../../kernel/ports.ts';
import type { Completion } from '../adapter.ts';
import { CALL_OPEN } from '../tagged-calls.ts';
import { ThinkSplitter } from '../tagged-text.ts';
import { toolCallGrammar } from './grammar.ts';
import { REPLY, withAnswer } from './prompt.ts';

/** A model at the start of its turn. */
export interface Writer {
  /** Continues the turn from `opening`, piece by piece, until the model ends it or completes the grammar. */
  write(opening: string, grammar?: string): AsyncIterable<string>;
  /** It has used up the tokens allowed for one turn, or only repeats itself. */
  readonly exhausted: boolean;
}

/** The name of the call so far and the text of its first argument, up to the last whole escape. */
const CALL_SO_FAR = /^\s*\{\s*"name":\s*"(\w+)",\s*"arguments":\s*\{\s*"\w+":\s*"((?:[^"\\]|\\[^u]|\\u\w{4})*)/;

async function writeProse(writer: Writer, stream: Effect['stream']): Promise<Completion> {
  const content = new ThinkSplitter(stream);
  for await (const piece of writer.write('')) content.push(piece);
  content.end();
  return { text: content.text.trim(), thinking: content.thinking.trim() || undefined, calls: [] };
}

async function writeCall(writer: Writer, offered: readonly ToolSpec[], stream: Effect['stream']): Promise<Completion> {
  let json = '';
  let text = '';
  for await (const piece of writer.write(CALL_OPEN, toolCallGrammar(offered))) {
    json += piece;
    const [, name, words] = CALL_SO_FAR.exec(json) ?? [];
    if (offered.find((tool) => tool.name === name)?.kind !== 'answer') continue;
    const grown: string = JSON.parse(`"${words}"`);
    stream('text', grown.slice(text.length));
    text = grown;
  }
  const call = writer.exhausted ? undefined : JSON.parse(json);
  if (!call || call.name === REPLY.name) return { text, calls: [] };
  return { text: '', calls: [{ ref: '', name: call.name, args: call.arguments }] };
}

/** The same call was made before, and only look-ups have come since, so its result is known. */
function repeats(call: RequestedCall, messages: readonly Message[], lookups: string[]): boolean {
  for (const message of messages.toReversed()) {
    const earlier = message.role === 'assistant' ? message.calls[0] : undefined;
    if (earlier?.name === call.name && isDeepStrictEqual(earlier.args, call.args)) return true;
    if (!earlier || !lookups.includes(earlier.name)) return false;
  }
  return false;
}

/** Left to choose, a small model changes or describes files that it has never read, or tells of work that nobody did. */
function openingMoves(tools: readonly ToolSpec[]): readonly ToolSpec[] {
  const named = (...names: string[]): ToolSpec[] => tools.filter(({ name }) => names.includes(name));
  // Not a search: it looks for the words of the request, finds none, and gives up.
  if (tools.some(({ name, kind }) => name === 'read_file' && kind === 'lookup'))
    return named('read_file', 'query_table', 'fetch_url');
  const handOver = named('hand_over');
  return handOver.length > 0 ? handOver : withAnswer(tools);
}

/**
 * With tools, a turn is exactly one call, if only to answer, and a grammar holds it to the tools' schemas.
 * Given prose, small models describe the work instead of doing it; given a second call, they make it before they have
 * the result that it needs.
 */
export async function writeTurn(
  writer: Writer,
  { tools, messages }: Pick<ModelRequest, 'tools' | 'messages'>,
  stream: Effect['stream'],
): Promise<Completion> {
  const named = (kind: ToolSpec['kind']): string[] =>
    tools.filter((tool) => tool.kind === kind).map(({ name }) => name);
  const lookups = named('lookup');
  const offered = messages.every(({ role }) => role === 'user') ? openingMoves(tools) : withAnswer(tools);
  let turn = await (tools.length > 0 ? writeCall(writer, offered, stream) : writeProse(writer, stream));
  const [call] = turn.calls;
  // A small model that has all it needs tends to ask for it again. With nothing left to look up, it moves on.
  if (call && !named('answer').includes(call.name) && repeats(call, messages, lookups)) {
    const onward = tools.filter(({ name }) => name !== call.name && !lookups.includes(name));
    turn = await writeCall(writer, withAnswer(onward), stream);
  }
  return { ...turn, truncated: writer.exhausted || undefined };
}
