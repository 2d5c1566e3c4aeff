import type { Shape } from './answers/index.ts';
import type { Sentence } from './facts/index.ts';

export type KeySource = Shape<'KeySource'>;

/** The embedded provider's name for its default model. */
export const EMBEDDED_MODEL_ID = 'qwen3-4b';

/** The notice `download`: the embedded model's file. */
export type DownloadState = Shape<'DownloadState'>;

/** The notice `engine`: the library that runs an embedded model. `received` counts bytes as they are unpacked. */
export interface RuntimeState {
  status: 'absent' | 'fetching' | 'ready';
  received: number;
  error?: Sentence;
}
export type ProviderView = Shape<'ProviderView'>;

/** The notice `settings`. */
export type SettingsView = Shape<'SettingsView'>;
export type SettingsFile = Shape<'SettingsFile'>;
export type Connection = Shape<'Connection'>;

/** The notice whose value changes whenever the view of an official, integration, routine or channel may have. */
export const ENTRIES_NOTICE = 'entries';
