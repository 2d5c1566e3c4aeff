import type { Shape } from './answers/index.ts';
import type { Sentence } from './facts/index.ts';

export type KeySource = Shape<'KeySource'>;

/** The embedded provider's names for the models that it can fetch. The first is its default. */
export const EMBEDDED_MODEL_IDS = ['qwen3-4b', 'smollm3-3b'] as const;
export type EmbeddedModelId = (typeof EMBEDDED_MODEL_IDS)[number];

/** The notice `download ID`: an embedded model's file. */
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
