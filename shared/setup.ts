import type { Budget } from './settings/index.ts';
import type { ProviderKind } from './settings/providers.ts';

export type KeySource = 'saved' | 'environment' | '.env';

/** The embedded provider's name for its default model. */
export const EMBEDDED_MODEL_ID = 'qwen3-4b';

/** The notice `download`: the embedded model's file. */
export interface DownloadState {
  label: string;
  license: string;
  repository: string;
  bytes: number;
  received: number;
  status: 'absent' | 'downloading' | 'checking' | 'ready';
  error?: string;
}

/** Says where a key comes from, and never what it is. */
export interface ProviderView {
  name: string;
  kind: ProviderKind;
  baseUrl?: string;
  file?: string;
  apiKeyEnv?: string;
  keySource?: KeySource;
}

/** The notice `settings`, and `GET /api/settings`. */
export interface SettingsView {
  /** Null until the user has chosen one: the page then shows its first-run screen. */
  model: string | null;
  /** Why court.yaml is refused. */
  problem: string | null;
  providers: ProviderView[];
  /** The officials that have a model of their own. */
  officialModels: Record<string, string>;
  embeddings: string;
  budget: Budget;
  /** Every key variable that the settings name. */
  keys: { name: string; source?: KeySource }[];
}

/** `GET /api/settings/file` */
export interface SettingsFile {
  path: string;
  /** Null when the file seems to hold a secret, which must not reach the browser. */
  text: string | null;
}

/** `POST /api/models/connect` */
export interface Connection {
  model: string;
  ms: number;
  /** The model made the tool call it was asked for. Without that, officials can only talk. */
  callsTools: boolean;
}
