import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { CLOCK_GRAIN_MS } from './disk.ts';
import { isDotenv } from './sensitive.ts';

export const HIDDEN = '[key hidden]';

/** Not AUTHOR, AUTH_URL or KEY_FILE, whose values are ordinary text elsewhere. */
export const SECRET_NAME =
  /(KEY|TOKEN|PASS(WORD|WD|PHRASE)?|PWD?|_SK|PIN|CREDENTIALS?|AUTH|DSN|SALT)(_?\d+)?$|SECRET|WEBHOOK|API_?KEY/i;
const URL_WITH_PASSWORD = /:\/\/[^/\s]*:[^/\s]+@/;
/** Shorter values also occur in ordinary text, which hiding them would mangle. */
const SHORTEST_SECRET = 10;
const MAX_DOTENV_BYTES = 1_000_000;
const HARMLESS_VALUE = /^["']?(\d{0,5}|true|false|yes|no|on|off|localhost|development|production|test)["']?\s*$/i;

export type Redact = (text: string) => string;

/** The byte order mark, as text and as three bytes. */
const MARK = /^(\ufeff|\xef\xbb\xbf)?/;
/** A name with its value, or else a line that is no comment, such as the rest of a key that runs over several. */
const ENTRY =
  /^([ \t#]*(?:export[ \t]+)?[\w.-]+[ \t]*=[ \t]*|[ \t]*[\w.-]+:[ \t]+|[ \t]*(?=[^\s#]))((?:"(?:\\.|[^"\\])*"|'[^']*'|`[^`]*`)?[^\r\n]*)/gm;

/** A .env file with its names and without its values, those in comments included. */
export function maskDotenv(text: string, hide = (_value: string): string => HIDDEN): string {
  const [mark = ''] = MARK.exec(text) ?? [];
  const masked = text
    .slice(mark.length)
    .replace(ENTRY, (line, name: string, value: string) =>
      HARMLESS_VALUE.test(value) && !(SECRET_NAME.test(name.replace(/\W+$/, '')) && /\d/.test(value))
        ? line
        : name + hide(value),
    );
  return mark + masked;
}

function secretsIn(file: string): string[] {
  try {
    const stats = statSync(file);
    if (!stats.isFile() || stats.size > MAX_DOTENV_BYTES) return [];
    return Object.entries(parseEnv(new TextDecoder().decode(readFileSync(file))) as Record<string, string>)
      .filter(([name, value]) => SECRET_NAME.test(name) || URL_WITH_PASSWORD.test(value))
      .flatMap(([, value]) => value.split('\n'))
      .filter((value) => value.length >= SHORTEST_SECRET);
  } catch {
    // What the court cannot read, its tools cannot read either.
    return [];
  }
}

/** This runs after every tool call, so a folder is listed again only once its time has changed. */
const listings = new Map<string, { changedAt: number; names: string[] }>();

function dotenvsAtTop(workspace: string): string[] {
  try {
    const changedAt = statSync(workspace).ctimeMs;
    const known = listings.get(workspace);
    if (known?.changedAt === changedAt) return known.names;
    const names = readdirSync(workspace).filter(isDotenv);
    if (Date.now() - changedAt > CLOCK_GRAIN_MS) listings.set(workspace, { changedAt, names });
    return names;
  } catch {
    return [];
  }
}

export function redactorFor(secrets: readonly string[]): Redact {
  const longestFirst = secrets.toSorted((a, b) => b.length - a.length);
  return (text) => longestFirst.reduce((clean, secret) => clean.replaceAll(secret, HIDDEN), text);
}

/** Hides the secrets in the workspace's .env files: those at its top, and the further ones named. */
export function dotenvRedactor(workspace: string, further: readonly string[] = []): Redact {
  return redactorFor([...dotenvsAtTop(workspace), ...further].flatMap((path) => secretsIn(join(workspace, path))));
}
