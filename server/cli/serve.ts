import { setFlagsFromString } from 'node:v8';
import { type Command, InvalidArgumentError } from 'commander';
import { inEnglish } from '../../shared/facts/index.ts';
import type { RunningCourt } from '../app.ts';

const DEFAULT_PORT = 1420;

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError('A port is a number from 0 to 65535.');
  return Number(text);
}

async function serve(options: { port: number; host: string; workspace?: string }): Promise<void> {
  const [{ startCourt }, { defaultHome }] = await Promise.all([import('../app.ts'), import('../home.ts')]);
  // On a machine with much memory, V8 would let garbage grow to three times what is in use.
  setFlagsFromString('--heap-growing-percent=75');
  // One stray failure is no reason to cut off every edict.
  process.on('unhandledRejection', (error) => console.error(error));
  let wake = (_reason: 'stop' | 'restart'): void => {};
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => wake('stop'));

  for (let { port } = options, reason = 'restart'; reason === 'restart'; ) {
    const woken = new Promise<string>((resolve) => {
      wake = resolve;
    });
    const running = await startCourt({ ...options, port, home: defaultHome(), restart: () => wake('restart') });
    announce(running);
    port = Number(new URL(running.url).port || 80);
    reason = await woken;
    await running.close();
  }
  process.exit();
}

function announce({ court, url, token }: RunningCourt): void {
  console.log(`The court is open: ${url}/#token=${encodeURIComponent(token)}`);
  console.log(`Workspace: ${court.workspace}\nData: ${court.home}`);
  let reported: string | null = null;
  const reportProblem = (): void => {
    const problem = court.settings.problem && inEnglish(court.settings.problem);
    if (problem && problem !== reported) console.error(problem);
    reported = problem;
  };
  reportProblem();
  court.settings.onChange(reportProblem);
}

export function register(program: Command): void {
  program
    .command('serve')
    .description('open the court: the page, the API and the socket on one port')
    .option('--port <number>', 'port to listen on; 0 takes any free one', parsePort, DEFAULT_PORT)
    .option('--host <address>', 'address to listen on; 0.0.0.0 lets in your network', '127.0.0.1')
    .option('--workspace <folder>', 'the folder that officials work in (default: one with sample files)')
    .action(serve);
}
