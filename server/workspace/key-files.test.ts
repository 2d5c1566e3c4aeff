import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratchFolder, treeOf } from '../../tests/workspace/support.ts';
import { keyFilesIn } from './key-files.ts';

const folder = fc.constantFrom('a', 'b', 'a/b', 'a/b/c', 'b/a', 'b/b/c');
const step = fc.record({
  verb: fc.constantFrom('key', 'key', 'make', 'move', 'remove', 'follow', 'ask'),
  folder,
  to: folder,
});

test('however folders under watch are made, moved and removed, every file of keys is found at once', async () => {
  const play = async (steps) => {
    const root = scratchFolder({ 'a/b/c/x': '', 'b/x': '' });
    await keyFilesIn(root, '', true);
    for (const { verb, folder: name, to } of [...steps, { verb: 'ask', folder: '' }]) {
      const place = join(root, name);
      if (verb === 'key' || verb === 'make') mkdirSync(place, { recursive: true });
      if (verb === 'key') writeFileSync(join(place, '.env'), '');
      if (verb === 'remove') rmSync(place, { recursive: true, force: true });
      try {
        if (verb === 'move') renameSync(place, join(root, to));
      } catch {
        // Not every move is possible.
      }
      if (verb !== 'follow' && verb !== 'ask') continue;
      const there = Object.keys(treeOf(root)).filter((path) => path.endsWith('.env'));
      expect((await keyFilesIn(root, '', verb === 'follow')).sort()).toEqual(there.sort());
    }
  };
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 25 }), play), {
    seed: 1421,
    numRuns: 150,
  });
});

test.runIf(process.platform === 'linux')(
  'a file of keys is found although the kernel has dropped the news of it',
  async () => {
    const root = scratchFolder({ 'busy/0': '', 'busy/1': '', 'quiet/x': '' });
    await keyFilesIn(root, '', true);
    const queued = Number(readFileSync('/proc/sys/fs/inotify/max_queued_events', 'latin1'));
    for (let count = 0; count <= queued; count += 1) writeFileSync(join(root, `busy/${count % 2}`), 'x', { flag: 'a' });
    writeFileSync(join(root, 'quiet/.env'), '');
    expect(await keyFilesIn(root, '')).toEqual(['quiet/.env']);
  },
);
