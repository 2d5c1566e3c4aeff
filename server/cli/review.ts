import { text } from 'node:stream/consumers';
import { type Command, Option } from 'commander';
import { inEnglish } from '../../shared/facts/index.ts';
import { EXPORT_FILES, type ExportFormat, memberId } from '../../shared/review.ts';
import type { Client } from './client.ts';
import { printable } from './terminal.ts';

async function ask<Answer>(use: (client: Client) => Promise<Answer>): Promise<Answer> {
  return (await import('./client.ts')).withCourt(use);
}

export function register(program: Command): void {
  program
    .command('genealogy')
    .description('show what led to an event, from its edict down')
    .argument('<event>', 'the id of an event, such as e42')
    .action(async (event: string) => {
      const line = await ask((client) => client.call('getAncestry', { id: event }));
      const width = (field: 'id' | 'source' | 'type'): number =>
        line.reduce((most, one) => Math.max(most, one[field].length), 0);
      const [ids, sources, types] = [width('id'), width('source'), width('type')];
      for (const { id, source, type, gist } of line) {
        console.log(
          printable(`${id.padEnd(ids)}  ${source.padEnd(sources)}  ${type.padEnd(types)}  ${gist}`.trimEnd()),
        );
      }
    });

  program
    .command('export')
    .description('print a memorial as a report, as events or as an OpenTelemetry trace')
    .argument('<edict>', 'the id of an edict')
    .addOption(new Option('--format <format>', 'what to print').choices(Object.keys(EXPORT_FILES)).default('markdown'))
    .action(async (edict: string, { format }: { format: ExportFormat }) => {
      const exported = await ask(async (client) =>
        text(await client.send('exportMemorial', { id: edict, query: { format } })),
      );
      process.stdout.write(process.stdout.isTTY ? printable(exported) : exported);
    });

  program
    .command('muster')
    .description('show the tier and team that a brief would get, with no model call')
    .argument('<text>', 'the brief')
    .action(async (brief: string) => {
      const { rationale, confidence, team } = await ask((client) => client.call('muster', { body: { text: brief } }));
      const members = team.map(
        (member) => `  ${memberId(member).padEnd(18)} ${member.source.padEnd(10)} ${inEnglish(member.reason)}`,
      );
      console.log(printable([inEnglish(rationale), `Confidence: ${confidence}`, ...members].join('\n')));
    });
}
