import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fact } from '../../shared/facts/index.ts';
import { CourtError, messageOf } from '../errors.ts';
import { journalPath } from '../home.ts';
import { openDatabase } from '../journal/database.ts';
import { requireSoundJournal } from '../journal/verify.ts';
import type { Handle } from '../kernel/handle.ts';
import { isReplacedByRestore } from './contents.ts';
import { withDraft } from './draft.ts';

// A restore moves through these two folders, so that one cut short by a crash is finished at the next start.
const STAGED = 'restore.staged';
const MOVING = 'restore.moving';

const REVIEW_FIRST = fact('restored');

function asideFolder(home: string): string {
  const time = statSync(join(home, STAGED)).mtime.toISOString().replaceAll(/[:.]/g, '-');
  return join(home, `before-restore-${time}`);
}

export interface Staged {
  /** The folder that the present data will move to. */
  aside: string;
  /** Where the backup's edicts worked. */
  workspaces: string[];
}

function workspacesIn(journal: string): string[] {
  const db = openDatabase(journal, 'read');
  try {
    return db
      .prepare<[], string>(
        "SELECT DISTINCT payload ->> 'workspace' FROM events WHERE type = 'edict_issued' AND payload IS NOT NULL",
      )
      .pluck()
      .all();
  } finally {
    db.close();
  }
}

/** Unpacks and checks a backup, and changes nothing else. */
export async function stageRestore(home: string, file: string): Promise<Staged> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    throw new CourtError('bad_input', `There is no file ${file}.`);
  const { extract } = await import('tar');
  mkdirSync(home, { recursive: true, mode: 0o700 });
  try {
    return await withDraft(home, home, async (unpacked) => {
      await extract({ file, cwd: unpacked, strict: true, preserveOwner: false });
      if (!existsSync(journalPath(unpacked))) throw new Error('It holds no journal.');
      requireSoundJournal(journalPath(unpacked));
      const workspaces = workspacesIn(journalPath(unpacked));
      rmSync(join(home, STAGED), { recursive: true, force: true });
      renameSync(unpacked, join(home, STAGED));
      return { aside: asideFolder(home), workspaces };
    });
  } catch (error) {
    throw new CourtError('bad_input', `${file} is not a sound backup, so nothing was changed. ${messageOf(error)}`);
  }
}

function moveEntries(from: string, to: string): void {
  mkdirSync(to, { recursive: true });
  for (const name of readdirSync(from).filter(isReplacedByRestore)) renameSync(join(from, name), join(to, name));
}

/** Puts a staged backup in place. Call it holding the lock, before anything is opened. True if there was one. */
export function applyRestore(home: string): boolean {
  if (existsSync(join(home, STAGED))) {
    moveEntries(home, asideFolder(home));
    rmSync(join(home, MOVING), { recursive: true, force: true });
    renameSync(join(home, STAGED), join(home, MOVING));
  }
  if (!existsSync(join(home, MOVING))) return false;
  moveEntries(join(home, MOVING), home);
  return true;
}

/** What was unfinished in the backup may have been finished since, so going on unasked could do it twice. */
export async function concludeRestore(home: string, kernel: Handle): Promise<void> {
  for (const id of kernel.stored().archive.liveIds()) {
    const memorial = kernel.require(id);
    if (memorial.status !== 'paused') kernel.record(memorial, 'edict_paused', { by: 'restore', reason: REVIEW_FIRST });
  }
  await kernel.durable();
  rmSync(join(home, MOVING), { recursive: true });
}

export function isRestorePending(home: string): boolean {
  return existsSync(join(home, STAGED)) || existsSync(join(home, MOVING));
}
