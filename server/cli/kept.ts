import { pipeline } from 'node:stream/promises';
import type { Command } from 'commander';

async function print(edict: string, version: string): Promise<void> {
  const [{ Store }, { defaultHome }, { CourtError }, { fact }] = await Promise.all([
    import('../workspace/history/store.ts'),
    import('../home.ts'),
    import('../errors.ts'),
    import('../../shared/facts/index.ts'),
  ]);
  const pieces = Store.of(defaultHome(), edict).piecesOf(version);
  if (!pieces) throw new CourtError('not_found', fact('versionNotKept', { path: version }));
  await pipeline(pieces, process.stdout, { end: false });
}

export function register(program: Command): void {
  program
    .command('kept <edict> <version>')
    .description('print a kept version of a file, with the keys that the page hides')
    .action(print);
}
