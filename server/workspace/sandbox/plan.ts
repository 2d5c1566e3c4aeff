import { chmodSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, relative } from 'node:path';
import { packagePath } from '../../package.ts';
import type { Overlay } from '../drafts/scan.ts';
import { keyFilesIn } from '../key-files.ts';
import { type Bounds, isInside, realLocation } from '../paths.ts';
import { keysBehind } from '../placeholders.ts';
import { removeTree } from '../trees.ts';
import { cacheFolder, cacheLayers } from './caches.ts';
import { gitFiles, gitSettings, type Repository, repositoryAround } from './git.ts';
import { arrange, type Layer, liesIn, type Upper } from './layers.ts';
import { type KeyFile, keyFileAt, writeMasks } from './masks.ts';
import { baseLayers, LOGINS, layersAt, PACKAGE_SETTINGS, underHome, userHome } from './places.ts';

/** Where a sandbox on Linux finds what the court provides. */
const [PROVIDED, PROGRAMS] = ['/run/vermilion/etc', '/run/vermilion/bin'];

/** Plain JSON, so that another machine can run it. */
export interface Confinement {
  /** What it may do in the workspace: write on a draft, write for real, or only read. */
  access: 'draft' | 'write' | 'read';
  network: boolean;
  /** Further folders that it may write to, for real. */
  writable: string[];
  /** Further files and folders that it may read. Files of keys in them are not hidden. */
  readable: string[];
  /** The court's own data and keys, which nothing opens. */
  hidden: string[];
  /** An outside agent, which may keep its login in the keychain. */
  agent?: boolean;
}

export interface Plan {
  layers: Layer[];
  variables: Record<string, string>;
  /** A folder to put first on the PATH. */
  programs?: string;
  overlays: Overlay[];
  /** The files of keys that hold placeholders. */
  masked: KeyFile[];
  /** To be hidden in its output, should it find them in an opened file or in a repository's history. */
  keys: string[];
  /** A git folder outside the workspace, by its path from there. */
  outerGit?: string;
}

function upperIn(folder: string, name: string): Upper {
  const [upper, work] = [join(folder, name), join(folder, `${name}.work`)];
  for (const made of [upper, work]) mkdirSync(made, { recursive: true });
  return { upper, work };
}

/** Does the slow part of planning ahead of the first command. */
export async function warmUp({ workspace, home }: Bounds): Promise<void> {
  await Promise.all([gitSettings(workspace), keyFilesIn(repositoryAround(workspace)?.top ?? workspace, home)]);
}

async function keyFilesFor(home: string, { top, outerGit }: Repository, opened: string[]): Promise<KeyFile[]> {
  const inside = (await keyFilesIn(top, home)).flatMap((path) => keyFileAt(top, path) ?? []);
  const further = [...underHome(PACKAGE_SETTINGS), ...opened, ...(outerGit ? [join(outerGit, 'config')] : [])];
  const keys = [
    ...inside.filter(({ file }) => isInside(top, file)),
    ...further.flatMap((file) => keyFileAt('/', file) ?? []),
  ];
  return [...new Map(keys.map((key) => [key.file, key])).values()];
}

/** Git's settings, the package caches and a temporary folder. */
function provisions(
  bounds: Bounds,
  folder: string,
  drafts: boolean,
  files: (at: string) => Record<string, string>,
): Pick<Plan, 'layers' | 'variables'> {
  const linux = process.platform === 'linux';
  const provided = join(folder, 'provided');
  mkdirSync(provided, { recursive: true });
  for (const [name, content] of Object.entries(files(linux ? PROVIDED : provided)))
    writeFileSync(join(provided, name), content);
  const common = {
    npm_config_update_notifier: 'false',
    GIT_OPTIONAL_LOCKS: '0',
    GIT_DISCOVERY_ACROSS_FILESYSTEM: '1',
    GIT_CONFIG_GLOBAL: join(linux ? PROVIDED : provided, 'gitconfig'),
  };
  if (linux) {
    const [CARGO_HOME = '', GOPATH = ''] = underHome(['.cargo', 'go']);
    const layers: Layer[] = [
      { path: PROVIDED, access: 'read', source: provided },
      { path: PROGRAMS, access: 'read', source: packagePath('assets/sandbox') },
      ...cacheLayers(bounds, drafts ? (name) => upperIn(folder, name) : undefined),
    ];
    return { layers, variables: { ...common, HOME: homedir(), TMPDIR: '/tmp', CARGO_HOME, GOPATH } };
  }
  // A profile cannot put one folder in place of another, so programs are told where to look.
  const [npmrc, caches, TMPDIR] = [join(userHome(), '.npmrc'), cacheFolder(bounds), join(folder, 'tmp')];
  if (existsSync(npmrc))
    writeFileSync(join(provided, 'npmrc'), keyFileAt('/', npmrc)?.placeholder ?? readFileSync(npmrc));
  for (const made of [caches, TMPDIR]) mkdirSync(made, { recursive: true });
  const moved = ['XDG_CACHE_HOME', 'npm_config_cache', 'PIP_CACHE_DIR', 'CARGO_HOME', 'GOPATH', 'GOCACHE'];
  return {
    layers: [...layersAt([provided], 'read'), ...layersAt([caches, TMPDIR], 'write')],
    variables: {
      ...common,
      ...Object.fromEntries(moved.map((name) => [name, join(caches, name)])),
      TMPDIR,
      npm_config_userconfig: join(provided, 'npmrc'),
    },
  };
}

