import { t } from './words.ts';

export type Args = Record<string, unknown>;
/** Each argument as the user edits it: a string as itself, anything else as JSON. */
export type Edits = Record<string, string>;

export function editsOf(args: Args): Edits {
  return Object.fromEntries(
    Object.entries(args).map(([name, value]) => [name, typeof value === 'string' ? value : JSON.stringify(value)]),
  );
}

/** The arguments after the edits, or undefined if nothing was changed. Throws on JSON that does not parse. */
export function editedArgs(args: Args, edits: Edits): Args | undefined {
  const original = editsOf(args);
  const changed = Object.entries(edits).filter(([name, text]) => text !== original[name]);
  if (changed.length === 0) return undefined;
  const parsed = changed.map(([name, text]) => {
    try {
      return [name, typeof args[name] === 'string' ? text : JSON.parse(text)];
    } catch {
      throw new Error(t('notJson', { name }));
    }
  });
  return { ...args, ...Object.fromEntries(parsed) };
}
