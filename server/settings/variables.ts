import { fact } from '../../shared/facts/index.ts';
import { CourtError, ToldError } from '../errors.ts';
import { HIDDEN, type Keys, variablePart } from './keys.ts';

const REFERENCE = /\$\{(?:env:)?([A-Za-z_]\w*)(?::-([^}]*))?\}/g;
const PLACE_NAME = /(DIR|FOLDER|FILE|PATH|HOME|ROOT|APPDATA|USERPROFILE)$/i;
const SECRET_NAME = /key|token|secret|password|credential|authorization/i;
/** Printable ASCII without a space or a quote, which is what the key store takes. */
const SECRET_VALUE = /^(?:Bearer |Basic |Token )?([!#-&(-~]{12,})$/i;

/** Fills `${NAME}` and `${NAME:-default}` from the keys. */
export function expand(text: string, keys: Keys): string {
  return text.replace(REFERENCE, (_reference, name: string, fallback?: string) => {
    // `get` marks a value as one to hide, which would blank out a folder's name wherever it is shown.
    const value = (PLACE_NAME.test(name) ? keys.peek(name) : keys.get(name)) ?? fallback;
    if (value === undefined) throw new ToldError(fact('variableUnset', { name }));
    return value;
  });
}

export function expandValues(values: Record<string, string> = {}, keys: Keys): Record<string, string> {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, expand(value, keys)]));
}

type Values = Record<string, string>;

/** The settings of an MCP server or an agent. */
interface Program {
  env?: Values;
  headers?: Values;
  oauth?: Values;
}

function mapValues<Entry extends Program>(
  program: Entry,
  change: (name: string, value: string, field: keyof Program) => string,
): Entry {
  const changed = (['env', 'headers', 'oauth'] as const).flatMap((field) => {
    const entries = Object.entries(program[field] ?? {}).map(([name, value]) => [name, change(name, value, field)]);
    return program[field] ? [[field, Object.fromEntries(entries)]] : [];
  });
  return { ...program, ...Object.fromEntries(changed) };
}

function secretIn(name: string, value: string): string | undefined {
  return SECRET_NAME.test(name) && !value.includes('${') ? SECRET_VALUE.exec(value)?.[1] : undefined;
}

/** For the page: without the secrets that were typed into court.yaml itself. */
export function hideSecrets<Entry extends Program>(program: Entry): Entry {
  return mapValues(program, (name, value) => (secretIn(name, value) ? HIDDEN : value));
}

/**
 * Moves the secrets among variables and headers to the key store, and leaves references to them. One that comes back
 * hidden is taken from the settings `before`.
 */
export function stowSecrets<Entry extends Program>(
  owner: { kind: 'MCP' | 'AGENT'; name: string; was?: string; before: Program | undefined },
  program: Entry,
  keys: Keys,
): Entry {
  return mapValues(program, (name, given, field) => {
    const value = given === HIDDEN ? owner.before?.[field]?.[name] : given;
    if (value === undefined) throw new CourtError('bad_input', fact('valueHidden', { name }));
    const [variable = '', former = ''] = [owner.name, owner.was ?? owner.name].map(
      (of) => `${owner.kind}_${variablePart(of)}_${name.replace(/\W/g, '_').toUpperCase()}`,
    );
    // Or a later entry with the old name would save its own key over this one's.
    const moves = former !== variable && keys.sourceOf(former) === 'saved' && value.includes(`\${${former}}`);
    if (moves) {
      keys.set(variable, keys.get(former) ?? null);
      return value.replace(`{${former}}`, `{${variable}}`);
    }
    const secret = secretIn(name, value);
    if (!secret) return value;
    keys.set(variable, secret);
    return `${value.slice(0, -secret.length)}\${${variable}}`;
  });
}
