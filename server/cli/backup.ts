import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { CourtError, messageOf } from '../errors.ts';
import { tell } from './terminal.ts';

const RESTORE_POLL_MS = 100;
const RESTORE_POLLS = 600;

/** A signal's own way of ending the process would leave the drafts behind. */
function exitOnSignals(): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const)
    process.once(signal, () => process.exit(128 + constants.signals[signal]));
}

async function backup(file: string): Promise<void> {
  exitOnSignals();
  const [{ backUp }, { defaultHome }] = await Promise.all([import('../backup/backup.ts'), import('../home.ts')]);
  console.log(`Wrote ${await backUp(defaultHome(), resolve(file))} events to ${resolve(file)}.`);
}

async function restore(file: string): Promise<void> {
  exitOnSignals();
  const [{ stageRestore, isRestorePending }, { defaultHome }, { withCourt }] = await Promise.all([
    import('../backup/restore.ts'),
    import('../home.ts'),
    import('./client.ts'),
  ]);
  const home = defaultHome();
  const { aside, workspaces } = await stageRestore(home, resolve(file));
  // A court that starts here applies it as it starts. One that is running has to start again.
  await withCourt(async (client) => isRestorePending(home) && client.call('restartCourt')).catch((error) => {
    if (isRestorePending(home)) throw error;
    // Such as a fault in the backup's court.yaml, which does not keep it from being put in place.
    tell(messageOf(error));
  });
  for (let poll = 0; isRestorePending(home); poll += 1) {
    if (poll === RESTORE_POLLS)
      throw new CourtError('unavailable', 'The court has not come back. The backup is applied when it next starts.');
    await sleep(RESTORE_POLL_MS);
  }
  console.log(`Restored. Edicts that were unfinished are paused. The data from before is in ${aside}.`);
  const missing = workspaces.filter((folder) => !existsSync(folder));
  if (missing.length === 0) return;
  tell(
    'These workspaces are not here. To resume, follow up or undo their edicts, put each folder, or a link to it, at:',
  );
  for (const folder of missing) tell(`  ${folder}`);
}

export function register(program: Command): void {
  program
    .command('backup')
    .description(
      'write the journal, settings, skills, protocols and undo history to one file, also while the court runs',
    )
    .argument('<file>', 'a new file, such as court.tar.gz')
    .addHelpText('after', '\nKeys, the token, downloaded models and workspaces are left out.')
    .action(backup);
  program
    .command('restore')
    .description('check a backup and put it in place, also while the court runs; the present data is moved aside')
    .argument('<file>', 'a file that "vermilion backup" wrote')
    .action(restore);
}
