import { type ChildProcess, fork } from 'node:child_process';
import type { Sentence } from '../../../shared/facts/index.ts';
import type { Draft } from '../../../shared/wire.ts';
import { type Effect, ModelError, type ModelRequest } from '../../kernel/ports.ts';
import { moduleBeside } from '../../package.ts';
import type { Capacity, Completion } from '../adapter.ts';

export const EMBEDDED_WINDOW = 16_384;

export interface EngineOptions {
  /** Where to import node-llama-cpp from. */
  library: string;
  file: string;
  contextWindow: number;
  threads?: number;
}

/** Without a request, it cancels the call. */
export interface Order {
  id: number;
  request?: ModelRequest;
}

type Outcome =
  { type: 'done'; completion: Completion } | { type: 'failed'; kind: ModelError['kind']; message: Sentence };
type News = Outcome | { type: 'loaded'; contextWindow: number } | { type: 'delta'; channel: keyof Draft; text: string };
export type Report = News & { id: number };

const WORKER = moduleBeside(import.meta.url, 'worker');
/** A court at rest gives the model's gigabytes back. */
const UNLOAD_AFTER_MS = 15 * 60_000;

/** Runs the engine in a child process, where it can neither stall the server's event loop nor crash the court. */
export class EngineHost {
  private readonly calls = new Map<number, (news: News) => void>();
  private child?: ChildProcess;
  private unloading?: NodeJS.Timeout;
  private nextId = 0;

  constructor(private readonly options: EngineOptions) {}

  get idle(): boolean {
    return this.calls.size === 0;
  }

  complete(request: ModelRequest, effect: Effect, capacity: Capacity): Promise<Completion> {
    effect.signal.throwIfAborted();
    clearTimeout(this.unloading);
    this.child ??= this.start();
    const child = this.child;
    const id = this.nextId++;
    return new Promise((resolve, reject) => {
      const end = (outcome: Outcome): void => {
        effect.signal.removeEventListener('abort', cancel);
        this.calls.delete(id);
        if (this.idle) this.unloading = setTimeout(() => this.close(), UNLOAD_AFTER_MS).unref();
        if (outcome.type === 'done') resolve(outcome.completion);
        else reject(new ModelError(outcome.kind, outcome.message));
      };
      const cancel = (): void => {
        child.send({ id } satisfies Order);
        end({ type: 'failed', kind: 'interrupted', message: 'The call was cancelled.' });
      };
      effect.signal.addEventListener('abort', cancel);
      this.calls.set(id, (news) => {
        if (news.type === 'delta') effect.stream(news.channel, news.text);
        else if (news.type === 'loaded') capacity.contextWindow = news.contextWindow;
        else end(news);
      });
      child.send({ id, request } satisfies Order);
    });
  }

  close(): void {
    this.child?.kill('SIGKILL');
    this.lose(this.child, 'it was shut down');
  }

  private start(): ChildProcess {
    const child = fork(WORKER, [JSON.stringify(this.options)], { stdio: ['ignore', 'ignore', 'pipe', 'ipc'] });
    let lastWords = '';
    child.stderr?.on('data', (chunk) => {
      lastWords = `${lastWords}${chunk}`.slice(-300);
    });
    child.on('message', (report: Report) => this.calls.get(report.id)?.(report));
    child.on('error', (error) => this.lose(child, error.message));
    child.on('close', (code, signal) => this.lose(child, `${signal ?? `exit code ${code}`} ${lastWords}`.trim()));
    return child;
  }

  private lose(child: ChildProcess | undefined, cause: string): void {
    if (child !== this.child) return;
    this.child = undefined;
    const message = `The embedded model stopped (${cause}). If memory ran out, close other programs or lower the provider's contextWindow.`;
    for (const tell of [...this.calls.values()]) tell({ type: 'failed', kind: 'server_error', message });
  }
}
