import type { ChatHistoryItem } from 'node-llama-cpp';
import type { Message, ModelRequest, ToolSpec } from '../../kernel/ports.ts';
import { asTaggedText, CALL_CLOSE, CALL_OPEN, spacedJson } from '../tagged-calls.ts';

/** Lets a model that must always make a call answer in words. It never leaves the engine. */
export const REPLY: ToolSpec = {
  name: 'reply',
  kind: 'answer',
  description: 'Answer in words. Only for small talk, or once the work is done.',
  parameters: { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] },
};

export function withAnswer(tools: readonly ToolSpec[]): readonly ToolSpec[] {
  return tools.some(({ kind }) => kind === 'answer') ? tools : [...tools, REPLY];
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
    `Make one call at a time. When every part of the task is done, call ${tools.find(({ kind }) => kind === 'answer')?.name}.`,
  ].join('\n');
}

function itemsOf(message: Message): ChatHistoryItem[] {
  if (message.role === 'user') return [{ type: 'user', text: message.text }];
  const { said, results } = asTaggedText(message);
  const turn: ChatHistoryItem = { type: 'model', response: [said] };
  return results ? [turn, { type: 'user', text: results }] : [turn];
}

/** Plain turns only, which every chat template can render. The last one is the empty turn to be written. */
export function chatHistoryOf({ system, tools, messages }: ModelRequest): ChatHistoryItem[] {
  return [
    { type: 'system', text: tools.length > 0 ? `${system}\n\n${toolsSection(withAnswer(tools))}` : system },
    ...messages.flatMap(itemsOf),
    { type: 'model', response: [] },
  ];
}
