import { fact } from '../shared/facts/index.ts';
import { CourtError } from './errors.ts';
import type { Api } from './gateway/api.ts';
import type { Journal } from './journal/journal.ts';
import type { Kept } from './journal/kept.ts';
import type { Handle } from './kernel/handle.ts';
import type { Models } from './models/index.ts';
import type { SettingsStore } from './settings/store.ts';
import type { Network } from './web/network.ts';

/** What a feature is installed into. */
export interface Court {
  /** The data folder. */
  home: string;
  /** The workspace of edicts that name none. */
  workspace: string;
  /** False while `vermilion run` holds the court for one edict: start no schedules, bots or background summaries. */
  resident: boolean;
  settings: SettingsStore;
  models: Models;
  kernel: Handle;
  /** What is committed, for reading. `kernel.stored()` also has what was recorded a moment ago. */
  journal: Journal;
  kept: Kept;
  network: Network;
  api: Api;
  /** Sends state that is not journaled to every page. A page that connects later gets the latest value. */
  notify(topic: string, value: unknown): void;
  /** Runs once every feature is installed and unfinished edicts are going on again. */
  onStart(start: () => void): void;
  /** Runs first when the court closes, while the kernel still works. */
  onClosing(prepare: () => Promise<void>): void;
  onClose(close: () => void | Promise<void>): void;
}

export function requireOfficial({ kernel }: Court, official: string | undefined): void {
  if (official !== undefined && !kernel.roleOf(official))
    throw new CourtError('bad_input', fact('noOfficial', { id: official }));
}
