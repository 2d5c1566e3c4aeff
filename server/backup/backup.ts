import { existsSync } from 'node:fs';
import { copyFile, mkdir, mkdtemp, readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { create } from 'tar';
import { CourtError, messageOf } from '../errors.ts';
import { journalPath } from '../home.ts';
import { openDatabase } from '../journal/database.ts';
import { requireSoundJournal } from '../journal/verify.ts';
import { isCopiedAsItIs } from './contents.ts';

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
  const db = openDatabase(journalPath(home), 'read');
  const copy = await mkdtemp(join(home, 'backup.'));
  try {
    // The journal goes first, so that every kept file it mentions is there to be copied.
    db.prepare('VACUUM INTO ?').run(journalPath(copy));
    const { events } = requireSoundJournal(journalPath(copy));
    for (const name of (await readdir(home)).filter(isCopiedAsItIs)) {
      await copyWhatRemains(join(home, name), join(copy, name));
    }
    await create({ file, cwd: copy, gzip: { level: 1 }, mode: 0o600 }, await readdir(copy));
    return events;
  } catch (error) {
    await rm(file, { force: true });
    throw new CourtError('unavailable', `No backup was made. ${messageOf(error)}`);
  } finally {
    db.close();
    await rm(copy, { recursive: true, force: true });
  }
}
