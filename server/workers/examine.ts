import { ToldError } from '../errors.ts';
import type { Model } from '../kernel/ports.ts';
import type { SettingsStore } from '../settings/store.ts';
import { Dispatcher } from './dispatcher.ts';
import { NO_QUEUE_URL, queueUrlOf } from './index.ts';
import { remoteModels } from './remote-models.ts';

export interface Fleet {
  workers: number;
  model(name: string): Model;
  close(): void;
}

/** The workers as a court would meet them. Throws the reason if it would meet none. */
export async function reachFleet(settings: SettingsStore): Promise<Fleet> {
  const url = queueUrlOf(settings);
  if (!url) throw new ToldError(NO_QUEUE_URL);
  const dispatcher = new Dispatcher(url);
  try {
    const workers = await dispatcher.countWorkers();
    if (workers === 0) throw new Error('It answers, but no worker is connected. Start one with "vermilion worker".');
    const model = remoteModels(settings, (task, effect) => dispatcher.send(task, effect));
    return { workers, model, close: () => dispatcher.close() };
  } catch (error) {
    dispatcher.close();
    throw error;
  }
}
