import { fact } from '../../../shared/facts/index.ts';
import { estimateRequest } from '../../kernel/context.ts';
import { type Effect, ModelError, type ModelRequest } from '../../kernel/ports.ts';
import type { Adapter, Completion } from '../adapter.ts';
import { conceding } from '../concessions.ts';
import type { Target } from '../failures.ts';
import { postForEvents, requestJson } from '../http.ts';
import { endpointOf } from '../provider.ts';
import { writtenCalls } from '../written-calls.ts';
import { ReplyReader } from './reply.ts';
import { type Carry, type Concession, refusalsFor, requestBody } from './request.ts';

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

async function chat(
  target: Required<Target>,
  conceded: ReadonlySet<Concession>,
  request: ModelRequest,
  effect: Effect,
): Promise<Completion> {
  const reader = new ReplyReader(target, effect);
  await postForEvents(target, {
    url: endpointOf(target.provider, 'chat/completions'),
    body: requestBody(target, request, conceded),
    signal: effect.signal,
    onData: (data) => reader.read(data),
    onBytes: () => effect.stream('text', ''),
  });
  const completion = reader.finish();
  if (reader.server) target.capacity.concurrency = LOCAL_CONCURRENCY;
  if (reader.server === 'ollama') await checkOllamaWindow(target, request, effect.signal);
  const written = completion.calls.length === 0 && writtenCalls(completion.text, request);
  return written ? { ...completion, ...written, carry: { tagged: true } satisfies Carry } : completion;
}

/** Chat completions as OpenAI defined them, and as DeepSeek, Ollama, llama.cpp, vLLM and others vary them. */
export function compatibleAdapter(target: Required<Target>): Adapter {
  let responses: Promise<Adapter> | undefined;
  return conceding(refusalsFor(target), (conceded) => async (request, effect) => {
    if (!conceded.has('responses')) return chat(target, conceded, request, effect);
    responses ??= import('../sdk.ts').then(({ sdkAdapter }) => sdkAdapter(target));
    return (await responses)(request, effect);
  });
}
