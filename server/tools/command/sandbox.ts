import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { isInside, realLocation } from '../paths.ts';

/** Where programs keep logins and keys, under the user's home folder. */
const CREDENTIAL_PLACES =
  `.ssh .gnupg .aws .azure .kube .docker .colima .orbstack .netrc .npmrc .pypirc .pgpass .git-credentials
  .password-store .claude .claude.json .codex .gemini .bash_history .zsh_history .mozilla .cargo/credentials.toml
  .config/gcloud .config/gh .config/google-chrome .config/chromium .config/BraveSoftware .local/share/keyrings
  .local/share/opencode .cache/huggingface/token Library/Keychains Library/Cookies`.split(/\s+/);

/** What git runs outside the sandbox the next time that the user calls it. */
const GIT_PROGRAMS = ['.git/hooks', '.git/config'];
/** Hiding /run hides the sockets of Docker and the desktop. These parts of it hold programs and DNS settings. */
const NEEDED_FROM_RUN = ['/run/current-system', '/run/systemd/resolve/stub-resolv.conf', '/run/resolvconf'];

export interface Confinement {
  workspace: string;
  /** Further folders that may be written to. */
  writable: string[];
  /** Files and folders that cannot be seen, except for writable folders inside them. */
  hidden: string[];
  /** Folders inside hidden ones that may be read. */
  readable?: string[];
  network: boolean;
  /** Lets the repository be changed, except for what git runs. Undo could not bring a lost history back. */
  git?: boolean;
}

interface Layer {
  path: string;
  access: 'write' | 'read' | 'none';
}

/** The folders between the workspace and a path inside it. */
function foldersAbove(path: string, workspace: string): string[] {
  const parent = dirname(path);
  return parent !== workspace && parent !== path && isInside(workspace, parent)
    ? [parent, ...foldersAbove(parent, workspace)]
    : [];
}

/** Outer paths first, so that the rule for an inner one overrides. */
function layersOf({ writable, hidden, readable = [], git, ...given }: Confinement): Layer[] {
  const workspace = realLocation(given.workspace);
  const layer = (paths: string[], access: Layer['access']): Layer[] =>
    paths.filter((path) => existsSync(path)).map((path) => ({ path: realLocation(path), access }));
  const repository = (git ? GIT_PROGRAMS : ['.git']).map((path) => join(workspace, path));
  const closed = [
    ...layer(readable, 'read'),
    // An earlier command may have made one of these a link to something hidden.
    ...layer(repository, 'read').filter(({ path }) => repository.includes(path)),
    ...layer([...hidden, ...CREDENTIAL_PLACES.map((place) => join(homedir(), place))], 'none'),
  ];
  // A mount point cannot be renamed. Otherwise a closed path could be moved from under the next command's rule.
  const pinned = closed
    .flatMap(({ path }) => foldersAbove(path, workspace))
    .filter((folder) => !closed.some(({ path }) => isInside(workspace, path) && isInside(path, folder)));
  const open = layer([...new Set([workspace, ...writable, ...pinned])], 'write');
  return [...open, ...closed].sort((a, b) => a.path.length - b.path.length);
}

function bubblewrapArguments(confinement: Confinement): string[] {
  const layers = layersOf(confinement);
  const hiddenFolders = layers.filter(({ path, access }) => access === 'none' && statSync(path).isDirectory());
  const mounts = layers.flatMap((layer) => {
    const { path, access } = layer;
    if (access !== 'none') return [access === 'write' ? '--bind' : '--ro-bind', path, path];
    return hiddenFolders.includes(layer) ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path];
  });
  return [
    ...['--unshare-all', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'],
    ...(confinement.network ? ['--share-net'] : []),
    ...['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc', '--tmpfs', '/tmp', '--tmpfs', '/run'],
    ...NEEDED_FROM_RUN.flatMap((path) => ['--ro-bind-try', path, path]),
    ...mounts,
    // A write to a hidden folder must fail, not vanish.
    ...hiddenFolders.flatMap(({ path }) => ['--remount-ro', path]),
    ...['--chdir', realLocation(confinement.workspace), '--'],
  ];
}

/** In a Seatbelt profile the last rule that matches wins. Paths go in as parameters, so that they stay text. */
function seatbeltArguments(confinement: Confinement, scratch: string): string[] {
  const layers = layersOf({ ...confinement, writable: [...confinement.writable, scratch] });
  const rulesFor = ({ access }: Layer, index: number): string[] => {
    const under = `(subpath (param "P${index}"))`;
    if (access === 'write')
      return [`(allow file-read-data file-write* ${under})`, `(deny file-write-unlink (literal (param "P${index}")))`];
    return [`(${access === 'read' ? 'allow' : 'deny'} file-read-data ${under})`, `(deny file-write* ${under})`];
  };
  const profile = [
    '(version 1)',
    '(allow default)',
    '(deny file-write* network* appleevent-send lsopen signal)',
    '(allow signal (target same-sandbox))',
    '(deny mach-lookup (global-name "com.apple.SecurityServer") (global-name "com.apple.coreservices.launchservicesd"))',
    '(allow file-write* (literal "/dev/null") (literal "/dev/tty") (literal "/dev/dtracehelper") (subpath "/dev/fd"))',
    '(allow network* (local unix-socket (subpath (param "SCRATCH"))) (remote unix-socket (subpath (param "SCRATCH"))))',
    confinement.network
      ? '(allow network* (local ip) (remote ip) (remote unix-socket (path-literal "/private/var/run/mDNSResponder")))'
      : '',
    ...layers.flatMap(rulesFor),
  ];
  const parameters = layers.flatMap(({ path }, index) => ['-D', `P${index}=${path}`]);
  return ['-p', profile.join('\n'), '-D', `SCRATCH=${realLocation(scratch)}`, ...parameters];
}

/** The program and arguments to put before a command. `scratch` is its temporary folder on macOS. */
export function sandboxPrefix(confinement: Confinement, scratch: string): [string, ...string[]] {
  return process.platform === 'darwin'
    ? ['/usr/bin/sandbox-exec', ...seatbeltArguments(confinement, scratch)]
    : ['bwrap', ...bubblewrapArguments(confinement)];
}

let problem: string | null | undefined;

function trySandbox(): string | null {
  if (process.platform !== 'linux' && process.platform !== 'darwin') return 'this system has none';
  const folder = import.meta.dirname;
  const [program, ...args] = sandboxPrefix({ workspace: folder, writable: [], hidden: [], network: false }, folder);
  const { error, status, stderr } = spawnSync(program, [...args, '/bin/sh', '-c', 'exit 0'], { timeout: 10_000 });
  if ((error as NodeJS.ErrnoException | undefined)?.code === 'ENOENT') return `${program} is not installed`;
  return status === 0 ? null : `it does not start here (${error?.message ?? String(stderr).trim()})`;
}

/** Why there is no sandbox on this machine, or null if there is one. It is tried once, for real. */
export function sandboxProblem(): string | null {
  if (problem === undefined) problem = trySandbox();
  return problem;
}
