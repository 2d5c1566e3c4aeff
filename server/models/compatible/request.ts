import { picturesIn } from '../../kernel/pictures.ts';
import type { Message, ModelRequest, Picture } from '../../kernel/ports.ts';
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

function userMessage(text: string, pictures: Picture[]): object {
  const images = pictures.map(({ mediaType, base64 }) => ({
    type: 'image_url',
    image_url: { url: `data:${mediaType};base64,${base64}` },
  }));
  return { role: 'user', content: images.length > 0 ? [...images, { type: 'text', text }] : text };
}

/** A tool message holds only text, so the results' pictures go in a user message: the one that follows, if one does. */
function conversation(messages: readonly Message[], target: Target): object[] {
  return messages.flatMap((message, index) => {
    const before = messages[index - 1];
    const results = message.role === 'user' ? (before ? picturesIn(before) : []) : picturesIn(message);
    const heading = results.length > 0 ? [`From the results above: ${results.map(({ name }) => name).join(', ')}`] : [];
    if (message.role === 'user')
      return userMessage([...heading, message.text].join('\n\n'), [...results, ...picturesIn(message)]);
    const followed = messages[index + 1]?.role === 'user';
    return [...turnMessages(message, target), ...(followed ? [] : heading.map((text) => userMessage(text, results)))];
  });
}

function turnMessages(message: Extract<Message, { role: 'assistant' }>, { provider }: Target): object[] {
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
    messages: [{ role: 'system', content: system }, ...conversation(messages, target)],
  });
}
