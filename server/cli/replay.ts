import { writeFile } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import type { Command } from 'commander';
import { EXTRAS, type Extra, type ReplayContents } from '../../shared/replay.ts';
import { CourtError, messageOf } from '../errors.ts';
import { printable } from './terminal.ts';

interface Options {
  include?: string[];
  out?: string;
}

const size = (bytes: number): string => `${(bytes / 1e6).toFixed(1)} MB`;

function describe({ texts, pictures, bytes, recording: { included } }: ReplayContents): string {
  const leftOut = [...EXTRAS.filter((extra) => !included.includes(extra)), 'keys'];
  return [
    ...texts.map((text) => `- ${text.replaceAll('\n', '\n  ')}`),
    '',
    `The replay would hold the texts above and ${pictures.length} picture(s), in ${size(bytes)}.`,
    `Left out: ${leftOut.join(', ')}. Add --out FILE to write it.`,
  ].join('\n');
}

async function save(path: string, file: Buffer): Promise<void> {
  await writeFile(path, file, { flag: 'wx' }).catch((error) => {
    const cause = error.code === 'EEXIST' ? 'it exists already' : messageOf(error);
    throw new CourtError('bad_input', `Cannot write ${path}: ${cause}.`);
  });
  console.log(`Wrote ${path} (${size(file.length)}).`);
}

export function register(program: Command): void {
  program
    .command('replay')
    .description('list what a replay of a memorial would hold, or write it as one HTML file')
    .argument('<edict>', 'the id of an edict')
    .option(
      '--include <extras>',
      `what to add, with commas between: ${EXTRAS.join(', ')}`,
      (names, more: string[] = []) => [...more, names],
    )
    .option('--out <file>', 'the file to write')
    .action(async (id: string, { include = [], out }: Options) => {
      const args = { id, query: { include: include as Extra[] } };
      const { withCourt } = await import('./client.ts');
      await withCourt(async (client) => {
        if (out) await save(out, await buffer(await client.send('exportReplay', args)));
        else console.log(printable(describe(await client.call('describeReplay', args))));
      });
    });
}
