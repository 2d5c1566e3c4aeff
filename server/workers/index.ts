import { inEnglish } from '../../shared/facts/index.ts';
import type { Court } from '../court.ts';
import { type Effect, UnknownOutcome } from '../kernel/ports.ts';
import type { SettingsStore } from '../settings/store.ts';
import type { CommandOutcome } from '../tools/command/run.ts';
import type { Tools } from '../tools/index.ts';
import type { Delivery, Dispatcher } from './dispatcher.ts';
import type { Task } from './messages.ts';
import { remoteModels } from './remote-models.ts';

export const NO_QUEUE_URL = 'The variable that queue.urlEnv names is not set.';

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
    if (!url) return { status: 'unserved', cause: NO_QUEUE_URL };
    if (open?.url !== url) {
      void close();
      open = { url, dispatcher: import('./dispatcher.ts').then(({ Dispatcher }) => new Dispatcher(url)) };
    }
    return (await open.dispatcher).send(task, effect);
  }

  const remoteModel = remoteModels(settings, send);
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
    if (delivery.status === 'failed') throw new Error(inEnglish(delivery.failure.message));
    return delivery.value as CommandOutcome;
  };
}
