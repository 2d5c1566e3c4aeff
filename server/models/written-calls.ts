import type { RequestedCall } from '../../shared/events/core.ts';
import type { ModelRequest, ToolSpec } from '../kernel/ports.ts';
import { parseArguments } from './adapter.ts';
import { trailingCalls } from './tagged-calls.ts';

interface Written {
  text: string;
  calls: RequestedCall[];
}

/** How the chat templates of open models begin a call. */
const CALL_TAG =
  /<[|｜]?(?:\w+:|DSML｜)?(?:tool[_▁](?:call|use)|function_call|function=|invoke name=|python_tag|start_function_call)|<\|channel\|>commentary to=|\[TOOL_(?:CALLS|REQUEST)\]/g;
const CALL_JSON =
  /(?:\[\s{0,20})?\{\s*(?:"type":\s*"function",\s*(?:"function":\s*\{\s*)?)?"(?:name|tool)":\s*"([\w.-]+)",\s*"(?:arguments|parameters|args|input)"/g;
/** A block that is never closed runs to the end, as in Markdown. */
const FENCED = /^```.*\n([\s\S]*?)(?:\n```[ \t]*$|(?![\s\S]))/gm;

const squeezed = (text: string): string => text.replace(/\s/g, '');

/** Llama's and Mistral's convention, and what many models write with no tag at all: the whole reply is JSON. */
function jsonCalls(reply: string): Written | undefined {
  const json = /^```\w*\n([\s\S]*)\n```$/.exec(reply)?.[1] ?? reply.replace(/^(<\|python_tag\|>|\[TOOL_CALLS\])/, '');
  const calls: RequestedCall[] = [];
  for (const item of [parseArguments(json)].flat()) {
    const { name, arguments: given, parameters, ...rest } = Object(Object(item).function ?? item);
    const args = given ?? parameters;
    // With a description beside them, the parameters are a tool's definition.
    if (typeof name !== 'string' || !args || 'description' in rest) return undefined;
    calls.push({ ref: '', name, args: typeof args === 'string' ? parseArguments(args) : args });
  }
  return { text: '', calls };
}

/** Qwen3-Coder's convention. Values are bare text, so the tool's schema says which are strings. */
function functionCalls(reply: string, tools: readonly ToolSpec[]): Written | undefined {
  const start = reply.search(/^(<tool_call>\s*)?<function=/m);
  if (start < 0) return undefined;
  const calls: RequestedCall[] = [];
  let end = start;
  const blocks = /(?:<tool_call>\s*)?<function=([\w.-]+)>([\s\S]*?)<\/function>(?:\s*<\/tool_call>)?\s*/gy;
  for (const [block, name = '', body = ''] of reply.slice(start).matchAll(blocks)) {
    const forms = Object(tools.find((tool) => tool.name === name)?.parameters.properties);
    const found = [...body.matchAll(/\s*<parameter=([\w.-]+)>\n?([\s\S]*?)\n?<\/parameter>\s*/gy)];
    const entries = found.map(([, key = '', value = '']) => [
      key,
      forms[key]?.type === 'string' ? value : parseArguments(value),
    ]);
    const whole = found.map(([text]) => text).join('') === body;
    const args = whole ? Object.fromEntries(entries) : parseArguments(body);
    if (typeof args === 'string') return undefined;
    calls.push({ ref: '', name, args });
    end += block.length;
  }
  return end === reply.length ? { text: reply.slice(0, start).trim(), calls } : undefined;
}

/** The calls in a reply that can be nothing else: they end it, begin a line, and repeat nothing that the model was given. */
export function writtenCalls(text: string, { tools, messages }: ModelRequest): Written | undefined {
  const reply = text.trim();
  const written = [trailingCalls(reply, tools), functionCalls(reply, tools), jsonCalls(reply)].find(
    (read) => read?.calls.length && read.calls.every((call) => tools.some(({ name }) => name === call.name)),
  );
  if (!written) return undefined;
  const tail = reply.slice(written.text.length);
  const inCodeBlock = written.text.split(/^```/m).length % 2 === 0;
  if (inCodeBlock || (written.text && !/^[ \t\r]*\n/.test(tail))) return undefined;
  const call = squeezed(tail.replace(FENCED, '$1'));
  const given = messages.flatMap((turn) => (turn.role === 'user' ? turn.text : turn.calls.map(({ output }) => output)));
  return given.some((source) => squeezed(source).includes(call)) ? undefined : written;
}

/** Whether a reply holds what may be meant as a call. One inside a sentence, or in a code block that prose follows, is a quotation. */
export function holdsCall(text: string, tools: readonly ToolSpec[]): boolean {
  if (tools.length === 0) return false;
  const whole = text.trim();
  const reply = whole
    .replace(FENCED, (block, code, at) => (at + block.length === whole.length ? code : ''))
    .replace(/`[^`\n]+`/g, '…');
  const offered = [...reply.matchAll(CALL_JSON)].filter(([, name]) => tools.some((tool) => tool.name === name));
  const endsInCode = /[>}\]]$/.test(reply);
  return [...reply.matchAll(CALL_TAG), ...offered].some(
    ({ index }) => endsInCode || index === 0 || reply[index - 1] === '\n',
  );
}
