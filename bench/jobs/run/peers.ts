import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Sitting } from './contestant.ts';
import type { Meter } from './meter.ts';
import { npm, put } from './workspace.ts';

const INSTALLED = join(import.meta.dirname, '../../peers/coding');
const PATIENCE_MS = 3_600_000;

interface Peer {
  /** Files of its home folder. */
  settings(baseUrl: string, model: string): Record<string, object>;
  env: Record<string, string>;
  args: string[];
}

export const PEERS: Record<string, Peer> = {
  pi: {
    settings: (baseUrl, id) => ({
      '.pi/agent/models.json': {
        providers: { tried: { baseUrl, api: 'openai-completions', apiKey: 'none', models: [{ id }] } },
      },
      '.pi/agent/settings.json': {
        defaultProvider: 'tried',
        defaultModel: id,
        retry: { provider: { timeoutMs: PATIENCE_MS } },
      },
    }),
    env: { PI_OFFLINE: '1', PI_TELEMETRY: '0', PI_SKIP_VERSION_CHECK: '1' },
    args: ['--print'],
  },
  opencode: {
    settings: (baseURL, id) => ({
      '.config/opencode/opencode.json': {
        model: `tried/${id}`,
        provider: {
          tried: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL, apiKey: 'none', timeout: false, headerTimeout: false, chunkTimeout: PATIENCE_MS },
            models: { [id]: {} },
          },
        },
        permission: 'allow',
        autoupdate: false,
        share: 'disabled',
      },
    }),
    env: {
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
      // It would look for its plugin library in the registry at each start.
      npm_config_offline: 'true',
    },
    // With a title given, it spends no call on making one up.
    args: ['run', '--title', 'Job'],
  },
};

export function installPeers(): void {
  if (!existsSync(join(INSTALLED, 'node_modules'))) npm(INSTALLED, 'ci');
}

/** A peer gets none of the user's settings or keys, and no proxy but the meter, which leads only to the model. */
export function seatPeer(name: string, model: string, meter: Meter): Sitting {
  const peer = PEERS[name] as Peer;
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'vermilion-peer-')));
  const [home, workspace] = [join(root, 'home'), join(root, 'workspace')];
  mkdirSync(workspace);
  for (const [path, value] of Object.entries(peer.settings(`${meter.url}/v1`, model))) {
    put(home, path, JSON.stringify(value));
  }
  // Both would download ripgrep if it were not on the path.
  const { rgPath } = createRequire(join(INSTALLED, 'package.json'))('@vscode/ripgrep');
  const env = {
    ...peer.env,
    PATH: [dirname(rgPath), process.env.PATH].join(delimiter),
    HOME: home,
    PWD: workspace,
    HTTP_PROXY: meter.url,
    HTTPS_PROXY: meter.url,
    NO_PROXY: '127.0.0.1,localhost',
  };
  const printed: object[] = [];
  return {
    workspace,
    async ask(words, followsUp, signal) {
      const args = [...peer.args, ...(followsUp ? ['--continue'] : [])];
      const child = spawn(join(INSTALLED, 'node_modules/.bin', name), args, { cwd: workspace, env });
      const stop = (): boolean => child.kill();
      signal.addEventListener('abort', stop);
      child.stdin.end(words);
      const [reply, log, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
      signal.removeEventListener('abort', stop);
      printed.push({ reply, log, code });
      const issues = code === 0 ? [] : [`${name} exited with ${code}: ${log.slice(-300)}`];
      return { reply: reply.trim(), status: null, approvals: 0, questions: 0, issues };
    },
    spent: () => meter.spent,
    record: async () => printed,
    close: () => rmSync(root, { recursive: true, force: true, maxRetries: 3 }),
  };
}
