import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { cp, lstat, mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { fact, type Sentence } from '../../../shared/facts/index.ts';
import type { RuntimeState } from '../../../shared/setup.ts';
import { oneLine } from '../../../shared/summary.ts';
import { messageOf } from '../../errors.ts';
import { ModelError } from '../../kernel/ports.ts';
import { packagePath } from '../../package.ts';

type Locked = Partial<Record<'os' | 'cpu' | 'libc', string[]>>;

const REPORT_EVERY_MS = 1000;
const NPM_CI = ['ci', '--ignore-scripts', '--include=optional', '--no-audit', '--no-fund', '--loglevel=error'];

function fitsThisMachine({ os, cpu, libc }: Locked): boolean {
  if (os?.includes(process.platform) === false || cpu?.includes(process.arch) === false) return false;
  if (!libc) return true;
  const { header } = process.report.getReport() as { header: { glibcVersionRuntime?: string } };
  return libc.includes(header.glibcVersionRuntime ? 'glibc' : 'musl');
}

async function bytesIn(folder: string): Promise<number> {
  const names = await readdir(folder, { recursive: true });
  const files = await Promise.all(names.map((name) => lstat(join(folder, name))));
  return files.reduce((sum, file) => sum + (file.isFile() ? file.size : 0), 0);
}

/**
 * A native library too heavy for every install. The user's npm fetches it when it is first needed, so their registry,
 * proxy and certificates apply, and checks each package against the lockfile in `assets/runtimes`.
 */
export class Runtime {
  readonly listeners = new Set<(state: RuntimeState) => void>();
  private readonly name: string;
  private readonly recipe: string;
  private readonly lock: string;
  private readonly folder: string;
  private running?: { controller: AbortController; done: Promise<void> };
  private progress: Omit<RuntimeState, 'status'> = { received: 0 };

  constructor(name: string, modelsFolder: string, recipe: string = packagePath(`assets/runtimes/${name}`)) {
    this.name = name;
    this.recipe = recipe;
    this.lock = readFileSync(join(recipe, 'package-lock.json'), 'utf8');
    const version = createHash('sha256').update(this.lock).digest('hex').slice(0, 12);
    this.folder = join(modelsFolder, name, `${process.platform}-${process.arch}-${version}`);
  }

  get state(): RuntimeState {
    return { ...this.progress, status: existsSync(this.folder) ? 'ready' : this.running ? 'fetching' : 'absent' };
  }

  /** The address to import the library from, once it is here. */
  async fetch(): Promise<string> {
    if (!existsSync(this.folder)) {
      const controller = new AbortController();
      this.running ??= { controller, done: this.install(controller.signal) };
      this.report({ received: this.progress.received });
      await this.running.done;
    }
    if (!existsSync(this.folder)) throw new ModelError('not_configured', this.progress.error ?? '');
    return pathToFileURL(createRequire(join(this.folder, 'package.json')).resolve(this.name)).href;
  }

  async stop(): Promise<void> {
    this.running?.controller.abort();
    await this.running?.done;
  }

  private report(progress: Runtime['progress']): void {
    this.progress = progress;
    for (const listener of this.listeners) listener(this.state);
  }

  /** The folder gets its name only when it is whole. */
  private async install(signal: AbortSignal): Promise<void> {
    const parent = dirname(this.folder);
    const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true }).catch(() => undefined);
    let draft: string | undefined;
    let error: Sentence | undefined;
    try {
      await mkdir(parent, { recursive: true });
      draft = await mkdtemp(join(parent, 'draft-'));
      await cp(this.recipe, draft, { recursive: true });
      await this.runNpm(draft, signal);
      // npm passes over an optional package that fails, and the GPU would then lie idle without a word.
      for (const [path, locked] of Object.entries<Locked>(JSON.parse(this.lock).packages)) {
        if (!existsSync(join(draft, path, 'package.json')) && fitsThisMachine(locked))
          throw new Error(`${basename(path)} did not arrive, or does not match its checksum`);
      }
      await rename(draft, this.folder);
      for (const old of await readdir(parent)) if (old !== basename(this.folder)) await remove(join(parent, old));
    } catch (cause) {
      error = fact('npmFailed', { name: this.name, cause: messageOf(cause) });
      if (draft) await remove(draft);
    }
    this.running = undefined;
    this.report({ received: 0, error });
  }

  private async runNpm(cwd: string, signal: AbortSignal): Promise<void> {
    const { default: spawn } = await import('cross-spawn');
    const npm = spawn('npm', NPM_CI, { cwd, signal, killSignal: 'SIGKILL', stdio: ['ignore', 'ignore', 'pipe'] });
    const ended = Promise.all([once(npm, 'close'), text(npm.stderr as NodeJS.ReadableStream)]);
    while (!(await Promise.race([ended, sleep(REPORT_EVERY_MS)]))) {
      // npm may move a file while it is being counted.
      this.report({ received: await bytesIn(cwd).catch(() => this.progress.received) });
    }
    const [[code], complaint] = await ended;
    if (code !== 0) throw new Error(oneLine(complaint.replaceAll('npm error ', '').split('\n', 3).join('; '), 300));
  }
}
