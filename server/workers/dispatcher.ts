import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { Queue } from 'bullmq';
import { fact, type Sentence } from '../../shared/facts/index.ts';
import { ToldError } from '../errors.ts';
import type { Effect } from '../kernel/ports.ts';
import {
  BEAT_MS,
  commandQueue,
  type Failure,
  type FromCourt,
  type FromWorker,
  type Job,
  Line,
  MODEL_QUEUE,
  PREFIX,
  reasonOf,
  SILENCE_MS,
  type Task,
} from './messages.ts';

export type Delivery =
  | { status: 'done'; value: unknown }
  | { status: 'failed'; failure: Failure }
  /** No worker took it, so it has not run. */
  | { status: 'unserved'; cause: Sentence }
  /** Its worker fell silent, so it may have run. */
  | { status: 'lost' };

interface Pending {
  queue: Queue<Job>;
  task: Task;
  effect: Effect;
  granted?: { worker: string; run: string };
  /** When its worker was last heard or, before the grant, when the queue last had any worker. */
  heardAt: number;
  settle(delivery: Delivery): void;
}

/** The court's side of the queue. */
export class Dispatcher {
  private readonly channel = `${PREFIX}:court:${randomUUID()}`;
  private readonly line: Line<FromWorker, FromCourt>;
  private readonly queues = new Map<string, Queue<Job>>();
  private readonly pending = new Map<string, Pending>();
  private readonly timer = setInterval(() => this.check(), BEAT_MS).unref();
  private lastError: Sentence = fact('noResponse');

  constructor(url: string) {
    this.line = new Line(url, this.channel, (message) => this.hear(message), this.noteError);
  }

  send(task: Task, effect: Effect): Promise<Delivery> {
    const queueName = task.kind === 'model' ? MODEL_QUEUE : commandQueue(task.job.workspace);
    const id = randomUUID();
    return new Promise((resolve, reject) => {
      effect.signal.throwIfAborted();
      const end = (): void => {
        this.pending.delete(id);
        effect.signal.removeEventListener('abort', abort);
        if (pending.granted) this.line.say(pending.granted.worker, { type: 'forget', run: pending.granted.run });
        else pending.queue.remove(id).catch(this.noteError);
      };
      const abort = (): void => {
        end();
        reject(effect.signal.reason);
      };
      const settle = (delivery: Delivery): void => {
        end();
        resolve(delivery);
      };
      const pending: Pending = { queue: this.queueNamed(queueName), task, effect, heardAt: Date.now(), settle };
      this.pending.set(id, pending);
      effect.signal.addEventListener('abort', abort);
      this.enqueue(id, pending);
    });
  }

  /** Of those that take model calls, as all do. Ask before anything else: it waits for the first connection. */
  async countWorkers(): Promise<number> {
    await once(this.line.connection, 'ready', { signal: AbortSignal.timeout(SILENCE_MS) }).catch(() => {
      throw new ToldError(this.unreachable);
    });
    return this.queueNamed(MODEL_QUEUE).getWorkersCount();
  }

  close(): void {
    clearInterval(this.timer);
    for (const pending of this.pending.values())
      pending.settle(pending.granted ? { status: 'lost' } : { status: 'unserved', cause: fact('queueClosed') });
    // The last `forget`s are still on their way out.
    setImmediate(() => this.line.close());
  }

  private get unreachable(): Sentence {
    return fact('queueUnreachable', { cause: this.lastError });
  }

  private readonly noteError = (error: Error): void => {
    this.lastError = reasonOf(error);
  };

  private queueNamed(name: string): Queue<Job> {
    const queue =
      this.queues.get(name) ??
      new Queue<Job>(name, { connection: this.line.connection, prefix: PREFIX }).on('error', this.noteError);
    this.queues.set(name, queue);
    return queue;
  }

  /** BullMQ passes over a job whose id it already holds. */
  private enqueue(jobId: string, { queue, task }: Pending): void {
    queue
      .add(task.kind, { court: this.channel, task }, { jobId, removeOnComplete: true, removeOnFail: true })
      .catch(this.noteError);
  }

  private hear(message: FromWorker): void {
    const { job, worker, run } = message;
    const pending = this.pending.get(job);
    if (pending && message.type === 'claim') pending.granted ??= { worker, run };
    if (pending?.granted?.run !== run) {
      this.line.say(worker, { type: 'forget', run });
      return;
    }
    pending.heardAt = Date.now();
    if (message.type === 'claim') this.line.say(worker, { type: 'grant', run });
    else if (message.type === 'stream') pending.effect.stream(message.channel, message.text);
    else if (message.type === 'done') {
      pending.settle(
        message.failure ? { status: 'failed', failure: message.failure } : { status: 'done', value: message.value },
      );
    }
  }

  private check(): void {
    const connected = this.line.connection.status === 'ready';
    const counted = new Map<Queue<Job>, Promise<number>>();
    const served = new Set([...this.pending.values()].flatMap(({ granted, queue }) => (granted ? [queue] : [])));
    for (const [id, pending] of this.pending) {
      // Waiting behind other calls is not the model's silence.
      if (!pending.granted && served.has(pending.queue)) pending.effect.stream('text', '');
      const silence = Date.now() - pending.heardAt;
      if (silence > SILENCE_MS) {
        const cause = connected ? fact('queueUnserved') : this.unreachable;
        pending.settle(pending.granted ? { status: 'lost' } : { status: 'unserved', cause });
      } else if (!pending.granted && connected && silence > BEAT_MS) {
        this.enqueue(id, pending);
        const workers = counted.get(pending.queue) ?? pending.queue.getWorkersCount().catch(() => 0);
        counted.set(pending.queue, workers);
        void workers.then((count) => {
          if (count > 0) pending.heardAt = Date.now();
        });
      }
    }
  }
}
