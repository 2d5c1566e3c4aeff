import { type Command, InvalidArgumentError } from 'commander';
import { CourtError } from '../errors.ts';

interface Options {
  workspace?: string[];
  concurrency: number;
}

function parseCount(text: string): number {
  if (!/^[1-9]\d{0,3}$/.test(text)) throw new InvalidArgumentError('Give a number from 1 to 9999.');
  return Number(text);
}

async function work({ workspace = [], concurrency }: Options): Promise<void> {
  const [
    { defaultHome, existingWorkspace },
    { SettingsStore },
    { NO_QUEUE_URL, queueUrlOf },
    { CourtWorker },
    { reasonOf },
  ] = await Promise.all([
    import('../home.ts'),
    import('../settings/store.ts'),
    import('../workers/index.ts'),
    import('../workers/worker.ts'),
    import('../workers/messages.ts'),
  ]);
  const settings = new SettingsStore(defaultHome());
  const url = queueUrlOf(settings);
  if (!url && settings.current.queue) throw new CourtError('bad_input', NO_QUEUE_URL);
  if (!url)
    throw new CourtError(
      'bad_input',
      settings.problem ?? `Name the queue in ${settings.file}, as in "queue: { url: redis://127.0.0.1:6379 }".`,
    );
  settings.watch();

  let lastError = '';
  const onError = (error: Error): void => {
    const message = reasonOf(error);
    if (message !== lastError) console.error(`The queue: ${settings.keys.redact(message)}`);
    lastError = message;
  };
  const workspaces = workspace.map((folder) => existingWorkspace(folder));
  const worker = new CourtWorker({ url, settings, workspaces, concurrency, onError });
  await worker.ready();
  // Until the queue has answered there is no job to finish, and closing would wait for it.
  for (const signal of ['SIGINT', 'SIGTERM'])
    process.once(signal, () => void worker.close().then(() => process.exit()));
  console.log(`Taking model calls${workspaces.length > 0 ? `, and commands for ${workspaces.join(', ')}` : ''}.`);
}

export function register(program: Command): void {
  program
    .command('worker')
    .description("run a court's model calls and commands on this machine, through the queue named in court.yaml")
    .option(
      '--workspace <folder>',
      'take commands for this folder, mounted at the same path as on the court; may be repeated',
      (path, paths: string[] = []) => [...paths, path],
    )
    .option('--concurrency <number>', 'model calls at once, and commands at once for each workspace', parseCount, 8)
    .action(work);
}
