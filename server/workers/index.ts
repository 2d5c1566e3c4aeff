import { splitModelName } from '../../shared/vendors.ts';
import type { Court } from '../court.ts';
import { type Effect, type Model, ModelError, UnknownOutcome } from '../kernel/ports.ts';
import type { SettingsStore } from '../settings/store.ts';
import type { CommandOutcome } from '../tools/command/run.ts';
import type { Tools } from '../tools/index.ts';
import type { Delivery, Dispatcher } from './dispatcher.ts';
import type { ModelOutcome, Task } from './messages.ts';

/** Until a worker has reported the model's own. */
const ASSUMED_WINDOW = 32_768;
/** Each worker has its own limit; this only bounds how many jobs wait in the queue, where priority does not count. */
const DEFAULT_CONCURRENCY = 64;

export function queueUrlOf({ current: { queue }, keys }: SettingsStore): string | undefined {
  return queue && ('url' in queue ? queue.url : keys.get(queue.urlEnv));
}

/** With a queue in the settings, model calls and commands run on workers. Without one nothing is even loaded. */
export function installWorkers({ settings, kernel, onClose }: Court, tools: Tools): void {
  let open: { url: string; dispatcher: Promise<Dispatcher> } | undefined;
  const close = (): Promise<void> | undefined => open?.dispatcher.then((dispatcher) => dispatcher.close());
  onClose(close);

  async function send(task: Task, effect: Effect): Promise<Delivery> {
    const url = queueUrlOf(settings);
    if (!url) return { status: 'unserved', cause: 'The variable that queue.urlEnv names is not set.' };
    if (open?.url !== url) {
      void close();
      open = { url, dispatcher: import('./dispatcher.ts').then(({ Dispatcher }) => new Dispatcher(url)) };
    }
    return (await open.dispatcher).send(task, effect);
  }

  const windows = new Map<string, number>();
  function remoteModel(name: string): Model {
    const { provider } = splitModelName(name);
    const own = settings.current.providers[provider];
    return {
      provider,
      concurrency: own?.concurrency ?? DEFAULT_CONCURRENCY,
      contextWindow: own?.contextWindow ?? windows.get(name) ?? ASSUMED_WINDOW,
      async call(request, effect) {
        const delivery = await send({ kind: 'model', name, request }, effect);
        if (delivery.status === 'lost') throw new ModelError('broken_stream', 'The worker on this call fell silent.');
        if (delivery.status === 'unserved')
          throw new ModelError('unreachable', `${delivery.cause} Start one with "vermilion worker".`);
        if (delivery.status === 'failed') {
          const { kind = 'server_error', message, retryAfterMs } = delivery.failure;
          throw new ModelError(kind, message, retryAfterMs);
        }
        const { reply, contextWindow } = delivery.value as ModelOutcome;
        windows.set(name, contextWindow);
        return reply;
      },
    };
  }
  kernel.use({ name: 'workers', model: (name) => (settings.current.queue ? remoteModel(name) : undefined) });

  const runHere = tools.runCommand;
  tools.runCommand = async (job, effect) => {
    if (!settings.current.queue) return runHere(job, effect);
    const delivery = await send({ kind: 'command', job }, effect);
    if (delivery.status === 'lost') throw new UnknownOutcome('Its worker fell silent.');
    if (delivery.status === 'unserved') {
      throw new Error(
        `The command did not run. ${delivery.cause} Start one with "vermilion worker --workspace ${job.workspace}".`,
      );
    }
    if (delivery.status === 'failed') throw new Error(delivery.failure.message);
    return delivery.value as CommandOutcome;
  };
}
