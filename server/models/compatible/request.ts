import type { Message, ModelRequest } from '../../kernel/ports.ts';
import type { Target } from '../failures.ts';
import { asTaggedText } from '../tagged-calls.ts';

/** What a server wants back with an assistant message. */
export interface Carry {
  /** The field in which the thinking came. */
  field?: 'reasoning_content' | 'reasoning';
  /** OpenRouter's signed reasoning blocks. */
  details?: unknown[];
  /** The calls came as text, from a server that does not know this model's calls and would drop them from the history. */
  tagged?: true;
}

function wireMessages(message: Message, { provider }: Target): object[] {
  if (message.role === 'user') return [{ role: 'user', content: message.text }];
  const carry = message.carry as Carry | undefined;
  if (carry?.tagged) {
    const { said, results } = asTaggedText(message);
    return [
      { role: 'assistant', content: said },
      { role: 'user', content: results },
    ];
  }
  // DeepSeek insists on the field, even in a turn that another model wrote.
  const field = carry?.field ?? (provider.kind === 'deepseek' ? 'reasoning_content' : undefined);
  const assistant: Record<string, unknown> = { role: 'assistant', content: message.text };
  if (field) assistant[field] = message.thinking ?? '';
  if (carry?.details) assistant.reasoning_details = carry.details;
  if (message.calls.length > 0) {
    assistant.tool_calls = message.calls.map((call) => ({
      id: call.ref,
      type: 'function',
      function: { name: call.name, arguments: JSON.stringify(call.args) },
      extra_content: call.carry,
    }));
  }
  return [assistant, ...message.calls.map((call) => ({ role: 'tool', tool_call_id: call.ref, content: call.output }))];
}

export function requestBody(target: Target, { system, tools, messages }: ModelRequest, countUsage: boolean): string {
  return JSON.stringify({
    model: target.id,
    stream: true,
    stream_options: countUsage ? { include_usage: true } : undefined,
    tools:
      tools.length > 0
        ? tools.map(({ name, description, parameters }) => ({
            type: 'function',
            function: { name, description, parameters },
          }))
        : undefined,
    messages: [{ role: 'system', content: system }, ...messages.flatMap((message) => wireMessages(message, target))],
  });
}
