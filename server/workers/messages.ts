import { createHash } from 'node:crypto';
import { Redis } from 'ioredis';
import type { ModelErrorKind } from '../../shared/events/core.ts';
import type { Sentence } from '../../shared/facts/index.ts';
import type { Draft } from '../../shared/wire.ts';
import type { ModelReply, ModelRequest } from '../kernel/ports.ts';
import type { CommandJob } from '../workspace/commands/run.ts';
import type { Handover } from './drafts.ts';

/*
 * BullMQ hands out the jobs, but the court decides who runs one: a worker claims it and waits for the grant, which is
 * given once. So a job that the queue loses can be added again, and one that it brings back does not run twice.
 * The worker goes on claiming while it works, and the court on granting, so each knows that the other is still there.
 * A worker repeats its last message until the court answers `forget`, which serves as both receipt and cancellation.
 */

export const PREFIX = 'vermilion';
export const MODEL_QUEUE = 'models';
export const BEAT_MS = 1000;
/** Either side gives the other up after this much silence. It outlasts a restart of the queue. */
export const SILENCE_MS = 8000;

export type Task =
  { kind: 'model'; name: string; request: ModelRequest } | { kind: 'command'; job: CommandJob; handover: Handover };

export interface ModelOutcome {
  reply: ModelReply;
  contextWindow: number;
}

export interface Job {
  /** The channel that the court listens on. */
  court: string;
  task: Task;
}

export interface Failure {
  message: Sentence;
  kind?: ModelErrorKind;
  retryAfterMs?: number;
}

export type Report =
  | { type: 'claim' }
  | { type: 'stream'; channel: keyof Draft; text: string }
  | { type: 'done'; value?: unknown; failure?: Failure };

/** `worker` is the sender's channel; `run` tells apart two deliveries of one job to one worker. */
export type FromWorker = Report & { job: string; worker: string; run: string };
export interface FromCourt {
  type: 'grant' | 'forget';
  run: string;
}

/** Each workspace has a queue of its own, so that only workers who have it take its commands. */
export function commandQueue(workspace: string): string {
  return `commands-${createHash('sha256').update(workspace).digest('hex').slice(0, 16)}`;
}

/** Keeps reconnecting, and holds commands back meanwhile, as BullMQ's workers require. */
export function connect(url: string, onError: (error: Error) => void): Redis {
  return new Redis(url, { maxRetriesPerRequest: null, retryStrategy: () => BEAT_MS / 4 }).on('error', onError);
}

/** A name with several addresses, such as localhost, fails with an error that has only a code. */
export function reasonOf({ message, code }: NodeJS.ErrnoException): string {
  return message || String(code);
}

/** Publishing to, and listening on, channels. What cannot be sent now is dropped; the protocol repeats what matters. */
export class Line<Heard, Said> {
  readonly connection: Redis;
  private readonly listener: Redis;

  constructor(url: string, channel: string, hear: (message: Heard) => void, onError: (error: Error) => void) {
    this.connection = connect(url, onError);
    this.listener = connect(url, onError).on('message', (_channel, text) => hear(JSON.parse(text)));
    this.listener.subscribe(channel).catch(onError);
  }

  say(channel: string, message: Said): void {
    if (this.connection.status === 'ready')
      this.connection.publish(channel, JSON.stringify(message)).catch(() => undefined);
  }

  close(): void {
    this.connection.disconnect();
    this.listener.disconnect();
  }
}
