import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { packagePath } from '../../../server/package.ts';
import type { Harness } from '../../support/harness.ts';

/** One of the reference MCP servers, as an entry of `mcpServers`. */
export function referenceServer(name: 'filesystem' | 'everything', ...args: string[]) {
  const script = packagePath(`node_modules/@modelcontextprotocol/server-${name}/dist/index.js`);
  return { command: process.execPath, args: [script, ...args] };
}

export async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  probe.close();
  return port;
}

// The reference servers have no setting for their host, and would listen on every interface.
const LOOPBACK_ONLY = `data:text/javascript,import { Server } from 'node:net'; const { listen } = Server.prototype;
  Server.prototype.listen = function (port, ready) { return listen.call(this, port, '127.0.0.1', ready); };`;

/** Runs a script with Node, until it has said `ready`. */
export async function startOnLoopback(args: string[], env: Record<string, string>, ready: string) {
  const child = spawn(process.execPath, ['--import', LOOPBACK_ONLY, ...args], { env });
  let said = '';
  await new Promise((resolve, reject) => {
    child.once('exit', () => reject(new Error(said)));
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (text) => {
        said += text;
        if (said.includes(ready)) resolve(undefined);
      });
  });
  return child;
}

/** `plan` lists, for each prompt, the actions of scripted-agent.mjs. */
export function scriptedAgent(court: Harness, plan: object[][]) {
  const root = join(court.root, 'agent');
  mkdirSync(root, { recursive: true });
  writeFileSync(join(root, 'plan.json'), JSON.stringify(plan));
  const file = join(root, 'log.jsonl');
  return {
    settings: {
      command: process.execPath,
      args: [packagePath('tests/integrations/support/scripted-agent.mjs'), root],
      folders: [root],
    },
    root,
    /** Its process id means nothing outside its sandbox. */
    runs: () => execFileSync('ps', ['-Aww', '-o', 'args'], { encoding: 'utf8' }).includes(`.mjs ${root}`),
    /** The values logged under one key, in order. */
    heard: (key: string) =>
      (existsSync(file) ? readFileSync(file, 'utf8') : '')
        .split('\n')
        // The last may be half written.
        .slice(0, -1)
        .flatMap((line) => (key in JSON.parse(line) ? [JSON.parse(line)[key]] : [])),
  };
}

export function isRunning(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
