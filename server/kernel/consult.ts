import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { asModelError, modelDeadline, retryDelay } from './breakers.ts';
import type { Kernel } from './kernel.ts';
import { type Model, ModelError, type ModelReply, type ModelRequest } from './ports.ts';

export interface Consultation {
  /** Whose model answers. */
  official: string;
  system: string;
  text: string;
}

async function attempt(
  kernel: Kernel,
  model: Model,
  request: ModelRequest,
  signal: AbortSignal | undefined,
): Promise<ModelReply> {
  const leave = await new Promise<() => void>((start) =>
    kernel.queue.join({ model, owner: { priority: 'low' }, start }),
  );
  let cutOff = new ModelError('interrupted', 'The call was stopped.');
  const deadline = modelDeadline(kernel.ports.limits(), (error) => {
    cutOff = error;
  });
  const effect = kernel.effects.start(randomUUID(), deadline);
  const abort = (): void => void effect.abort();
  signal?.addEventListener('abort', abort);
  try {
    if (signal?.aborted || !kernel.working) throw cutOff;
    return await model.call(request, {
      id: effect.id,
      signal: effect.signal,
      stream: (channel) => effect.stream(channel, ''),
    });
  } catch (error) {
    throw effect.signal.aborted ? cutOff : asModelError(error);
  } finally {
    signal?.removeEventListener('abort', abort);
    effect.end();
    leave();
  }
}

/** One model call outside any assignment. It queues behind the edicts, and throws `ModelError`. */
export async function consult(
  kernel: Kernel,
  { official, system, text }: Consultation,
  signal?: AbortSignal,
): Promise<ModelReply> {
  const model = kernel.modelNamed((kernel.ports.role(official) ?? kernel.ports.role(kernel.ports.lead))?.model);
  for (let failures = 1; ; failures += 1) {
    try {
      return await attempt(kernel, model, { system, tools: [], messages: [{ role: 'user', text }] }, signal);
    } catch (error) {
      const failure = asModelError(error);
      const delay = failure.kind === 'context_too_long' ? undefined : retryDelay(failure, failures);
      if (delay === undefined) throw failure;
      await sleep(delay, undefined, { signal, ref: false });
    }
  }
}
