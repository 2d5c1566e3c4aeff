import {
  AISDKError,
  APICallError,
  type LanguageModelV3Message,
  type LanguageModelV3StreamPart,
  type SharedV3ProviderOptions,
} from '@ai-sdk/provider';
import { fact } from '../../shared/facts/index.ts';
import { type Effect, type Message, ModelError, type ModelRequest, type Picture } from '../kernel/ports.ts';
import { type Adapter, type Completion, parseArguments } from './adapter.ts';
import { conceding } from './concessions.ts';
import { brokenStream, refusalOf, type Target, unreachable } from './failures.ts';
import { cachedTurns } from './history.ts';
import { callOptions, languageModel, refusalsFor } from './vendor-models.ts';

type AssistantPart = Extract<LanguageModelV3Message, { role: 'assistant' }>['content'][number];

/** A reply's blocks in their order, with the signatures that the vendor checks when they come back. */
type Block = { type: 'text' | 'reasoning'; text: string; providerOptions?: SharedV3ProviderOptions } | { type: 'call' };

/** Anthropic caches up to a marked block; the other vendors cache by themselves and ignore the mark. */
const CACHE_BREAKPOINT = { anthropic: { cacheControl: { type: 'ephemeral' } } };

function encoded<const Type>(type: Type, pictures: Picture[] = []): { type: Type; mediaType: string; data: string }[] {
  return pictures.map(({ mediaType, base64 = '' }) => ({ type, mediaType, data: base64 }));
}

function sdkMessages(message: Message, withThinking: boolean): LanguageModelV3Message[] {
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
    .filter((block) => withThinking || block.type !== 'reasoning')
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

function promptOf({ system, messages, place }: ModelRequest, withThinking: boolean): LanguageModelV3Message[] {
  const turns: LanguageModelV3Message[] = [
    { role: 'system', content: system },
    ...messages.flatMap((message) => sdkMessages(message, withThinking)),
  ];
  for (const turn of cachedTurns(turns, Boolean(place))) turn.providerOptions = CACHE_BREAKPOINT;
  return turns;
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
  // The SDK turned the request down itself, and nothing was sent.
  if (!answered && !failure && AISDKError.isInstance(error)) return refusalOf(target, 400, {}, error.message);
  return answered || failure?.statusCode ? brokenStream(target.provider) : unreachable(target.provider, error);
}

/** Anthropic's Messages, Gemini's generateContent and OpenAI's Responses, through their AI SDK providers. */
export function sdkAdapter(target: Target): Adapter {
  const { kind, maxOutputTokens } = target.provider;
  // OpenAI's strict mode would make every optional argument compulsory.
  const strict = kind === 'anthropic' || kind === 'gemini' ? undefined : false;
  return conceding(refusalsFor(target), (conceded) => async (request, effect) => {
    let answered = false;
    try {
      const model = await languageModel(target, request.tools, effect);
      const { stream } = await model.doStream({
        prompt: promptOf(request, !conceded.has('noOldThinking')),
        maxOutputTokens,
        tools: request.tools.map(({ name, description, parameters }) => ({
          type: 'function',
          name,
          description,
          inputSchema: kind === 'gemini' ? {} : parameters,
          strict,
        })),
        providerOptions: await callOptions(target, conceded),
        abortSignal: effect.signal,
      });
      answered = true;
      return await readReply(stream, target, effect);
    } catch (error) {
      throw classify(target, error, answered);
    }
  });
}
