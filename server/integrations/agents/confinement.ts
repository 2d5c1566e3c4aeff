import { existsSync, mkdirSync } from 'node:fs';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { fact } from '../../../shared/facts/index.ts';
import { ModelError } from '../../kernel/ports.ts';
import { typedPath } from '../../typed-path.ts';
import { isInside, realLocation } from '../../workspace/paths.ts';
import { underHome, userHome } from '../../workspace/sandbox/places.ts';
import type { Confinement } from '../../workspace/sandbox/plan.ts';
import type { AgentLaunch } from './process.ts';

/** Where the usual agents keep their login, by the name of their program or package, and the variable that moves it. */
const HOMES: Record<string, { folders: string[]; variable?: string }> = {
  claude: { folders: ['.claude', '.claude.json', '.local/share/claude'], variable: 'CLAUDE_CONFIG_DIR' },
  codex: { folders: ['.codex'], variable: 'CODEX_HOME' },
  gemini: { folders: ['.gemini'], variable: 'GEMINI_CLI_HOME' },
  opencode: { folders: ['.local/share/opencode', '.local/state/opencode', '.config/opencode', '.opencode'] },
};

function loginsOf({ command, args, env }: AgentLaunch): string[] {
  const names = [command, ...args].map((word) => word.split('/node_modules/').at(-1)?.split('/').slice(-3).join('/'));
  const own = Object.entries(HOMES).find(([name]) => names.some((word) => word?.includes(name)))?.[1];
  const [main] = underHome(own?.folders ?? []);
  // It must be able to start before its first login.
  if (main && existsSync(userHome())) mkdirSync(main, { recursive: true });
  return [
    ...underHome(own?.folders ?? []),
    ...(own?.variable && env[own.variable] ? [env[own.variable] as string] : []),
  ];
}

/** A script needs the package that it belongs to, and that package's neighbours. */
function packageOf(file: string, tooWide: (folder: string) => boolean): string {
  const [outer = '', inner] = file.split('/node_modules/');
  if (inner) return join(outer, 'node_modules');
  for (let folder = dirname(file); !tooWide(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, 'package.json')) || existsSync(join(folder, 'pyvenv.cfg'))) return folder;
  }
  return file;
}

/** What a command gets, and besides that the network, its own program and its own login. */
export function confinementOf(launch: AgentLaunch, workspace: string, usual: Confinement): Confinement {
  const tooWide = (folder: string): boolean => isInside(folder, workspace) || isInside(folder, userHome());
  const onPath = (launch.env.PATH ?? '').split(delimiter).map((folder) => join(folder, launch.command));
  const program = [launch.command, ...onPath].find((path) => isAbsolute(path) && existsSync(path));
  // The sandbox would only exit with a number.
  if (!program) throw new ModelError('not_configured', fact('programMissing', { name: launch.command }));
  const files = [program, ...launch.args].filter(
    (path) => isAbsolute(path) && existsSync(path) && !isInside(workspace, path),
  );
  const readable = files
    .flatMap((file) => [file, packageOf(realLocation(file), tooWide)])
    .filter((path) => !tooWide(realLocation(path)));
  const named = (launch.folders ?? []).map((folder) => typedPath(userHome(), folder));
  return {
    ...usual,
    network: true,
    agent: true,
    readable: [...usual.readable, ...readable],
    writable: [...usual.writable, ...loginsOf(launch), ...named],
  };
}
