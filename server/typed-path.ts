import { homedir } from 'node:os';
import { resolve } from 'node:path';

/** The absolute form of a path as people give it where no shell reads it: after `~`, or in the quotes that Windows adds. */
export function typedPath(base: string, typed: string): string {
  return resolve(
    base,
    typed.replace(/^"(.*)"$/, '$1').replace(/^~(?=$|[\\/])/, () => homedir()),
  );
}
