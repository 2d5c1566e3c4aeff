/** Long names of options, each with its letter if it has one. */
type Options = Record<string, string>;

export interface Arguments {
  words: string[];
  options: Map<string, string>;
}

/**
 * Only known options are taken as options, since a payload may well begin with a dash: `"- first finding"`.
 * `util.parseArgs` would read that as a group of letters.
 */
export function readArguments(args: readonly string[], valued: Options, switches: Options = {}): Arguments {
  const named = (options: Options, flag: string): string | undefined =>
    Object.keys(options).find((name) => flag === `--${name}` || (options[name] && flag === `-${options[name]}`));
  const words: string[] = [];
  const options = new Map<string, string>();
  const rest = [...args];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [, flag = word, joined] = /^(--[\w-]+)=(.*)$/s.exec(word) ?? [];
    const withValue = named(valued, flag);
    const name = withValue ?? named(switches, flag);
    if (word === '--') words.push(...rest.splice(0));
    else if (name) {
      const value = withValue ? (joined ?? rest.shift()) : '';
      if (value === undefined) throw new Error(`${flag} needs a value.`);
      options.set(name, value);
    } else if (/^--[a-z][\w-]*$/.test(flag)) throw new Error(`There is no option ${flag}.`);
    else words.push(word);
  }
  return { words, options };
}
