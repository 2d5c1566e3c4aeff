import type { RequestedCall } from '../../../shared/events/core.ts';
import type { Effect, ModelRequest, ToolSpec } from '../../kernel/ports.ts';
import type { Completion } from '../adapter.ts';
import { CALL_OPEN } from '../tagged-calls.ts';
import { partialTagLength, ThinkSplitter } from '../tagged-text.ts';
import { toolCallGrammar } from './grammar.ts';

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

async function writeCall(writer: Writer, prose: string, tools: readonly ToolSpec[]): Promise<RequestedCall[]> {
  const soFar = `${prose.trim()}\n${CALL_OPEN}`.trimStart();
  let json = '';
  for await (const piece of writer.write(soFar, toolCallGrammar(tools))) json += piece;
  if (writer.exhausted) return [];
  const call = JSON.parse(json);
  return [{ ref: '', name: call.name, args: call.arguments }];
}

/**
 * One turn: free prose, then a call whose name and arguments a grammar holds to the tools' schemas.
 * The turn ends there. Left to go on, small models write the next call before they have the result that it needs.
 */
export async function writeTurn(
  writer: Writer,
  { tools }: Pick<ModelRequest, 'tools'>,
  stream: Effect['stream'],
): Promise<Completion> {
  const { prose, calling } = await writeProse(writer, tools, stream);
  const calls = calling ? await writeCall(writer, prose, tools) : [];
  const content = new ThinkSplitter(() => {});
  content.push(prose);
  content.end();
  return {
    text: content.text.trim(),
    thinking: content.thinking.trim() || undefined,
    calls,
    truncated: writer.exhausted || undefined,
  };
}
