import type { RequestedCall } from '../../../shared/events/core.ts';
import type { Effect, ModelRequest, ToolSpec } from '../../kernel/ports.ts';
import type { Completion } from '../adapter.ts';
import { partialTagLength, ThinkSplitter } from '../tagged-text.ts';
import { toolCallGrammar } from './grammar.ts';
import { CALL_CLOSE, CALL_OPEN } from './prompt.ts';

/** A model at the start of its turn. */
export interface Writer {
  /** Continues the turn from `soFar`, piece by piece, until the model ends it or completes the grammar. */
  write(soFar: string, grammar?: string): AsyncIterable<string>;
  /** It has used up the tokens allowed for one turn. */
  readonly exhausted: boolean;
}

/** Small models that go on past this are repeating themselves. */
const MAX_CALLS = 8;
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

/** After a call only another call may follow: anything else would be a result that the model makes up. */
async function opensAnotherCall(writer: Writer, soFar: string): Promise<boolean> {
  let text = '';
  for await (const piece of writer.write(soFar)) {
    text = (text + piece).trimStart();
    if (text.startsWith(CALL_OPEN)) return true;
    if (!CALL_OPEN.startsWith(text)) break;
  }
  return false;
}

async function writeCalls(writer: Writer, prose: string, tools: readonly ToolSpec[]): Promise<RequestedCall[]> {
  const grammar = toolCallGrammar(tools);
  const calls = new Map<string, RequestedCall>();
  let soFar = prose.trim() && `${prose.trim()}\n`;
  for (;;) {
    let json = '';
    for await (const piece of writer.write(soFar + CALL_OPEN, grammar)) json += piece;
    json = json.trim();
    if (writer.exhausted || calls.has(json)) break;
    const call = JSON.parse(json);
    calls.set(json, { ref: '', name: call.name, args: call.arguments });
    soFar += `${CALL_OPEN}\n${json}\n${CALL_CLOSE}`;
    if (calls.size === MAX_CALLS || !(await opensAnotherCall(writer, soFar))) break;
    soFar += '\n';
  }
  return [...calls.values()];
}

/** One turn: free prose, then calls whose names and arguments a grammar holds to the tools' schemas. */
export async function writeTurn(
  writer: Writer,
  { tools }: Pick<ModelRequest, 'tools'>,
  stream: Effect['stream'],
): Promise<Completion> {
  const { prose, calling } = await writeProse(writer, tools, stream);
  const calls = calling ? await writeCalls(writer, prose, tools) : [];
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
