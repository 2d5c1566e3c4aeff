import type { Keys } from '../settings/keys.ts';

const REFERENCE = /\$\{(?:env:)?([A-Za-z_]\w*)(?::-([^}]*))?\}/g;
const PLACE_NAME = /(DIR|FOLDER|FILE|PATH|HOME|ROOT|APPDATA|USERPROFILE)$/i;
const SECRET_NAME = /key|token|secret|password|credential|authorization/i;

/** Fills `${NAME}` and `${NAME:-default}` from the keys. */
export function expand(text: string, keys: Keys): string {
  return text.replace(REFERENCE, (_reference, name: string, fallback?: string) => {
    // `get` marks a value as one to hide, which would blank out a folder's name wherever it is shown.
    const value = (PLACE_NAME.test(name) ? keys.beside(name, name) : keys.get(name)) ?? fallback;
    if (value === undefined) throw new Error(`the variable ${name} is not set`);
    return value;
  });
}

export function expandValues(values: Record<string, string> = {}, keys: Keys): Record<string, string> {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, expand(value, keys)]));
}

/** Moves the secrets among pasted variables or headers to the key store, and leaves references to them. */
export function stowSecrets(
  owner: string,
  values: Record<string, string> | undefined,
  keys: Keys,
): Record<string, string> | undefined {
  if (!values) return undefined;
  const stowed = Object.entries(values).map(([name, value]) => {
    const [, scheme = '', secret] = /^(Bearer |Basic |Token )?([\w.~+/=:-]{12,})$/i.exec(value) ?? [];
    if (!secret || !SECRET_NAME.test(name)) return [name, value];
    const variable = `${owner}_${name}`.replace(/\W/g, '_').toUpperCase();
    keys.set(variable, secret);
    return [name, `${scheme}\${${variable}}`];
  });
  return Object.fromEntries(stowed);
}
