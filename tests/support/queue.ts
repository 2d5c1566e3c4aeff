import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { type Harness, PROGRAM } from './harness.ts';

export const QUEUE_PROGRAM = ['valkey-server', 'redis-server'].find((name) => !spawnSync(name, ['--version']).error);

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

function whenPrinted(child: ChildProcess, text: string): Promise<ChildProcess> {
  return new Promise((resolve, reject) => {
    child.stdout?.on('data', (chunk) => String(chunk).includes(text) && resolve(child));
    child.once('exit', (code) => reject(new Error(`${child.spawnfile} ended with ${code}`)));
  });
}

export async function kill(child: ChildProcess): Promise<void> {
  if (child.kill('SIGKILL')) await once(child, 'exit');
}

/** A real Valkey or Redis on loopback, and workers for a court. Only the workers know the model server and its key. */
export async function startFleet(court: Harness) {
  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;
  const children: ChildProcess[] = [];
  const launch = (program: string, args: string[], readyText: string, env = process.env) => {
    children.push(spawn(program, args, { env, cwd: court.root, stdio: ['ignore', 'pipe', 'ignore'] }));
    return whenPrinted(children.at(-1) as ChildProcess, readyText);
  };
  const startQueue = () =>
    launch(QUEUE_PROGRAM as string, ['--port', String(port), '--bind', '127.0.0.1', '--save', ''], 'Ready to accept');
  let queue = await startQueue();
  court.configure({ ...court.options.settings, queue: { url }, providers: {} });

  return {
    url,
    startWorker(...args: string[]) {
      const home = mkdtempSync(join(court.root, 'worker-'));
      const providers = { local: { kind: 'openai-compatible', baseUrl: court.model.baseUrl, apiKeyEnv: 'WORKER_KEY' } };
      writeFileSync(join(home, 'court.yaml'), stringify({ queue: { url }, providers }));
      return launch(process.execPath, [PROGRAM, 'worker', ...args], 'Taking', {
        ...court.env,
        VERMILION_HOME: home,
        WORKER_KEY: 'key-of-the-worker',
      });
    },
    /** The queue comes back with whatever it last saved, which is nothing unless asked. */
    async restartQueue() {
      await kill(queue);
      queue = await startQueue();
    },
    close: () => Promise.all(children.map(kill)),
  };
}
