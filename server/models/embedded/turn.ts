import type { RequestedCall } from '../../../shared/events/core.ts';
import type { Effect, ModelRequest } from '../../kernel/ports.ts';
import type { Completion } from '../adapter.ts';
import { partialTagLength, ThinkSplitter } from '../tagged-text.ts';
import { toolCallGrammar } from './grammar.ts';
import { CALL_CLOSE, CALL_OPEN } from './prompt.ts';

/** A model in the middle of its turn. */
export interface Writer {
  /** Pieces of text until the model ends its turn or, under a grammar, completes it. May be left at any piece. */
  write(grammar?: string): AsyncIterable<string>;
  /** Puts words in the model's mouth. */
  append(text: string): void;
  /** It has used up the tokens allowed for one turn. */
  readonly exhausted: boolean;
}

/** Small models that go on past this are repeating themselves. */
const MAX_CALLS = 8;

/** Passes prose on until the model opens a call (true) or ends its turn (false). */
async function writeProse(writer: Writer, content: ThinkSplitter, mayCall: boolean): Promise<boolean> {
  let held = '';
  for await (const piece of writer.write()) {
    held += piece;
    const opening = mayCall ? held.indexOf(CALL_OPEN) : -1;
    const safe = opening >= 0 ? opening : held.length - partialTagLength(held, CALL_OPEN);
    content.push(held.slice(0, safe));
    held = held.slice(safe);
    if (opening >= 0) return true;
  }
  content.push(held);
  return false;
}

/** After a call only another call may follow: anything else would be a result that the model makes up. */
async function opensAnotherCall(writer: Writer): Promise<boolean> {
  let text = '';
  for await (const piece of writer.write()) {
    text = (text + piece).trimStart();
    if (text.startsWith(CALL_OPEN)) return true;
    if (!CALL_OPEN.startsWith(text)) break;
  }
  return false;
}

async function writeCall(writer: Writer, grammar: string): Promise<RequestedCall | undefined> {
  let json = '';
  for await (const piece of writer.write(grammar)) json += piece;
  if (writer.exhausted) return undefined;
  writer.append(json.endsWith('\n') ? CALL_CLOSE : `\n${CALL_CLOSE}`);
  const call = JSON.parse(json);
  return { ref: '', name: call.name, args: call.arguments };
}

/** One turn: free prose, then calls whose names and arguments a grammar holds to the tools' schemas. */
export async function writeTurn(
  writer: Writer,
  { tools }: Pick<ModelRequest, 'tools'>,
  stream: Effect['stream'],
): Promise<Completion> {
  const content = new ThinkSplitter(stream);
  const calls = new Map<string, RequestedCall>();
  let calling = await writeProse(writer, content, tools.length > 0);
  content.end();
  while (calling) {
    const call = await writeCall(writer, toolCallGrammar(tools));
    if (!call || calls.has(JSON.stringify(call))) break;
    calls.set(JSON.stringify(call), call);
    calling = calls.size < MAX_CALLS && (await opensAnotherCall(writer));
  }
  return {
    text: content.text.trim(),
    thinking: content.thinking.trim() || undefined,
    calls: [...calls.values()],
    truncated: writer.exhausted || undefined,
  };
}
