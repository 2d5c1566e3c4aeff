import { fact, inEnglish } from '../../shared/facts/index.ts';
import { streamKey } from '../../shared/wire.ts';
import type { Court } from '../court.ts';
import { type Effect, UnknownOutcome } from '../kernel/ports.ts';
import type { SettingsStore } from '../settings/store.ts';
import type { CommandOutcome } from '../workspace/commands/run.ts';
import { removeTree } from '../workspace/trees.ts';
import type { Workspaces } from '../workspace/workspaces.ts';
import type { Delivery, Dispatcher } from './dispatcher.ts';
import { handoverFolder, newHandover, takeOver } from './drafts.ts';
import type { Task } from './messages.ts';
import { remoteModels } from './remote-models.ts';

export const NO_QUEUE_URL = fact('queueUrlUnset');

export function queueUrlOf({ current: { queue }, keys }: SettingsStore): string | undefined {
  return queue && ('url' in queue ? queue.url : keys.get(queue.urlEnv));
}

/** With a queue in the settings, model calls and commands run on workers. Without one nothing is even loaded. */
export function installWorkers({ settings, kernel, onClose }: Court, workspaces: Workspaces): void {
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

  async function runOnWorker(task: Task & { kind: 'command' }, effect: Effect): Promise<CommandOutcome> {
    const { job } = task;
    const delivery = await send(task, effect);
    if (delivery.status === 'lost') throw new UnknownOutcome('Its worker fell silent.');
    if (delivery.status === 'unserved') {
      throw new Error(
        `The command did not run. ${inEnglish(delivery.cause)} Start one with "vermilion worker --workspace ${job.workspace}".`,
      );
    }
    if (delivery.status === 'failed') throw new Error(inEnglish(delivery.failure.message));
    return delivery.value as CommandOutcome;
  }

  const runHere = workspaces.runCommand;
  workspaces.runCommand = async (job, effect, store) => {
    if (!settings.current.queue) return runHere(job, effect, store);
    const handover = newHandover(job.workspace, effect.id);
    try {
      const outcome = await runOnWorker({ kind: 'command', job, handover }, effect);
      await takeOver(handover, outcome.changes ?? [], store);
      return outcome;
    } finally {
      await removeTree(handover.folder);
    }
  };
  kernel.subscribe('workers', ({ type, edictId, payload }) => {
    if (!settings.current.queue || type !== 'tool_finished' || payload.outcome !== 'unknown' || !edictId)
      return undefined;
    return removeTree(handoverFolder(kernel.require(edictId).edict.workspace, streamKey(edictId, payload.call)));
  });
}
