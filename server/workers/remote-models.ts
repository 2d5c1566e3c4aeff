import { fact } from '../../shared/facts/index.ts';
import { splitModelName } from '../../shared/vendors.ts';
import { type Model, ModelError } from '../kernel/ports.ts';
import type { SettingsStore } from '../settings/store.ts';
import type { Dispatcher } from './dispatcher.ts';
import type { ModelOutcome } from './messages.ts';

/** Until a worker has reported the model's own. */
const ASSUMED_WINDOW = 32_768;
/** Each worker has its own limit; this only bounds how many jobs wait in the queue, where priority does not count. */
const DEFAULT_CONCURRENCY = 64;

/** Models, by name, whose calls are made by workers. */
export function remoteModels(settings: SettingsStore, send: Dispatcher['send']): (name: string) => Model {
  const windows = new Map<string, number>();
  return (name) => {
    const { provider } = splitModelName(name);
    const own = settings.current.providers[provider];
    return {
      provider,
      concurrency: own?.concurrency ?? DEFAULT_CONCURRENCY,
      contextWindow: own?.contextWindow ?? windows.get(name) ?? ASSUMED_WINDOW,
      async call(request, effect) {
        const delivery = await send({ kind: 'model', name, request }, effect);
        if (delivery.status === 'lost') throw new ModelError('broken_stream', fact('workerSilent'));
        if (delivery.status === 'unserved')
          throw new ModelError('unreachable', fact('startWorker', { cause: delivery.cause }));
        if (delivery.status === 'failed') {
          const { kind = 'server_error', message, retryAfterMs } = delivery.failure;
          throw new ModelError(kind, message, retryAfterMs);
        }
        const { reply, contextWindow } = delivery.value as ModelOutcome;
        windows.set(name, contextWindow);
        return reply;
      },
    };
  };
}
