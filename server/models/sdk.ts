import {
  APICallError,
  type LanguageModelV3,
  type LanguageModelV3Message,
  type LanguageModelV3StreamPart,
  type SharedV3ProviderOptions,
} from '@ai-sdk/provider';
import { fetch } from 'undici';
import { fact } from '../../shared/facts/index.ts';
import { type Effect, type Message, ModelError, type ModelRequest, type Picture } from '../kernel/ports.ts';
import { type Adapter, type Completion, parseArguments } from './adapter.ts';
import { brokenStream, refusalOf, type Target, unreachable } from './failures.ts';
import { bounded, dispatcherFor } from './http.ts';

type AssistantPart = Extract<LanguageModelV3Message, { role: 'assistant' }>['content'][number];

/** A reply's blocks in their order, with the signatures that the vendor checks when they come back. */
type Block = { type: 'text' | 'reasoning'; text: string; providerOptions?: SharedV3ProviderOptions } | { type: 'call' };

/** Anthropic caches up to a marked block; the other vendors cache by themselves and ignore the mark. */
const CACHE_BREAKPOINT = { anthropic: { cacheControl: { type: 'ephemeral' } } };
const CALL_OPTIONS = {
  // OpenAI keeps no copy, and returns its reasoning encrypted for us to send back.
  openai: { store: false },
};

async function languageModel({ provider, id }: Target): Promise<LanguageModelV3> {
  const dispatcher = dispatcherFor(new URL(provider.baseUrl));
  const options = {
    apiKey: provider.key,
    baseURL: provider.baseUrl,
    // A redirect would carry the key's header to another host.
    fetch: (async (url: string, init: object) =>
      bounded(
        (await fetch(url, { ...init, dispatcher, redirect: 'manual' })) as unknown as Response,
      )) as typeof globalThis.fetch,
  };
  if (provider.kind === 'anthropic') return (await import('@ai-sdk/anthropic')).createAnthropic(options)(id);
  if (provider.kind === 'gemini') return (await import('@ai-sdk/google')).createGoogleGenerativeAI(options)(id);
  return (await import('@ai-sdk/openai')).createOpenAI(options).responses(id);
}

function encoded<const Type>(type: Type, pictures: Picture[] = []): { type: Type; mediaType: string; data: string }[] {
  return pictures.map(({ mediaType, base64 = '' }) => ({ type, mediaType, data: base64 }));
}

function sdkMessages(message: Message): LanguageModelV3Message[] {
  if (message.role === 'user')
    return [{ role: 'user', content: [...encoded('file', message.pictures), { type: 'text', text: message.text }] }];
  const calls = message.calls.map(
    (call): AssistantPart => ({
      type: 'tool-call',
      toolCallId: call.ref,
      toolName: call.name,
      input: call.args,
      providerOptions: call.carry as SharedV3ProviderOptions | undefined,
    }),
  );
  const blocks = Array.isArray(message.carry)
    ? (message.carry as Block[])
    : [{ type: 'text', text: message.text } as const];
  const content = blocks
    .filter((block) => block.type !== 'text' || block.text.trim() !== '')
    .flatMap((block): AssistantPart[] => (block.type === 'call' ? calls.splice(0, 1) : [block as AssistantPart]));
  const assistant: LanguageModelV3Message = { role: 'assistant', content: [...content, ...calls] };
  if (message.calls.length === 0) return [assistant];
  const results = message.calls.map((call) => ({
    type: 'tool-result' as const,
    toolCallId: call.ref,
    toolName: call.name,
    output: call.pictures?.length
      ? {
          type: 'content' as const,
          value: [{ type: 'text' as const, text: call.output }, ...encoded('image-data', call.pictures)],
        }
      : { type: call.failed ? ('error-text' as const) : ('text' as const), value: call.output },
  }));
  return [assistant, { role: 'tool', content: results }];
}

/** Breakpoints: after tools and instructions, where the previous turn's prompt ended, and at the end of this one. */
function promptOf({ system, messages, place }: ModelRequest): LanguageModelV3Message[] {
  const turns = messages.flatMap(sdkMessages);
  const lastReply = turns.findLastIndex((turn) => turn.role === 'assistant');
  // A call outside an assignment is never continued, and writing to the cache costs extra.
  for (const turn of place ? [turns[lastReply - 1], turns.at(-1)] : []) {
    if (turn) turn.providerOptions = CACHE_BREAKPOINT;
  }
  return [{ role: 'system', content: system, providerOptions: CACHE_BREAKPOINT }, ...turns];
}

