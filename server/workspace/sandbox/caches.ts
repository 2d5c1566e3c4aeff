import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { hashOf } from '../disk.ts';
import { type Bounds, isInside, realLocation } from '../paths.ts';
import { placeholderOf } from '../placeholders.ts';
import { statsAt } from '../sight.ts';
import type { Layer, Upper } from './layers.ts';
import { PACKAGE_CACHES, userHome } from './places.ts';

/** What commands download is kept for the next ones in that workspace, and never enters the user's own caches. */
export function cacheFolder({ home, workspace }: Bounds): string {
  return join(home, 'caches', hashOf(workspace).slice(0, 16));
}

/** Those of a CARGO_HOME that is shown at `path`, where the usual ones are not looked for. */
function cargoLogins(cargoHome: string, path: string, { work }: Upper): Layer[] {
  return ['credentials', 'credentials.toml', 'config', 'config.toml'].flatMap((name): Layer[] => {
    const file = join(cargoHome, name);
    const placeholder = existsSync(file) && placeholderOf(`.cargo/${name}`, readFileSync(file));
    if (!placeholder) return [];
    writeFileSync(`${work}.${name}`, placeholder);
    return [{ path: join(path, name), access: 'read', source: `${work}.${name}` }];
  });
}

/** Where there are overlays, each lies over the user's cache, so that what they have need not be fetched again. */
export function cacheLayers(bounds: Bounds, upperFor?: (name: string) => Upper): Layer[] {
  const home = userHome();
  if (!existsSync(home) || home === '/') return [];
  return ['.cache', ...PACKAGE_CACHES].flatMap((name): Layer[] => {
    const path = join(home, name);
    const users = (name === '.cargo' && process.env.CARGO_HOME) || path;
    const own = name.replaceAll('/', '-');
    const source = join(cacheFolder(bounds), own);
    const layered = upperFor && name !== '.cache' && existsSync(users);
    if (
      isInside(bounds.workspace, path) ||
      isInside(path, bounds.workspace) ||
      (!layered && name.startsWith('.cache/'))
    )
      return [];
    mkdirSync(source, { recursive: true });
    if (!layered) return [{ path, access: 'write', source }];
    const upper = upperFor(`cache${own}`);
    const logins = users === path ? [] : cargoLogins(users, path, upper);
    return [{ path, access: 'draft', lower: [realLocation(users), source], ...upper }, ...logins];
  });
}

/** Two overlays cannot share an upper folder, so each command has its own, which is moved into the shared one afterwards. */
export function mergeCache(upper: string, shared: string): void {
  for (const folder of [upper, shared]) chmodSync(folder, 0o700);
  for (const entry of readdirSync(upper, { withFileTypes: true })) {
    const [from, to] = [join(upper, entry.name), join(shared, entry.name)];
    const there = statsAt(to);
    if (entry.isDirectory() && there?.isDirectory()) mergeCache(from, to);
    else {
      if (there?.isDirectory() || entry.isDirectory()) rmSync(to, { recursive: true, force: true });
      if (entry.isDirectory()) chmodSync(from, 0o700);
      renameSync(from, to);
    }
  }
}
