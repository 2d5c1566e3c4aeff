import type { Command } from 'commander';
import { inEnglish } from '../../shared/facts/index.ts';
import type { Checked } from '../../shared/protocol/wire.ts';
import { englishJson } from '../gateway/english.ts';
import type { Setting } from '../protocols/load/index.ts';
import { printable } from './terminal.ts';

async function localSetting(): Promise<Setting> {
  const [{ defaultHome }, { SettingsStore }, { rosterOf }] = await Promise.all([
    import('../home.ts'),
    import('../settings/store.ts'),
    import('../officials/charters.ts'),
  ]);
  const home = defaultHome();
  const officials = rosterOf(new SettingsStore(home).current).map(({ id }) => id);
  return { home, workspace: process.cwd(), anywhere: true, officials };
}

function verdictOn(label: string, { protocol, findings }: Checked): string {
  const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
  if (!protocol) return `${label}: cannot be run`;
  const warnings = findings.length > 0 ? `, ${counted(findings.length, 'warning')}` : '';
  return `${label}: ok, ${counted(protocol.hats.length, 'hat')}, ${protocol.start} -> ${protocol.promise}${warnings}`;
}

async function check(names: string[], options: { stack?: boolean; json?: boolean }): Promise<void> {
  const [{ loadProtocol }, { describeFinding }, setting] = await Promise.all([
    import('../protocols/load/index.ts'),
    import('../protocols/load/findings.ts'),
    localSetting(),
  ]);
  for (const stack of options.stack ? [names] : names.map((name) => [name])) {
    const checked = loadProtocol(setting, stack);
    const lines = [...checked.findings.map(describeFinding), verdictOn(stack.join(' + '), checked)].map(inEnglish);
    console.log(options.json ? englishJson(checked) : printable(lines.join('\n')));
    if (!checked.protocol) process.exitCode = 1;
  }
}

async function list(): Promise<void> {
  const [{ listProtocols }, setting] = await Promise.all([import('../protocols/routes.ts'), localSetting()]);
  const entries = listProtocols(setting);
  const width = Math.max(...entries.map(({ id }) => id.length));
  for (const { id, description, error } of entries) {
    console.log(printable(`${id.padEnd(width)}  ${error ? `error: ${inEnglish(error)}` : description}`));
  }
}

export function register(program: Command): void {
  const protocol = program.command('protocol').description('check and list YAML workflows');
  protocol
    .command('check')
    .description('report errors and warnings with their lines; exit 0 if there is no error')
    .argument('<name-or-file...>', 'each is checked by itself')
    .option('--stack', 'check them as one stack, as a repeated --protocol runs them')
    .option('--json', 'print the findings and the merged protocol as JSON')
    .action(check);
  protocol.command('list').description('list the protocols that have a name').action(list);
  protocol
    .command('schema')
    .description('print the JSON Schema of a protocol file, for editors')
    .action(async () =>
      console.log(JSON.stringify((await import('../protocols/load/schema.ts')).jsonSchema(), null, 2)),
    );
}
