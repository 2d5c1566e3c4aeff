import { fact } from '../../../shared/facts/index.ts';
import { estimateRequest } from '../../kernel/context.ts';
import { type Effect, ModelError, type ModelRequest } from '../../kernel/ports.ts';
import type { Adapter, Capacity, Completion } from '../adapter.ts';
import type { Target } from '../failures.ts';
import { postForEvents, requestJson } from '../http.ts';
import { endpointOf } from '../provider.ts';
import { trailingCalls } from '../tagged-calls.ts';
import { ReplyReader } from './reply.ts';
import { type Carry, requestBody } from './request.ts';

/** Ollama and llama.cpp serve a few calls at once. More would wait there unseen, out of order and against the clock. */
const LOCAL_CONCURRENCY = 4;

/** Ollama drops what does not fit without a word, so its window is asked for and the reply checked against it. */
async function checkOllamaWindow(target: Required<Target>, request: ModelRequest, signal: AbortSignal): Promise<void> {
  const { id, provider, capacity } = target;
  const sent = estimateRequest(request);
  if (sent < (capacity.contextWindow ?? 0)) return;
  const running = await requestJson<{ models?: { name: string; context_length?: number }[] }>(
    target,
    new URL('../api/ps', endpointOf(provider, '')),
    { signal },
  ).catch(() => undefined);
  const window = running?.models?.find(({ name }) => name === id || name === `${id}:latest`)?.context_length;
  capacity.contextWindow = window;
  if (window && sent >= window) {
    throw new ModelError('context_too_long', fact('ollamaWindow', { n: window, model: id }));
  }
}

/** Chat completions as OpenAI defined them, and as DeepSeek, Ollama, llama.cpp, vLLM and others vary them. */
export function compatibleAdapter(target: Required<Target>): Adapter {
  const url = endpointOf(target.provider, 'chat/completions');
  const capacity: Capacity = target.capacity;
  let countUsage = true;

  return async function complete(request: ModelRequest, effect: Effect): Promise<Completion> {
    const reader = new ReplyReader(target, effect);
    const asked = countUsage;
    try {
      const body = requestBody(target, request, asked);
      await postForEvents(target, { url, body, signal: effect.signal, onData: (data) => reader.read(data) });
    } catch (error) {
      if (!(asked && error instanceof ModelError && error.message.includes('stream_options'))) throw error;
      countUsage = false;
      return complete(request, effect);
    }
    const completion = reader.finish();
    if (reader.server) capacity.concurrency = LOCAL_CONCURRENCY;
    if (reader.server === 'ollama') await checkOllamaWindow(target, request, effect.signal);
    if (completion.calls.length > 0) return completion;
    const written = trailingCalls(completion.text, request.tools);
    return written.calls.length > 0
      ? { ...completion, ...written, carry: { tagged: true } satisfies Carry }
      : completion;
  };
}
