import type { Command } from 'commander';
import { printable, tell } from './terminal.ts';

const MARKS = { ok: 'ok  ', warn: 'warn', fail: 'FAIL' };

async function doctor(options: { offline?: boolean }): Promise<void> {
  const { examine } = await import('./examine.ts');
  let failures = 0;
  for await (const { subject, verdict, text } of examine(!options.offline)) {
    console.log(printable(`${MARKS[verdict]}  ${subject}: ${text.replaceAll('\n', '\n      ')}`));
    if (verdict === 'fail') failures++;
  }
  if (failures === 0) return;
  tell(`\n${failures} ${failures === 1 ? 'check' : 'checks'} failed.`);
  process.exitCode = 1;
}

export function register(program: Command): void {
  program
    .command('doctor')
    .description('check the installation, the settings and each model in use, and say what to change')
    .option('--offline', 'do not make the one short test call to each model')
    .action(doctor);
}
