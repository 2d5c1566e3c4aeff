import type { Command } from 'commander';

async function verify(): Promise<void> {
  const [{ requireSoundJournal }, { defaultHome, journalPath }] = await Promise.all([
    import('../journal/verify.ts'),
    import('../home.ts'),
  ]);
  const { events, hash } = requireSoundJournal(journalPath(defaultHome()));
  console.log(`The chain holds: ${events} events, ending in ${hash}.`);
}

export function register(program: Command): void {
  program.command('verify').description("check the journal's hash chain, and name the first bad event").action(verify);
}
