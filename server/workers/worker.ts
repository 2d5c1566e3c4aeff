import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'bullmq';
import type { ModelErrorKind } from '../../shared/events/core.ts';
import { fact, lines } from '../../shared/facts/index.ts';
import { causeOf } from '../errors.ts';
import { type Effect, ModelError } from '../kernel/ports.ts';
import { Models } from '../models/index.ts';
import type { SettingsStore } from '../settings/store.ts';
import { runCommand } from '../workspace/commands/run.ts';
import { storeOf } from './drafts.ts';
import {
  BEAT_MS,
  commandQueue,
  type FromCourt,
  type FromWorker,
  type Job,
  Line,
  MODEL_QUEUE,
  type ModelOutcome,
  PREFIX,
  type Report,
  SILENCE_MS,
  type Task,
} from './messages.ts';

/** Their advice is about settings, and the court's are not the ones to change. */
const SET_UP_FAULTS: unknown[] = [
  'bad_key',
  'not_configured',
  'unknown_model',
  'unreachable',
] satisfies ModelErrorKind[];

export interface WorkerOptions {
  url: string;
  /** The worker's own providers and keys. A job names a model, never an address. */
  settings: SettingsStore;
  /** Real paths of the workspaces that this machine shares with the court. */
  workspaces: string[];
  concurrency: number;
  onError(error: Error): void;
}

/** A worker's side of the queue. It runs the same model and command code as the court does alone. */
export class CourtWorker {
  private readonly channel = `${PREFIX}:worker:${randomUUID()}`;
  private readonly line: Line<FromCourt, FromWorker>;
  private readonly models: Models;
  private readonly takers: Worker<Job>[];
  private readonly runs = new Map<string, (answer: FromCourt['type']) => void>();

  constructor(private readonly options: WorkerOptions) {
    const { url, settings, workspaces, concurrency, onError } = options;
    this.models = new Models(settings);
    this.line = new Line(url, this.channel, ({ type, run }) => this.runs.get(run)?.(type), onError);
    const common = {
      connection: this.line.connection,
      prefix: PREFIX,
      concurrency,
      lockDuration: SILENCE_MS,
      stalledInterval: SILENCE_MS / 2,
    };
    this.takers = [MODEL_QUEUE, ...workspaces.map(commandQueue)].map((name) =>
      new Worker<Job>(name, ({ id = '', data }) => this.take(id, data), common).on('error', onError),
    );
  }

  async ready(): Promise<void> {
    await Promise.all(this.takers.map((taker) => taker.waitUntilReady()));
  }

  /** Finishes the jobs in hand first. */
  async close(): Promise<void> {
    let closed = false;
    const closing = Promise.allSettled(this.takers.map((taker) => taker.close())).then(() => {
      closed = true;
    });
    // BullMQ would wait for ever for a queue that is gone.
    while (!closed && (this.runs.size > 0 || this.line.connection.status === 'ready'))
      await Promise.race([closing, sleep(BEAT_MS)]);
    await this.models.close();
    this.line.close();
  }

  private async take(job: string, { court, task }: Job): Promise<void> {
    const run = randomUUID();
    const forgotten = new AbortController();
    const say = (report: Report): void => this.line.say(court, { ...report, job, run, worker: this.channel });
    let latest: Report = { type: 'claim' };
    let heardAt = Date.now();
    const beat = setInterval(() => (Date.now() - heardAt > SILENCE_MS ? forgotten.abort() : say(latest)), BEAT_MS);
    const ended = once(forgotten.signal, 'abort');
    const granted = new Promise<void>((resolve) => {
      this.runs.set(run, (type) => {
        heardAt = Date.now();
        if (type === 'grant') resolve();
        else forgotten.abort();
      });
    });

    try {
      say(latest);
      await Promise.race([granted, ended]);
      if (forgotten.signal.aborted) return;
      latest = await this.perform(task, {
        id: job,
        signal: forgotten.signal,
        stream: (channel, text) => say({ type: 'stream', channel, text }),
      });
      // A job that was given up has no outcome to tell: the court must count it as unknown, not as failed.
      if (!forgotten.signal.aborted) say(latest);
      await ended;
    } finally {
      clearInterval(beat);
      this.runs.delete(run);
    }
  }

  private async perform(task: Task, effect: Effect): Promise<Report> {
    const { settings, workspaces } = this.options;
    try {
      if (task.kind === 'model') {
        const model = this.models.model(task.name);
        const reply = await model.call(task.request, effect);
        return { type: 'done', value: { reply, contextWindow: model.contextWindow } satisfies ModelOutcome };
      }
      if (!workspaces.includes(task.job.workspace)) throw new Error(`This worker does not have ${task.job.workspace}.`);
      const { sandbox } = task.job;
      const hidden = [...(sandbox?.hidden ?? []), settings.home, ...settings.keys.files];
      const stream: Effect['stream'] = (channel, text) => effect.stream(channel, settings.keys.redact(text));
      const outcome = await runCommand(
        settings.home,
        { ...task.job, sandbox: sandbox && { ...sandbox, hidden } },
        { ...effect, stream },
        storeOf(task.handover),
      );
      return { type: 'done', value: { ...outcome, output: settings.keys.redact(outcome.output) } };
    } catch (error) {
      const { kind, retryAfterMs } = error instanceof ModelError ? error : {};
      const where = SET_UP_FAULTS.includes(kind) && fact('onWorker', { host: hostname(), folder: settings.home });
      const cause = settings.redacted(causeOf(error));
      return { type: 'done', failure: { message: lines(cause, where), kind, retryAfterMs } };
    }
  }
}
