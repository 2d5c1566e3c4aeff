import { picturesIn } from '../../kernel/pictures.ts';
import type { Message, ModelRequest, Picture } from '../../kernel/ports.ts';
import { STALE_THINKING } from '../concessions.ts';
import type { Target } from '../failures.ts';
import { cachedTurns } from '../history.ts';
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

export type Concession = 'responses' | 'noUsage' | 'noOldThinking' | 'noCacheMarks' | 'noEffort' | 'strictRoles';

export function refusalsFor({ provider }: Target): Partial<Record<Concession, RegExp>> {
  return {
    // OpenAI's newer models call tools only there, at Azure and behind gateways too.
    responses: provider.api ? undefined : /v1\/responses|Responses API/,
    noUsage: /stream_options/,
    noOldThinking: STALE_THINKING,
    noCacheMarks: /cache_control/,
    noEffort: provider.reasoningEffort && /reasoning[_. ]effort|does not support thinking/i,
    // Mistral's API and vLLM, then the same rule in its models' chat templates.
    strictRoles: /role 'user' after role 'tool'|roles must alternate/,
  };
}

interface WireMessage {
  [field: string]: unknown;
  role: string;
  content: string | object[];
}

function userMessage(text: string, pictures: Picture[]): WireMessage {
  const images = pictures.map(({ mediaType, base64 }) => ({
    type: 'image_url',
    image_url: { url: `data:${mediaType};base64,${base64}` },
  }));
  return { role: 'user', content: images.length > 0 ? [...images, { type: 'text', text }] : text };
}

/** A tool message holds only text, so the results' pictures go in a user message: the one that follows, if one does. */
function conversation(messages: readonly Message[], target: Target): WireMessage[] {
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

function turnMessages(message: Extract<Message, { role: 'assistant' }>, { provider }: Target): WireMessage[] {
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
  const assistant: WireMessage = { role: 'assistant', content: message.text };
  if (field) assistant[field] = message.thinking ?? '';
  if (carry?.details) assistant.reasoning_details = carry.details;
  if (message.calls.length > 0) {
    assistant.tool_calls = message.calls.map((call) => ({
      id: call.ref,
      type: 'function',
      function: { name: call.name, arguments: JSON.stringify(call.args) },
      // What the Responses API wanted back means nothing here.
      extra_content: 'openai' in Object(call.carry) ? undefined : call.carry,
    }));
  }
  return [assistant, ...message.calls.map((call) => ({ role: 'tool', tool_call_id: call.ref, content: call.output }))];
}

/** Mistral lets only the assistant speak after a result. Words put into the result would pass for the tool's. */
function withStrictRoles(turns: WireMessage[]): WireMessage[] {
  return turns.flatMap((turn, index) =>
    turn.role === 'user' && turns[index - 1]?.role === 'tool' ? [{ role: 'assistant', content: 'Noted.' }, turn] : turn,
  );
}

/** Claude caches only up to a marked part, through a gateway as well. */
function withCacheMarks(turns: WireMessage[], continued: boolean): WireMessage[] {
  const marked = cachedTurns(turns, continued);
  return turns.map((turn) => {
    if (!marked.includes(turn) || turn.content === '') return turn;
    const parts = typeof turn.content === 'string' ? [{ type: 'text', text: turn.content }] : turn.content;
    return { ...turn, content: [...parts.slice(0, -1), { ...parts.at(-1), cache_control: { type: 'ephemeral' } }] };
  });
}

export function requestBody(target: Target, request: ModelRequest, conceded: ReadonlySet<Concession>): string {
  const { system, tools, messages, place } = request;
  const { kind, reasoningEffort, maxOutputTokens } = target.provider;
  const effort = conceded.has('noEffort') ? undefined : reasoningEffort;
  let turns: WireMessage[] = [{ role: 'system', content: system }, ...conversation(messages, target)];
  if (conceded.has('noOldThinking')) turns = turns.map(({ reasoning, reasoning_details, ...turn }) => turn);
  if (conceded.has('strictRoles')) turns = withStrictRoles(turns);
  if (/^~?anthropic\//.test(target.id) && !conceded.has('noCacheMarks')) turns = withCacheMarks(turns, Boolean(place));
  return JSON.stringify({
    model: target.id,
    stream: true,
    stream_options: conceded.has('noUsage') ? undefined : { include_usage: true },
    [kind === 'openai' || kind === 'azure' ? 'max_completion_tokens' : 'max_tokens']: maxOutputTokens,
    ...(kind === 'openrouter' ? { reasoning: effort && { effort } } : { reasoning_effort: effort }),
    tools:
      tools.length > 0
        ? tools.map(({ name, description, parameters }) => ({
            type: 'function',
            function: { name, description, parameters },
          }))
        : undefined,
    messages: turns,
  });
}
