import { hash } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { fact } from '../../shared/facts/index.ts';
import type { KeySource } from '../../shared/setup.ts';
import { VENDORS } from '../../shared/vendors.ts';
import { CourtError } from '../errors.ts';
import { readOptional, writePrivate } from './files.ts';

type Variables = Record<string, string | undefined>;

/** Shorter values are placeholders such as `ollama`; hiding them would mangle ordinary text. */
const SHORTEST_SECRET = 12;
export const HIDDEN = '[key hidden]';

function readVariables(file: string): Variables {
  // A folder named .env is a Python environment.
  return statSync(file, { throwIfNoEntry: false })?.isFile() ? (parseEnv(readOptional(file)) as Variables) : {};
}

/** Secrets by variable name. They are never copied into `process.env`, so no child process inherits them from here. */
export class Keys {
  readonly files: readonly [saved: string, ...dotenv: string[]];
  private readonly env: Variables;
  private layers: { source: KeySource; variables: Variables }[] = [];
  private readonly secrets = new Set<string>();

  constructor(home: string, env: Variables, cwd: string) {
    this.files = [join(home, 'keys.env'), join(cwd, '.env'), join(home, '.env')];
    this.env = env;
    this.reload();
  }

  reload(): void {
    const [saved, ...dotenv] = this.files;
    this.layers = [
      { source: 'saved', variables: readVariables(saved) },
      { source: 'environment', variables: this.env },
      ...dotenv.map((file) => ({ source: '.env' as const, variables: readVariables(file) })),
    ];
    this.conceal(Object.keys(this.saved));
    this.conceal(Object.values(VENDORS).flatMap((vendor) => vendor.keyVariables));
  }

  get(name: string): string | undefined {
    this.conceal([name]);
    return this.peek(name);
  }

  /** A variable that is no secret. */
  peek(name: string): string | undefined {
    return this.layerOf(name)?.variables[name]?.trim();
  }

  sourceOf(name: string): KeySource | undefined {
    return this.layerOf(name)?.source;
  }

  /** A variable from the same place as the key `name`, so that a stray `.env` cannot redirect a key kept elsewhere. */
  beside(name: string, variable: string): string | undefined {
    return this.layerOf(name)?.variables[variable]?.trim() || undefined;
  }

  /** Null forgets the saved key. */
  set(name: string, value: string | null): void {
    const variables = { ...readVariables(this.files[0]), [name]: value === null ? undefined : cleanKey(value) };
    const lines = Object.entries(variables).flatMap(([key, text]) => (text ? [`${key}='${text}'\n`] : []));
    writePrivate(this.files[0], lines.join(''));
    this.reload();
  }

  /** Marks the values of these variables, overridden ones too, for `redact`. */
  conceal(names: readonly string[]): void {
    for (const { variables } of this.layers) {
      this.hide(names.map((name) => (Object.hasOwn(variables, name) ? variables[name]?.trim() : undefined)));
    }
  }

  hide(values: readonly (string | undefined)[]): void {
    for (const value of values) if (value && value.length >= SHORTEST_SECRET) this.secrets.add(value);
  }

  redact(text: string): string {
    let clean = text;
    for (const secret of this.secrets) clean = clean.replaceAll(secret, HIDDEN);
    return clean;
  }

  private get saved(): Variables {
    return this.layers[0]?.variables ?? {};
  }

  private layerOf(name: string): { source: KeySource; variables: Variables } | undefined {
    return this.layers.find(({ variables }) => Object.hasOwn(variables, name) && variables[name]?.trim());
  }
}

/** A key as people paste it: with spaces around it, in quotes, or after `Bearer`. */
export function cleanKey(pasted: string): string {
  const key = pasted
    .trim()
    .replace(/^(["'])(.*)\1$/, '$2')
    .replace(/^Bearer\s+/i, '');
  if (!/^[!-&(-~]+$/.test(key)) {
    throw new CourtError('bad_input', fact('notAKey'));
  }
  return key;
}

/**
 * Stands for a provider or a program in the name of its key's variable. Names that would be spelt alike there, such as
 * any two in Chinese, are told apart by a digest, so that neither is sent the other's key.
 */
export function variablePart(name: string): string {
  if (/^[a-z0-9]{1,32}$/.test(name)) return name.toUpperCase();
  const words = name.slice(0, 32).match(/[A-Za-z0-9]+/g) ?? [];
  return [...words, hash('sha256', name).slice(0, 6)].join('_').toUpperCase();
}
