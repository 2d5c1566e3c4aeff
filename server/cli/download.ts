import { createInterface } from 'node:readline/promises';
import { Argument, type Command } from 'commander';
import { type DownloadState, EMBEDDED_MODEL_IDS, type EmbeddedModelId } from '../../shared/setup.ts';
import { CourtError } from '../errors.ts';

function show(progress: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${progress}`);
}

function showProgress({ status, received, bytes }: DownloadState): void {
  if (status === 'checking') show('checking the file');
  else show(status === 'downloading' ? `${Math.floor((received / bytes) * 100)}%` : '');
}

async function fetchEngine(folder: string): Promise<void> {
  const { Runtime } = await import('../models/embedded/runtime.ts');
  const { FETCHING_ENGINE } = await import('../models/embedded/files.ts');
  const runtime = new Runtime('node-llama-cpp', folder);
  if (runtime.state.status !== 'ready') console.error(FETCHING_ENGINE);
  runtime.listeners.add(({ status, received }) =>
    show(status === 'fetching' ? `${Math.round(received / 1e6)} MB` : ''),
  );
  await runtime.fetch().catch((error) => {
    throw new CourtError('unavailable', error.message);
  });
}

async function confirm(): Promise<void> {
  if (!process.stdin.isTTY) throw new CourtError('bad_input', 'Add --yes to download it.');
  const terminal = createInterface(process.stdin, process.stderr);
  const answer = await terminal.question('Download it? [y/N] ').finally(() => terminal.close());
  if (!/^y/i.test(answer.trim())) throw new CourtError('bad_input', 'Nothing was downloaded.');
}

async function download(id: EmbeddedModelId, options: { yes?: boolean; engine?: boolean }): Promise<void> {
  const [{ defaultHome }, { SettingsStore }, { Download, hubOf }, { HUB_MODELS, gigabytes, modelsFolder }] =
    await Promise.all([
      import('../home.ts'),
      import('../settings/store.ts'),
      import('../models/embedded/download.ts'),
      import('../models/embedded/files.ts'),
    ]);
  const settings = new SettingsStore(defaultHome());
  const folder = modelsFolder(settings.home);
  if (options.engine) return fetchEngine(folder).then(() => console.log('The engine is ready.'));
  const file = new Download(HUB_MODELS[id], folder, showProgress);
  const { label, license, bytes, status } = file.state;
  console.error(`${label} (${license}): ${gigabytes(bytes)}, kept in ${folder}`);
  if (status !== 'ready' && !options.yes) await confirm();
  await file.start(hubOf(settings.keys));
  if (file.state.error) throw new CourtError('unavailable', file.state.error);
  await fetchEngine(folder);
  const name = `embedded/${id}`;
  settings.reload();
  if (!settings.current.model) settings.edit([{ path: ['model'], value: name }]);
  console.log(`${name} is ready. The court's model is ${settings.current.model}.`);
}

export function register(program: Command): void {
  program
    .command('download')
    .description('fetch an embedded model, and use it if no model is set')
    .addArgument(new Argument('[model]').choices(EMBEDDED_MODEL_IDS).default(EMBEDDED_MODEL_IDS[0]))
    .option('--yes', 'do not ask first')
    .option('--engine', 'fetch only the engine, for a GGUF file of your own')
    .action(download);
}
