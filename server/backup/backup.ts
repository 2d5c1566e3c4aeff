import { existsSync } from 'node:fs';
import { copyFile, mkdir, open, readdir, rename, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { create } from 'tar';
import { CourtError, messageOf } from '../errors.ts';
import { journalPath } from '../home.ts';
import { explained, openDatabase } from '../journal/database.ts';
import { erasedEdicts } from '../journal/journal.ts';
import { Kept } from '../journal/kept.ts';
import { requireSoundJournal } from '../journal/verify.ts';
import { isCopiedAsItIs } from './contents.ts';
import { withDraft } from './draft.ts';

/** Follows links. A running court renames drafts and erases memorials, so what was listed may be gone by its turn. */
async function copyWhatRemains(from: string, to: string): Promise<void> {
  try {
    const found = await stat(from);
    if (found.isFile()) await copyFile(from, to);
    if (!found.isDirectory()) return;
    await mkdir(to);
    for (const name of await readdir(from)) await copyWhatRemains(join(from, name), join(to, name));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
  }
}

/** Writes the data folder to a new .tar.gz file while the court goes on. Returns how many events it holds. */
export async function backUp(home: string, file: string): Promise<number> {
  if (existsSync(file)) throw new CourtError('conflict', `${file} exists already. Choose another name.`);
  if (!existsSync(dirname(file))) throw new CourtError('bad_input', `There is no folder ${dirname(file)}.`);
  const db = openDatabase(journalPath(home), 'read');
  try {
    // Only a whole backup bears the name.
    return await withDraft(home, dirname(file), async (copy, draft) => {
      // An erasure may be under way, or have been cut short.
      const erased = erasedEdicts(db);
      // The journal goes first, so that every kept file it mentions is there to be copied.
      explained(db, () => db.prepare('VACUUM INTO ?').run(journalPath(copy)));
      const { events } = requireSoundJournal(journalPath(copy));
      for (const name of (await readdir(home)).filter(isCopiedAsItIs)) {
        await copyWhatRemains(join(home, name), join(copy, name));
      }
      await new Kept(copy).clear(erased);
      await create({ file: draft, cwd: copy, gzip: { level: 1 }, mode: 0o600 }, await readdir(copy));
      const written = await open(draft, 'r+');
      await written.sync().finally(() => written.close());
      await rename(draft, file);
      return events;
    });
  } catch (error) {
    throw new CourtError('unavailable', `No backup was made. ${messageOf(error)}`);
  } finally {
    db.close();
  }
}