async function readReply(
  stream: ReadableStream<LanguageModelV3StreamPart>,
  target: Target,
  effect: Effect,
): Promise<Completion> {
  const blocks: Block[] = [];
  const open = new Map<string, Extract<Block, { text: string }>>();
  const calls: Completion['calls'] = [];
  const textOf = (type: 'text' | 'reasoning'): string =>
    blocks.map((block) => (block.type === type ? block.text : '')).join('');

  for await (const part of stream as unknown as AsyncIterable<LanguageModelV3StreamPart>) {
    switch (part.type) {
      case 'text-start':
      case 'reasoning-start': {
        const type = part.type === 'text-start' ? 'text' : 'reasoning';
        const block = { type, text: '', providerOptions: part.providerMetadata } as const;
        open.set(type + part.id, block);
        blocks.push(block);
        break;
      }
      case 'text-delta':
      case 'text-end':
      case 'reasoning-delta':
      case 'reasoning-end': {
        const isText = part.type.startsWith('text');
        const block = open.get((isText ? 'text' : 'reasoning') + part.id);
        const delta = 'delta' in part ? part.delta : '';
        if (!block) break;
        block.text += delta;
        block.providerOptions = part.providerMetadata ?? block.providerOptions;
        effect.stream(isText ? 'text' : 'thinking', delta);
        break;
      }
      case 'tool-call':
        blocks.push({ type: 'call' });
        calls.push({
          ref: part.toolCallId,
          name: part.toolName,
          args: parseArguments(part.input),
          carry: part.providerMetadata,
        });
        break;
      case 'error':
        if (APICallError.isInstance(part.error)) throw part.error;
        throw refusalOf(target, 500, {}, JSON.stringify(part.error));
      case 'finish': {
        const { unified, raw } = part.finishReason;
        if (unified === 'error' || (unified === 'other' && !raw)) throw brokenStream(target.provider);
        const { total = 0, cacheRead, cacheWrite } = part.usage.inputTokens;
        if (unified === 'content-filter') {
          throw new ModelError('bad_request', fact('modelDeclined', { model: target.id, reason: raw }));
        }
        return {
          text: textOf('text'),
          thinking: textOf('reasoning') || undefined,
          carry: blocks.some((block) => block.type !== 'call' && block.providerOptions) ? blocks : undefined,
          calls,
          tokens:
            total > 0 ? { input: total, output: part.usage.outputTokens.total ?? 0, cacheRead, cacheWrite } : undefined,
          truncated: unified === 'length' || undefined,
        };
      }
      default:
        effect.stream('text', '');
    }
  }
  throw brokenStream(target.provider);
}

function classify(target: Target, error: unknown, answered: boolean): ModelError {
  if (error instanceof ModelError) return error;
  const failure = APICallError.isInstance(error) ? error : undefined;
  if (failure?.cause instanceof ModelError) return failure.cause;
  if (failure?.statusCode && failure.statusCode !== 200) {
    return refusalOf(
      target,
      failure.statusCode,
      failure.responseHeaders ?? {},
      failure.responseBody || failure.message,
    );
  }
  return answered || failure?.statusCode ? brokenStream(target.provider) : unreachable(target.provider, error);
}

/** Anthropic's Messages, Gemini's generateContent and OpenAI's Responses, through their AI SDK providers. */
export async function sdkAdapter(target: Target): Promise<Adapter> {
  const model = await languageModel(target);
  // OpenAI's strict mode would make every optional argument compulsory.
  const strict = target.provider.kind === 'openai' ? false : undefined;
  return async (request, effect) => {
    let answered = false;
    try {
      const { stream } = await model.doStream({
        prompt: promptOf(request),
        tools: request.tools.map(({ name, description, parameters }) => ({
          type: 'function',
          name,
          description,
          inputSchema: parameters,
          strict,
        })),
        providerOptions: CALL_OPTIONS,
        abortSignal: effect.signal,
      });
      answered = true;
      return await readReply(stream, target, effect);
    } catch (error) {
      throw classify(target, error, answered);
    }
  };
}
