import type { Effect, Form, ModelRequest, ToolSpec } from '../../kernel/ports.ts';
import type { Completion } from '../adapter.ts';
import { CALL_OPEN } from '../tagged-calls.ts';
import { ThinkSplitter } from '../tagged-text.ts';
import { choiceGrammar, toolCallGrammar } from './grammar.ts';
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

async function fillIn(writer: Writer, { choices, until = [] }: Form, stream: Effect['stream']): Promise<Completion> {
  let text = '';
  for await (const piece of writer.write('', choices && choiceGrammar(choices))) {
    stream('text', piece);
    text = (text + piece).trimStart();
    const ends = until.map((mark) => text.indexOf(mark)).filter((at) => at >= 0);
    if (ends.length > 0) return { text: text.slice(0, Math.min(...ends)).trim(), calls: [] };
  }
  return { text: text.trim(), calls: [] };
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

/**
 * With tools, a turn is exactly one call, if only to answer, and a grammar holds it to the tools' schemas.
 * Given prose, small models describe the work instead of doing it; given a second call, they make it before they have
 * the result that it needs.
 */
export async function writeTurn(
  writer: Writer,
  { tools, form }: Pick<ModelRequest, 'tools' | 'form'>,
  stream: Effect['stream'],
): Promise<Completion> {
  const turn = await (form
    ? fillIn(writer, form, stream)
    : tools.length > 0
      ? writeCall(writer, withAnswer(tools), stream)
      : writeProse(writer, stream));
  return { ...turn, truncated: writer.exhausted || undefined };
}
