import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stringify } from 'yaml';
import { type RunningCourt, startCourt } from '../../server/app.ts';
import { packagePath } from '../../server/package.ts';
import { type ModelServer, type Script, startModelServer } from './model-server.ts';

export interface HarnessOptions {
  script?: Script;
  /** Workspace files by path. */
  files?: Record<string, string | Uint8Array>;
  /** Top-level keys of court.yaml. `provider` is merged into the scripted provider, `local`. */
  settings?: Record<string, unknown>;
  provider?: Record<string, unknown>;
  /** `inside` runs in this process from source, `process` runs the built program, `none` starts no server. */
  server?: 'inside' | 'process' | 'none';
  /** The program to run, where it is not this checkout's. */
  program?: string;
  /** The environment in which keys are looked for. */
  env?: Record<string, string>;
  /** Sees each answer before its caller does. Benchmarks leave it out. */
  inspect?(method: string, response: Response): Promise<void>;
}

export const PROGRAM = packagePath('dist/server/cli/main.js');

export async function waitFor<Value>(
  probe: () => Value | Promise<Value>,
  what = 'the condition',
): Promise<NonNullable<Value>> {
  for (const deadline = Date.now() + 45_000; Date.now() < deadline; await sleep(15)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`Gave up waiting for ${what}`);
}

