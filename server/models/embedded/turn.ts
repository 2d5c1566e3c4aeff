import type { RequestedCall } from '../../../shared/events/core.ts';
import type { Effect, ModelRequest, ToolSpec } from '../../kernel/ports.ts';
import type { Completion } from '../adapter.ts';
import { CALL_OPEN } from '../tagged-calls.ts';
import { partialTagLength, ThinkSplitter } from '../tagged-text.ts';
import { toolCallGrammar } from './grammar.ts';
import { offeredTools, REPLY } from './prompt.ts';

/** A model at the start of its turn. */
export interface Writer {
  /** Continues the turn from `soFar`, piece by piece, until the model ends it or completes the grammar. */
  write(soFar: string, grammar?: string): AsyncIterable<string>;
  /** It has used up the tokens allowed for one turn. */
  readonly exhausted: boolean;
}

/** Small models often begin a call without its tag, bare or in a code fence. */
const UNTAGGED_CALL = /(?:```\w*\s*)?\{\s*"name":\s*"([^"]+)",\s*"arguments"/;
/** An opening is never longer than this, so only the end of the text is searched. */
const OPENING_CHARS = 160;

function findOpening(text: string, tools: readonly ToolSpec[]): number | undefined {
  const from = Math.max(0, text.length - OPENING_CHARS);
  const tagged = text.indexOf(CALL_OPEN, from);
  if (tagged >= 0 && tools.length > 0) return tagged;
  const untagged = UNTAGGED_CALL.exec(text.slice(from));
  return untagged && tools.some(({ name }) => name === untagged[1]) ? from + untagged.index : undefined;
}

async function writeProse(
  writer: Writer,
  tools: readonly ToolSpec[],
  stream: Effect['stream'],
): Promise<{ prose: string; calling: boolean }> {
  const draft = new ThinkSplitter(stream);
  let prose = '';
  let shown = 0;
  for await (const piece of writer.write('')) {
    prose += piece;
    const opening = findOpening(prose, tools);
    if (opening !== undefined) return { prose: prose.slice(0, opening), calling: true };
    const safe = prose.length - partialTagLength(prose, CALL_OPEN);
    draft.push(prose.slice(shown, safe));
    shown = Math.max(shown, safe);
  }
  return { prose, calling: false };
}

/** The text of a `reply` call so far, up to its last whole escape. */
const REPLY_SO_FAR = /^\s*\{\s*"name":\s*"reply",\s*"arguments":\s*\{\s*"text":\s*"((?:[^"\\]|\\[^u]|\\u\w{4})*)/;

async function writeCall(
  writer: Writer,
  prose: string,
  tools: readonly ToolSpec[],
  stream: Effect['stream'],
): Promise<{ reply: string; calls: RequestedCall[] }> {
  let json = '';
  let reply = '';
  for await (const piece of writer.write(`${prose.trim()}\n${CALL_OPEN}`.trimStart(), toolCallGrammar(tools))) {
    json += piece;
    const text: string = JSON.parse(`"${REPLY_SO_FAR.exec(json)?.[1] ?? ''}"`);
    stream('text', text.slice(reply.length));
    reply = text;
  }
  const call = writer.exhausted ? undefined : JSON.parse(json);
  return { reply, calls: call && call.name !== REPLY.name ? [{ ref: '', name: call.name, args: call.arguments }] : [] };
}

/**
 * One turn: prose, then a call whose name and arguments a grammar holds to the tools' schemas. The turn ends there:
 * left to go on, small models write the next call before they have the result that it needs.
 * New orders are met with a call straight away, if only to `reply`: in prose, small models talk themselves out of acting.
 */
export async function writeTurn(
  writer: Writer,
  request: Pick<ModelRequest, 'tools' | 'messages'>,
  stream: Effect['stream'],
): Promise<Completion> {
  const tools = offeredTools(request.tools);
  const ordered = tools.length > 0 && request.messages.at(-1)?.role === 'user';
  const { prose, calling } = ordered ? { prose: '', calling: true } : await writeProse(writer, tools, stream);
  const { reply, calls } = calling ? await writeCall(writer, prose, tools, stream) : { reply: '', calls: [] };
  const content = new ThinkSplitter(() => {});
  content.push(prose + reply);
  content.end();
  return {
    text: content.text.trim(),
    thinking: content.thinking.trim() || undefined,
    calls,
    truncated: writer.exhausted || undefined,
  };
}
