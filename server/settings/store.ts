import { unwatchFile, watchFile } from 'node:fs';
import { join } from 'node:path';
import { fact, rewritten, type Sentence } from '../../shared/facts/index.ts';
import type { Settings } from '../../shared/settings/index.ts';
import { CourtError, causeOf, problemOf } from '../errors.ts';
import { applyEdits, type Edit } from './edit.ts';
import { readOptional, writePrivate } from './files.ts';
import { Keys } from './keys.ts';
import { parseSettings, SETTINGS_FILE } from './parse.ts';

/** Polling sees what file events miss: editors that replace the file, symbolic links, container mounts. */
export const WATCH_INTERVAL_MS = 500;

/** The variables that settings name, in fields such as `apiKeyEnv`. */
export function namedVariables(settings: unknown): string[] {
  if (typeof settings !== 'object' || settings === null) return [];
  return Object.entries(settings).flatMap(([field, value]) =>
    field.endsWith('Env') && typeof value === 'string' ? [value] : namedVariables(value),
  );
}

/** court.yaml and the keys. `current` is always valid: a broken file leaves the last good settings in force. */
export class SettingsStore {
  readonly home: string;
  readonly file: string;
  readonly keys: Keys;
  current: Settings = parseSettings('');
  /** Why the file on disk is refused. */
  problem: Sentence | null = null;
  /** False while the file has been broken ever since start-up, so that `current` is only the defaults. */
  loaded = false;
  private parsed?: { text: string; settings: Settings };
  private readonly listeners = new Set<(settings: Settings) => void>();

  constructor(home: string, options: { env?: Record<string, string | undefined>; cwd?: string } = {}) {
    this.home = home;
    this.file = join(home, SETTINGS_FILE);
    this.keys = new Keys(home, options.env ?? process.env, options.cwd ?? process.cwd());
    this.reload();
  }

  /** Called when the settings, the problem or a key may have changed. Returns the way to stop listening. */
  onChange(listener: (settings: Settings) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  text(): string {
    return readOptional(this.file);
  }

  /** Writes nothing unless the result is valid. */
  edit(edits: readonly Edit[], check?: (before: Settings, after: Settings) => void): void {
    const text = this.text();
    let before: Settings;
    try {
      before = this.parse(text);
    } catch (error) {
      throw new CourtError('conflict', fact('settingsBroken', { cause: causeOf(error) }));
    }
    let edited: string;
    try {
      edited = applyEdits(text, edits);
    } catch (error) {
      throw new CourtError('bad_input', fact('changeUnfit', { path: SETTINGS_FILE, cause: causeOf(error) }));
    }
    check?.(before, this.parse(edited));
    this.replace(edited);
  }

  replace(text: string): void {
    this.parse(text);
    writePrivate(this.file, text);
    this.reload();
  }

  /** Null forgets the saved key. */
  setKey(name: string, value: string | null): void {
    this.keys.set(name, value);
    this.reload();
  }

  readonly reload = (): void => {
    try {
      this.keys.reload();
      const settings = this.parse(this.text());
      // The same object for the same settings spares listeners needless restarts.
      if (JSON.stringify(settings) !== JSON.stringify(this.current)) this.current = settings;
      this.keys.conceal(namedVariables(settings));
      this.problem = null;
      this.loaded = true;
    } catch (error) {
      this.problem = this.redacted(problemOf(error));
    }
    for (const listener of this.listeners) {
      try {
        listener(this.current);
      } catch (error) {
        this.problem = fact('settingsUnapplied', { cause: this.redacted(causeOf(error)) });
      }
    }
  };

  /** With every known key taken out. */
  redacted(sentence: Sentence): Sentence {
    return rewritten(sentence, (text) => this.keys.redact(text));
  }

  watch(): void {
    for (const file of this.watched) watchFile(file, { interval: WATCH_INTERVAL_MS, persistent: false }, this.reload);
  }

  close(): void {
    for (const file of this.watched) unwatchFile(file, this.reload);
  }

  /** One save meets the same text three times: when it is checked, read back, and noticed on disk. */
  private parse(text: string): Settings {
    if (this.parsed?.text !== text) this.parsed = { text, settings: parseSettings(text) };
    return this.parsed.settings;
  }

  private get watched(): Set<string> {
    return new Set([this.file, ...this.keys.files]);
  }
}
