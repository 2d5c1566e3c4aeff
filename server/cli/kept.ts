import type { Command } from 'commander';

async function print(edict: string, version: string): Promise<void> {
  const [{ Store }, { defaultHome }, { CourtError }, { fact }] = await Promise.all([
    import('../workspace/history/store.ts'),
    import('../home.ts'),
    import('../errors.ts'),
    import('../../shared/facts/index.ts'),
  ]);
  const bytes = await Store.of(defaultHome(), edict).read(version);
  if (!bytes) throw new CourtError('not_found', fact('versionNotKept', { path: version }));
  process.stdout.write(bytes);
}

export function register(program: Command): void {
  program
    .command('kept <edict> <version>')
    .description('print a kept version of a file, with the keys that the page hides')
    .action(print);
}