/** Decides what a confined program sees, and writes what that needs into `folder`. Takes real paths. */
export async function planSandbox(
  bounds: Bounds,
  folder: string,
  { access, readable, writable, hidden }: Confinement,
): Promise<Plan> {
  const { workspace, home } = bounds;
  const repository = repositoryAround(workspace) ?? { top: workspace };
  const { top, outerGit } = repository;
  const opened = [...readable, ...writable].map((path) => realLocation(path));
  const closed = hidden.map((path) => realLocation(path));
  const [keys, settings] = await Promise.all([
    keyFilesFor(home, repository, opened),
    gitSettings(workspace),
    removeTree(join(folder, 'masks')),
  ]);
  // Opening a folder around the project does not open the project's keys.
  const within = opened.filter((path) => isInside(top, path));
  const masked = keys.filter(
    ({ file }) => !liesIn(isInside(top, file) ? within : opened, file) || closed.includes(file),
  );
  const maskedFiles = masked.map(({ file }) => file);

  const roots = outerGit ? [workspace, outerGit] : [workspace];
  // The layers of an overlay may not lie in one another. Around the data folder, each placeholder is a mount instead.
  const layered = access === 'draft' ? roots.filter((root) => !isInside(root, folder)) : [];
  const overlays: Overlay[] = [];
  function layerOver(path: string, at: number): Layer {
    if (access !== 'draft') return { path, access };
    const { upper, work } = upperIn(folder, `draft${at}`);
    chmodSync(upper, statSync(path).mode & 0o7777);
    overlays.push({ path: relative(workspace, path), upper });
    const own = layered.includes(path) ? masked.filter(({ file }) => isInside(path, file)) : [];
    const masks = join(folder, 'masks', `${at}`);
    if (own.length > 0) writeMasks(masks, path, own);
    return { path, access, lower: own.length > 0 ? [path, masks] : [path], upper, work };
  }
  function placeholderLayer({ file, placeholder }: KeyFile, at: number): Layer[] {
    if (liesIn(layered, file)) return [];
    const source = join(folder, `placeholder${at}`);
    writeFileSync(source, placeholder);
    return [{ path: file, access: 'read', source }];
  }
  const outside = (paths: string[]): string[] => paths.filter((path) => !isInside(workspace, realLocation(path)));
  const inTree = maskedFiles.filter((file) => isInside(top, file));
  const provided = provisions(bounds, folder, access === 'draft', (at) => gitFiles(settings, top, inTree, at));
  const layers = arrange([
    ...baseLayers(workspace),
    ...layersAt(outside([top, ...readable, ...underHome(PACKAGE_SETTINGS)]), 'read'),
    ...provided.layers,
    ...layersAt(
      underHome(LOGINS).filter((path) => !opened.some((open) => isInside(realLocation(path), open))),
      'none',
    ),
    ...layersAt(outside(writable), 'write'),
    ...roots.map(layerOver),
    ...masked.flatMap(placeholderLayer),
    ...layersAt(
      closed.filter((path) => path !== workspace && !maskedFiles.includes(path)),
      'none',
    ),
  ]);
  const toHide = keys.flatMap((key) => keysBehind(key, !masked.includes(key)));
  return {
    layers,
    variables: provided.variables,
    programs: access === 'draft' ? PROGRAMS : undefined,
    overlays,
    masked,
    keys: toHide,
    outerGit: outerGit && relative(workspace, outerGit),
  };
}
