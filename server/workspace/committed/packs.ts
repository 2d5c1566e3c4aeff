import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { hashOf } from '../disk.ts';
import { entriesOf } from '../names.ts';
import type { Cover } from '../sandbox/masks.ts';
import { statsAt } from '../sight.ts';
import { removeTree } from '../trees.ts';
import type { KeyBlob } from './blobs.ts';
import type { Held, Holdings } from './holdings.ts';
import { asBlob, idsInPack, loosePath, type Objects } from './objects.ts';

const ENDINGS = ['.pack', '.idx', '.rev'];
/** It copies what is packed already, and looks for no new deltas. */
const PACK = ['-c', 'pack.writeReverseIndex=true', 'pack-objects', '-q', '--window=0', '--delta-base-offset'];

const looseOf = ({ shown }: KeyBlob): Buffer => deflateSync(asBlob(shown));

/**
 * Makes a pack of the same objects, with placeholders under the ids of the blobs. Git packs a loose object without
 * hashing it, but prefers a packed one. So the others are first taken out of the real pack's reach.
 */
async function copyMasked(objects: Objects, pack: string, blobs: KeyBlob[], folder: string): Promise<void> {
  const work = `${folder}.part`;
  await removeTree(work);
  const own = { GIT_OBJECT_DIRECTORY: join(work, 'objects') };
  mkdirSync(join(own.GIT_OBJECT_DIRECTORY, 'pack'), { recursive: true, mode: 0o700 });
  const [ids, masked] = [idsInPack(`${pack}.idx`, objects.algorithm), new Set(blobs.map(({ id }) => id))];
  const reaching = { ...own, GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects.folder) };
  await objects.run(
    [...PACK, join(own.GIT_OBJECT_DIRECTORY, 'pack', 'pack')],
    ids.filter((id) => !masked.has(id)),
    reaching,
  );
  for (const blob of blobs) {
    const file = loosePath(own.GIT_OBJECT_DIRECTORY, blob.id);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, looseOf(blob));
  }
  await objects.run([...PACK, join(work, 'made')], ids, own);
  await removeTree(own.GIT_OBJECT_DIRECTORY);
  for (const name of entriesOf(work, '').keys()) renameSync(join(work, name), join(work, `pack${extname(name)}`));
  renameSync(work, folder);
}

/** What stands in for each file of the repository that holds a blob of keys. The copies of packs are kept while they fit. */
export function coversOf(holdings: Holdings, { blobs, loose, packs }: Held): Promise<Cover[]> {
  const { objects, cache } = holdings;
  const blobOf = (id: string): KeyBlob => blobs.get(id) as KeyBlob;
  return holdings.inTurn(async () => {
    const covers: Cover[] = loose.map((id) => ({
      file: loosePath(objects.folder, id),
      placeholder: looseOf(blobOf(id)),
    }));
    const unused = new Set(entriesOf(cache, 'packs').keys());
    for (const [pack, ids] of packs) {
      const name = hashOf([basename(pack), ...ids.toSorted().map((id) => blobOf(id).shown)].join()).slice(0, 32);
      const folder = join(cache, 'packs', name);
      if (!unused.delete(name)) await copyMasked(objects, pack, ids.map(blobOf), folder);
      for (const ending of ENDINGS)
        if (statsAt(pack + ending)) covers.push({ file: pack + ending, source: join(folder, `pack${ending}`) });
    }
    for (const name of unused) await removeTree(join(cache, 'packs', name));
    return covers;
  });
}
