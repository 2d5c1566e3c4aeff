import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream, existsSync, statSync } from 'node:fs';
import { mkdir, rename, rm, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fact, type Sentence } from '../../../shared/facts/index.ts';
import type { DownloadState } from '../../../shared/setup.ts';
import { causeOf, messageOf, ToldError } from '../../errors.ts';
import type { Keys } from '../../settings/keys.ts';
import { gigabytes, type HubFile } from './files.ts';

const REPORT_EVERY_MS = 250;
const STALL_MS = 60_000;

/** Hugging Face's own variable names a mirror. */
export function hubOf(keys: Keys): string {
  return keys.peek('HF_ENDPOINT') ?? 'https://huggingface.co';
}

/** Fetches one file from the model hub. It resumes where it stopped, also after a restart, and checks the SHA-256. */
export class Download {
  private readonly target: string;
  private readonly partial: string;
  private running?: { controller: AbortController; done: Promise<void> };
  private checking = false;
  private error?: Sentence;

  constructor(
    private readonly model: HubFile,
    private readonly folder: string,
    private readonly report: (state: DownloadState) => void,
  ) {
    this.target = join(folder, model.name);
    this.partial = `${this.target}.part`;
  }

  get state(): DownloadState {
    const { label, license, repository, bytes, score } = this.model;
    const facts = { label, license, repository, bytes, score };
    if (existsSync(this.target)) return { ...facts, status: 'ready', received: bytes };
    const busy = this.checking ? 'checking' : 'downloading';
    return { ...facts, status: this.running ? busy : 'absent', received: this.received, error: this.error };
  }

  /** Never rejects: a failure is part of the state. */
  start(hub: string): Promise<void> {
    if (this.running || existsSync(this.target)) return this.running?.done ?? Promise.resolve();
    const controller = new AbortController();
    const ticker = setInterval(() => this.report(this.state), REPORT_EVERY_MS);
    this.error = undefined;
    const done = this.fetchAndCheck(hub, controller.signal)
      .catch((error) => {
        if (!controller.signal.aborted) this.error = causeOf(error);
      })
      .finally(() => {
        clearInterval(ticker);
        this.running = undefined;
        this.checking = false;
        this.report(this.state);
      });
    this.running = { controller, done };
    this.report(this.state);
    return done;
  }

  async pause(): Promise<void> {
    this.running?.controller.abort();
    await this.running?.done;
  }

  private get received(): number {
    return statSync(this.partial, { throwIfNoEntry: false })?.size ?? 0;
  }

  private async fetchAndCheck(hub: string, signal: AbortSignal): Promise<void> {
    await mkdir(this.folder, { recursive: true });
    const missing = this.model.bytes - this.received;
    const { bavail, bsize } = await statfs(this.folder);
    if (bavail * bsize < missing) {
      throw new ToldError(
        fact('downloadNoRoom', { size: gigabytes(missing), folder: this.folder, free: gigabytes(bavail * bsize) }),
      );
    }
    if (missing > 0) await this.fetchRest(hub, signal);
    this.checking = true;
    const hash = createHash('sha256');
    await pipeline(createReadStream(this.partial), hash, { signal });
    if (hash.digest('hex') !== this.model.sha256) {
      await rm(this.partial);
      throw new ToldError(fact('downloadCorrupt'));
    }
    await rename(this.partial, this.target);
  }

  private async fetchRest(hub: string, signal: AbortSignal): Promise<void> {
    const [{ interceptors, request }, { dispatcherFor }] = await Promise.all([import('undici'), import('../http.ts')]);
    const { repository, revision, name, bytes } = this.model;
    const url = new URL(`${hub.replace(/\/+$/, '')}/${repository}/resolve/${revision}/${name}`);
    const failure = (cause: Sentence): Error => new ToldError(fact('downloadStopped', { host: url.host, cause }));
    try {
      const { statusCode, body } = await request(url, {
        dispatcher: dispatcherFor(url).compose(interceptors.redirect({ maxRedirections: 5 })),
        headers: { range: `bytes=${this.received}-` },
        headersTimeout: STALL_MS,
        bodyTimeout: STALL_MS,
        signal,
      });
      if (statusCode !== 200 && statusCode !== 206) {
        await body.dump();
        throw new Error(`HTTP ${statusCode}`);
      }
      // A server that ignores the range starts again from the first byte.
      await pipeline(body, createWriteStream(this.partial, { flags: statusCode === 206 ? 'a' : 'w' }));
    } catch (error) {
      throw failure(messageOf(error) || String((error as NodeJS.ErrnoException).code));
    }
    if (this.received < bytes) throw failure(fact('downloadIncomplete'));
  }
}