/** A court with its own data folder, workspace and scripted model, driven as users drive it. Tests and benchmarks share it. */
export class Harness {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'vermilion-')));
  readonly home = join(this.root, 'home');
  readonly workspace = join(this.root, 'workspace');
  model!: ModelServer;
  url = '';
  token = '';
  inside: RunningCourt | undefined;
  child: ChildProcess | undefined;
  options: HarnessOptions = {};

  static async create(options: HarnessOptions = {}): Promise<Harness> {
    const harness = new Harness();
    harness.options = options;
    harness.model = await startModelServer(options.script ?? (() => 'As you command.'));
    mkdirSync(harness.home);
    mkdirSync(harness.workspace);
    for (const [path, content] of Object.entries(options.files ?? {})) harness.write(path, content);
    harness.configure(options.settings);
    if (options.server !== 'none') await harness.start();
    return harness;
  }

  /** The inside of a court that runs in this process. */
  get court() {
    return (this.inside as RunningCourt).court;
  }

  /** The link that signs in. */
  get link() {
    return `${this.url}/#token=${this.token}`;
  }

  get env() {
    const inherited = Object.entries(process.env).filter(([name]) => !/_API_KEY$|^VERMILION_/.test(name));
    return { ...Object.fromEntries(inherited), ...this.options.env, VERMILION_HOME: this.home };
  }

  configure(settings = {}) {
    const providers = { local: { kind: 'openai-compatible', baseUrl: this.model.baseUrl, ...this.options.provider } };
    writeFileSync(
      join(this.home, 'court.yaml'),
      stringify({ providers, model: 'local/scripted', embeddings: 'none', ...settings }),
    );
    this.inside?.court.settings.reload();
  }

  /** Starts the server, on the port it had before if it had one. */
  async start() {
    const port = this.url ? Number(new URL(this.url).port) : 0;
    if (this.options.server !== 'process') {
      const keySources = { env: this.options.env ?? {}, cwd: this.root };
      this.inside = await startCourt({ home: this.home, workspace: this.workspace, port, keySources });
      Object.assign(this, { url: this.inside.url, token: this.inside.token });
      return;
    }
    const args = [this.options.program ?? PROGRAM, 'serve', '--port', String(port), '--workspace', this.workspace];
    const child = spawn(process.execPath, args, {
      env: this.env,
      cwd: this.root,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    this.child = child;
    const endWithUs = () => child.kill();
    process.once('exit', endWithUs);
    child.once('exit', () => process.off('exit', endWithUs));
    const [printed] = await Promise.race([once(child.stdout, 'data'), once(child, 'exit')]);
    const link = /(http:\S+)\/#token=(\S+)/.exec(String(printed));
    if (!link) throw new Error(`The server did not start: ${printed}`);
    Object.assign(this, { url: link[1], token: link[2] });
  }

  /** `SIGKILL` is a crash, and needs `server: 'process'`. */
  async stop(signal: NodeJS.Signals = 'SIGTERM') {
    const { child, inside } = this;
    Object.assign(this, { child: undefined, inside: undefined });
    await inside?.close();
    if (child?.kill(signal)) await once(child, 'exit');
  }

  async restart(signal?: NodeJS.Signals) {
    await this.stop(signal);
    await this.start();
  }

  async close() {
    await this.stop();
    this.model.close();
    rmSync(this.root, { recursive: true, force: true, maxRetries: 3 });
  }

  /** Runs the built program, with no terminal. */
  async cli(...args: string[]) {
    const child = spawn(process.execPath, [this.options.program ?? PROGRAM, ...args], {
      env: this.env,
      cwd: this.root,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    const output = { stdout: '', stderr: '' };
    for (const name of ['stdout', 'stderr'] as const) {
      child[name].setEncoding('utf8').on('data', (text) => {
        output[name] += text;
      });
    }
    const [code] = await once(child, 'close');
    return { code, ...output };
  }

  async fetch(path: string, init: RequestInit = {}) {
    // A kept connection would be a dead one after a restart.
    const response = await fetch(this.url + path, {
      ...init,
      headers: { authorization: `Bearer ${this.token}`, connection: 'close', ...init.headers },
    });
    await this.options.inspect?.(init.method ?? 'GET', response);
    return response;
  }

  /** Status and JSON body, whatever the status. */
  async request(method: string, path: string, body?: unknown) {
    const response = await this.fetch(path, { method, body: JSON.stringify(body) });
    return { status: response.status, body: await response.json() };
  }

  /** The JSON body; throws unless 2xx. */
  async send(method: string, path: string, body?: unknown) {
    const answer = await this.request(method, path, body);
    if (answer.status >= 300) throw new Error(`${method} ${path}: ${answer.status} ${JSON.stringify(answer.body)}`);
    return answer.body;
  }

  get(path: string) {
    return this.send('GET', path);
  }

  post(path: string, body?: unknown) {
    return this.send('POST', path, body);
  }

  async issue(text: string, more = {}): Promise<string> {
    return (await this.post('/api/edicts', { text, ...more })).id;
  }

  /** The edict once it has ended or paused. */
  async settled(id: string) {
    const edict = await this.get(`/api/edicts/${id}?wait=45`);
    if (edict.status === 'pending' || edict.status === 'in_progress')
      throw new Error(`The edict is still ${edict.status}`);
    return edict;
  }

  async run(text: string, more = {}) {
    return this.settled(await this.issue(text, more));
  }

  async events(id: string, type?: string) {
    return (await this.get(`/api/edicts/${id}/events`)).filter((event) => type === undefined || event.type === type);
  }

  /** The waiting approvals, once there are at least `count`. */
  approvals(count = 1) {
    return waitFor(async () => {
      const waiting = await this.get('/api/approvals');
      return waiting.length >= count ? waiting : undefined;
    }, `${count} approval(s)`);
  }

  /** Decides the next approval, and returns it. */
  async decide(decision: 'approve' | 'reject', more = {}) {
    const [approval] = await this.approvals();
    await this.post(`/api/approvals/${approval.id}`, { decision, ...more });
    return approval;
  }

  write(path: string, content: string | Uint8Array) {
    mkdirSync(dirname(join(this.workspace, path)), { recursive: true });
    writeFileSync(join(this.workspace, path), content);
  }

  /** Undefined for a file that does not exist. */
  read(path: string) {
    return existsSync(join(this.workspace, path)) ? readFileSync(join(this.workspace, path), 'utf8') : undefined;
  }
}
