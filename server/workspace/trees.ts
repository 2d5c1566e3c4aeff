import { chmodSync, readdirSync, rmdirSync, unlinkSync } from 'node:fs';
import { childOf, nameOf, onDisk } from './names.ts';
import { pacer } from './paced.ts';
import { isMissing } from './paths.ts';

/** Removes a folder of the court's own. Unlike `rm`, it opens folders that overlays and commands leave closed to their owner. */
export async function removeTree(root: string, folder = '', pace = pacer()): Promise<void> {
  const place = onDisk(root, folder);
  try {
    chmodSync(place, 0o700);
    for (const entry of readdirSync(place, { withFileTypes: true, encoding: 'buffer' })) {
      const path = childOf(folder, nameOf(entry.name));
      if (entry.isDirectory()) await removeTree(root, path, pace);
      else unlinkSync(onDisk(root, path));
      await pace();
    }
    rmdirSync(place);
  } catch (error) {
    if (!isMissing(error)) throw error;
  }
}
