import { createInterface } from 'node:readline/promises';
import type { Command } from 'commander';
import { type DownloadState, EMBEDDED_MODEL_ID } from '../../shared/setup.ts';
import { CourtError } from '../errors.ts';

function showProgress({ status, received, bytes }: DownloadState): void {
  const progress = status === 'checking' ? 'checking the file' : `${Math.floor((received / bytes) * 100)}%`;
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${progress}`);
}

async function confirm(): Promise<void> {
  if (!process.stdin.isTTY) throw new CourtError('bad_input', 'Add --yes to download it.');
  const terminal = createInterface(process.stdin, process.stderr);
  const answer = await terminal.question('Download it? [y/N] ').finally(() => terminal.close());
  if (!/^y/i.test(answer.trim())) throw new CourtError('bad_input', 'Nothing was downloaded.');
}

async function download(options: { yes?: boolean }): Promise<void> {
  const [{ defaultHome }, { SettingsStore }, { Download, hubOf }, { DEFAULT_MODEL, gigabytes, modelsFolder }] =
    await Promise.all([
      import('../home.ts'),
      import('../settings/store.ts'),
      import('../models/embedded/download.ts'),
      import('../models/embedded/files.ts'),
    ]);
  const settings = new SettingsStore(defaultHome());
  const file = new Download(DEFAULT_MODEL, modelsFolder(settings.home), showProgress);
  const { label, license, bytes, status } = file.state;
  console.error(`${label} (${license}): ${gigabytes(bytes)}, kept in ${modelsFolder(settings.home)}`);
  if (status !== 'ready' && !options.yes) await confirm();
  await file.start(hubOf(settings.keys));
  if (process.stderr.isTTY) console.error();
  if (file.state.error) throw new CourtError('unavailable', file.state.error);
  const name = `embedded/${EMBEDDED_MODEL_ID}`;
  settings.reload();
  if (!settings.current.model) settings.edit([{ path: ['model'], value: name }]);
  console.log(`${name} is ready. The court's model is ${settings.current.model}.`);
}

export function register(program: Command): void {
  program
    .command('download')
    .description('fetch the embedded model, and use it if no model is set')
    .option('--yes', 'do not ask first')
    .action(download);
}
