import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import type { Issue } from '../../shared/commands.ts';
import { TIERS } from '../../shared/muster.ts';
import { typedPath } from '../typed-path.ts';

interface RunOptions {
  protocol?: string[];
  workspace?: string;
  official?: string;
  priority?: Issue['priority'];
  tier?: Issue['tier'];
}

async function run(text: string, { protocol, workspace, ...rest }: RunOptions): Promise<void> {
  const [{ withCourt }, { attend }] = await Promise.all([import('./client.ts'), import('./attend.ts')]);
  const edict = {
    ...rest,
    text,
    channel: 'terminal' as const,
    workspace: workspace && typedPath('.', workspace),
    protocol: protocol?.map((name) => (/[./\\]/.test(name) && existsSync(name) ? resolve(name) : name)),
  };
  const completed = await withCourt((client) => attend(client, edict));
  process.exitCode = completed ? 0 : 1;
}

export function register(program: Command): void {
  program
    .command('run')
    .description('run one edict: the reply on stdout, progress and approvals on stderr; exit 0 only if it completed')
    .argument('<text>', 'the edict, in quotes')
    .option(
      '--protocol <name-or-file>',
      'a workflow to follow; repeat it to stack files',
      (name, names: string[] = []) => [...names, name],
    )
    .option(
      '--workspace <folder>',
      'the folder that officials work in (default: that of the served court, else the one with sample files)',
    )
    .option('--official <id>', 'address it to one official, such as works')
    .addOption(
      new Option('--priority <level>', 'its place in the queue for models').choices([
        'low',
        'normal',
        'high',
        'urgent',
      ]),
    )
    .addOption(new Option('--tier <tier>', 'override how large it is judged').choices(TIERS))
    .addHelpText(
      'after',
      '\nWithout a terminal, a call that needs approval is rejected. If a court is being served, the edict runs there.',
    )
    .action(run);
}
