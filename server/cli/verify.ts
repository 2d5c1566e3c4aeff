import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { CourtError } from '../errors.ts';

async function verify(): Promise<void> {
  const [{ verifyJournal }, { defaultHome, journalPath }] = await Promise.all([
    import('../journal/verify.ts'),
    import('../home.ts'),
  ]);
  const path = journalPath(defaultHome());
  if (!existsSync(path)) throw new CourtError('not_found', `There is no journal at ${path}. Is VERMILION_HOME right?`);
  const verdict = verifyJournal(path);
  if (!verdict.ok) throw new CourtError('conflict', `The chain is broken. ${verdict.message}`);
  console.log(`The chain holds: ${verdict.events} events, ending in ${verdict.hash}.`);
}

export function register(program: Command): void {
  program.command('verify').description("check the journal's hash chain, and name the first bad event").action(verify);
}
