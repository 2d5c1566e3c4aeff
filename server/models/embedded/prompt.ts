import type { ChatHistoryItem } from 'node-llama-cpp';
import type { Message, ModelRequest, ToolSpec } from '../../kernel/ports.ts';

/** The convention that Qwen, SmolLM and Hermes models are trained on. The grammar holds any other model to it. */
export const CALL_OPEN = '<tool_call>';
const CALL_CLOSE = '</tool_call>';

/** JSON spaced as in the models' training data, and as they write it, so that their cached turns match. */
function spacedJson(value: unknown): string {
  return JSON.stringify(value, null, 1).replace(/(,?)\n */g, (_, comma) => (comma ? ', ' : ''));
}

function toolsSection(tools: readonly ToolSpec[]): string {
  const signatures = tools.map(({ name, description, parameters: { $schema, additionalProperties, ...parameters } }) =>
    spacedJson({ type: 'function', function: { name, description, parameters } }),
  );
  return [
    '# Tools',
    '',
    'You can call these functions:',
    '<tools>',
    ...signatures,
    '</tools>',
    '',
    `To call one, write a JSON object with its name and arguments within ${CALL_OPEN}${CALL_CLOSE} XML tags:`,
    CALL_OPEN,
    '{"name": <function-name>, "arguments": <args-json-object>}',
    CALL_CLOSE,
    'While work is left, reply with the next call itself, never with a plan or a description of it.',
  ].join('\n');
}

function itemsOf(message: Message): ChatHistoryItem[] {
  if (message.role === 'user') return [{ type: 'user', text: message.text }];
  const calls = message.calls.map(
    ({ name, args }) => `${CALL_OPEN}\n${spacedJson({ name, arguments: args })}\n${CALL_CLOSE}`,
  );
  const turn: ChatHistoryItem = { type: 'model', response: [[message.text, ...calls].filter(Boolean).join('\n')] };
  const results = message.calls.map(({ output }) => `<tool_response>\n${output}\n</tool_response>`);
  return results.length > 0 ? [turn, { type: 'user', text: results.join('\n') }] : [turn];
}

/** Plain turns only, which every chat template can render. The last one is the empty turn to be written. */
export function chatHistoryOf({ system, tools, messages }: ModelRequest): ChatHistoryItem[] {
  return [
    { type: 'system', text: tools.length > 0 ? `${system}\n\n${toolsSection(tools)}` : system },
    ...messages.flatMap(itemsOf),
    { type: 'model', response: [] },
  ];
}
