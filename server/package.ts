import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';

// Compiled code lies one folder deeper, in dist/.
const ROOT = new URL(import.meta.url.endsWith('.ts') ? '../' : '../../', import.meta.url);

/** A file that ships with the program, such as `assets/protocols`. */
export function packagePath(relative: string): string {
  return fileURLToPath(new URL(relative, ROOT));
}

export function packageVersion(): string {
  return JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version;
}

/** The module `name` beside `base`, whether this runs from source or from the build. */
export function moduleBeside(base: string, name: string): URL {
  return new URL(`./${name}${extname(base)}`, base);
}
