import { type ClientHttp2Session, type ClientHttp2Stream, connect } from 'node:http2';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { z } from 'zod';
import { packagePath } from '../../package.ts';
import type { CommandJob } from '../commands/run.ts';
import type { Listener } from './listeners.ts';

const SCRIPT = packagePath('assets/relay.mjs');
/** Where the relay can read its own draft, to tell which files the command has written. */
export const OWN_DRAFT = '/run/vermilion/draft';
const ANSWER_MS = 30_000;
const MAX_ANSWER_LENGTH = 65_536;

/** A file that has these has not been written since. */
export interface Mark {
  mtimeMs: number;
  size: number;
}

export interface Edit {
  path: string;
  kind: 'file' | 'folder' | 'link' | 'gone';
  mode?: number;
  target?: string;
  mtimeMs?: number;
  /** Of the workspace's version that the command had until now. */
  was?: Mark;
}

/** The job, run by the relay, which offers it `ports` from the folder `sockets`. */
export function relayed(job: CommandJob, sockets: string, ports: number[], background = false): CommandJob {
  const options = JSON.stringify({ sockets, ports, workspace: job.workspace, draft: OWN_DRAFT, background });
  const sandbox = job.sandbox && { ...job.sandbox, readable: [...job.sandbox.readable, SCRIPT, sockets] };
  return { ...job, sandbox, through: [process.execPath, SCRIPT, options] };
}

/** Joins two connections, each of which may finish sending before the other. */
export function couple(one: Duplex, other: Duplex): void {
  one.on('error', () => other.destroy()).pipe(other);
  other.on('error', () => one.destroy()).pipe(one);
  one.once('close', () => one.readableEnded || other.destroy());
  other.once('close', () => other.readableEnded || one.destroy());
}

/**
 * The court's line to assets/relay.mjs. The court opens no path that a command could have turned into a link, and
 * trusts no answer: the command can take the relay over.
 */
export class Relay {
  private readonly session: ClientHttp2Session;

  constructor(line: Socket) {
    this.session = connect('http://relay', { createConnection: () => line, maxSessionMemory: 200 });
    // Each request fails by itself.
    this.session.on('error', () => {});
  }

  dial(listener: Listener): Duplex {
    return this.open({ dial: listener });
  }

  /** Answers with the ports that the relay itself now listens on. */
  async forward(ports: number[]): Promise<number[]> {
    return z.array(z.number()).parse(await this.ask({ ports }));
  }

  /** False if the command's own files are in the way. */
  async edit(edit: Edit, content?: Buffer): Promise<boolean> {
    return (await this.ask({ edit }, content)) === null;
  }

  /** Asks the command's processes to end, so that they can save what they hold. */
  async signal(): Promise<void> {
    await this.ask({ end: true });
  }

  close(): void {
    this.session.destroy();
  }

  private open(request: object, signal?: AbortSignal): ClientHttp2Stream {
    const path = `/${encodeURIComponent(JSON.stringify(request))}`;
    return this.session.request({ ':method': 'POST', ':path': path }, { signal });
  }

  private async ask(request: object, content?: Buffer): Promise<unknown> {
    const stream = this.open(request, AbortSignal.timeout(ANSWER_MS)).setEncoding('utf8');
    stream.end(content);
    let answer = '';
    for await (const text of stream) answer = (answer + text).slice(0, MAX_ANSWER_LENGTH);
    return JSON.parse(answer);
  }
}
