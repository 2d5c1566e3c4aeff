import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { lockHome } from '../home.ts';

/** In a draft folder, names the place where its archive is being written. */
const DESTINATION = 'destination';

const partialOf = (draft: string, destination: string): string => join(destination, `${basename(draft)}.partial`);

function remove(draft: string): void {
  const note = join(draft, DESTINATION);
  if (existsSync(note)) rmSync(partialOf(draft, readFileSync(note, 'utf8')), { force: true });
  rmSync(draft, { recursive: true, force: true, maxRetries: 3 });
}

/** Removes the drafts of processes that were killed. One still at work holds its draft's lock. */
export function clearDrafts(home: string): void {
  for (const name of readdirSync(home).filter((name) => name.startsWith('backup.unfinished-'))) {
    const unlock = lockHome(join(home, name));
    unlock?.();
    if (unlock) remove(join(home, name));
  }
}

/** Gives `work` a folder, and the name of a file in `destination`. They hold the whole journal, so neither may stay. */
export async function withDraft<Result>(
  home: string,
  destination: string,
  work: (folder: string, file: string) => Promise<Result>,
): Promise<Result> {
  clearDrafts(home);
  const draft = mkdtempSync(join(home, 'backup.unfinished-'));
  const unlock = lockHome(draft);
  const end = (): void => {
    process.off('exit', end);
    unlock?.();
    remove(draft);
  };
  process.once('exit', end);
  try {
    writeFileSync(join(draft, DESTINATION), destination);
    return await work(mkdtempSync(join(draft, 'data-')), partialOf(draft, destination));
  } finally {
    end();
  }
}
