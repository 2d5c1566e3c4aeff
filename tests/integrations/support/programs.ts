import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packagePath } from '../../../server/package.ts';
import type { Harness } from '../../support/harness.ts';

/** One of the reference MCP servers, as an entry of `mcpServers`. */
export function referenceServer(name: 'filesystem' | 'everything', ...args: string[]) {
  const script = packagePath(`node_modules/@modelcontextprotocol/server-${name}/dist/index.js`);
  return { command: process.execPath, args: [script, ...args] };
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
        .flatMap((line) => (line && key in JSON.parse(line) ? [JSON.parse(line)[key]] : [])),
  };
}

export function isRunning(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
