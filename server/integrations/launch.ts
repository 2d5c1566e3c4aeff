import { existsSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Court } from '../court.ts';
import { expand, expandValues } from '../settings/variables.ts';
import { typedPath } from '../typed-path.ts';
import { commandEnvironment } from '../workspace/commands/environment.ts';

/** Beyond what a command gets: the way to the network, and to the place where a program keeps its sign-in. */
const FURTHER = /^(XDG_\w+|(HTTPS?|ALL|NO)_PROXY|DBUS_SESSION_BUS_ADDRESS)$/i;
const RELATIVE = /^\.\.?([\\/]|$)/;

export interface Launch {
  command: string;
  args: string[];
  env: Record<string, string>;
  cwd: string;
}

/**
 * How to start an outside program. It gets the variables that its settings name, and none of the court's keys. It does
 * not start in the workspace, where `npx` would run, outside the sandbox, a package that an official had written.
 */
export function launchOf(
  program: { command?: string; args?: string[]; env?: Record<string, string>; cwd?: string },
  { home, workspace, settings: { keys } }: Court,
): Launch {
  const fill = (text: string): string =>
    expand(
      text.replaceAll(`\${workspaceFolder}`, () => workspace),
      keys,
    );
  const word = (text: string): string => (!program.cwd && RELATIVE.test(text) ? resolve(workspace, text) : fill(text));
  const cwd = program.cwd ? typedPath(workspace, fill(program.cwd)) : join(home, 'programs');
  if (!program.cwd) mkdirSync(cwd, { recursive: true });
  // Node would report this as a missing program.
  if (!existsSync(cwd)) throw new Error(`its cwd, ${cwd}, does not exist`);
  const inherited = commandEnvironment(Object.keys(process.env).filter((name) => FURTHER.test(name)));
  return {
    command: word(program.command ?? ''),
    args: (program.args ?? []).map(word),
    env: { ...inherited, ...expandValues(program.env, keys) },
    cwd,
  };
}
