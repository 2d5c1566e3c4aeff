import { watch } from 'node:fs';
import { sep } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { GENERATED, groupBulk, isFilled, type Pending, plainAmong } from '../bulk.ts';
import { folderNews } from '../folder-news.ts';
import { childOf, entriesOf, nameOf, onDisk } from '../names.ts';
import { pacer } from '../paced.ts';
import type { Bounds } from '../paths.ts';
import { REPOSITORIES } from '../sensitive.ts';
import { stampOf, statsAt } from '../sight.ts';
import { Copies, type Save } from './copies.ts';
import { isStill, type Mirror } from './mirror.ts';
import { surveyOf } from './survey.ts';

/** A file that nobody has written for this long is taken for whole. */
const STILL_MS = 100;
/** A file that was there before is also copied at each write, up to this size, and so many times until it is still. */
const HASTY = { bytes: 8 * 2 ** 20, times: 5 };

interface Stir {
  at: number;
  renamed: boolean;
  hastyCopies: number;
}

const isPassedOver = (name: string): boolean => GENERATED.has(name) || REPOSITORIES.has(name);

/** Copies each version of a file that is saved while programs run without a draft, since they may overwrite it. */
export class Saves {
  readonly copies: Copies;
  private readonly stirred = new Map<string, Stir>();
  private readonly justWritten = new Set<string>();
  private isRunning = false;
  /** What ends the watch of each folder. */
  private readonly watched = new Map<string, () => void>();
  private timer?: NodeJS.Timeout;
  private copying?: Promise<void>;
  private hastening?: Promise<void>;

  constructor(
    private readonly bounds: Bounds,
    private readonly mirror: Mirror,
    private readonly onCopy: (save: Save) => void,
    private readonly report: (error: unknown) => void,
  ) {
    this.copies = new Copies(mirror);
  }

  /** From now on writes are noticed. Nothing is copied before `start`. */
  async listen(): Promise<void> {
    // There Node's recursive watch is its own walk of every file, node_modules included.
    if (process.platform === 'linux') return this.enter('', false);
    try {
      const watcher = watch(this.bounds.workspace, { recursive: true, persistent: false }, (type, name) => {
        if (name) this.hear(name.replaceAll(sep, '/'), type === 'rename');
      });
      watcher.on('error', this.report);
      this.watched.set('', () => watcher.close());
    } catch (error) {
      this.report(error);
    }
  }

  start(): void {
    this.isRunning = true;
    this.timer = setInterval(() => {
      this.copying ??= this.copyStill()
        .catch(this.report)
        .finally(() => {
          this.copying = undefined;
        });
    }, STILL_MS / 2).unref();
  }

  async stop(): Promise<void> {
    clearInterval(this.timer);
    this.isRunning = false;
    await Promise.all([this.copying, this.hastening]);
    for (const end of this.watched.values()) end();
    this.watched.clear();
    // Their last state tells whether a hasty copy was only its start.
    for (const [path, { hastyCopies }] of this.stirred) if (hastyCopies > 0) await this.copy(path).catch(this.report);
    this.stirred.clear();
  }

  private hear(path: string, renamed: boolean): void {
    if (path.split('/').some(isPassedOver)) return;
    const stir = this.stirred.get(path) ?? { at: 0, renamed, hastyCopies: 0 };
    this.stirred.set(path, Object.assign(stir, { at: performance.now(), renamed: renamed || stir.renamed }));
    if (!this.isRunning || !this.mirror.held.has(path) || stir.hastyCopies >= HASTY.times) return;
    this.justWritten.add(path);
    this.hastening ??= this.copyWritten()
      .catch(this.report)
      .finally(() => {
        this.hastening = undefined;
      });
  }

  private async copyWritten(): Promise<void> {
    do {
      // The events of one write come together.
      await setImmediate();
      const paths = [...this.justWritten];
      this.justWritten.clear();
      await this.copyPlain(paths, true);
    } while (this.justWritten.size > 0);
  }

  /** The files of a folder that `isNew` may have come before its watch did. */
  private async enter(top: string, isNew: boolean): Promise<void> {
    const { workspace } = this.bounds;
    const [folders, pace] = [[top], pacer()];
    for (const folder of folders) {
      if (process.platform === 'linux') this.follow(folder);
      const entries = entriesOf(workspace, folder);
      const inner: string[] = [];
      for (const [name, entry] of entries) {
        if (entry.isDirectory() && !isFilled(name, entries) && !isPassedOver(name)) inner.push(childOf(folder, name));
        else if (isNew && entry.isFile()) this.hear(childOf(folder, name), false);
      }
      for (const path of (await surveyOf(this.bounds, inner)).keys()) folders.push(path);
      await pace();
    }
  }

  private follow(folder: string): void {
    const end = folderNews.listen(onDisk(this.bounds.workspace, folder), (type, name) =>
      this.hear(childOf(folder, nameOf(name)), type === 'rename'),
    );
    this.watched.get(folder)?.();
    if (end) this.watched.set(folder, end);
    else this.watched.delete(folder);
  }

  private async copyStill(): Promise<void> {
    const still = new Map([...this.stirred].filter(([, { at }]) => performance.now() - at >= STILL_MS));
    for (const path of still.keys()) this.stirred.delete(path);
    const files: string[] = [];
    for (const [path, stats] of await surveyOf(this.bounds, [...still.keys()])) {
      if (stats.isDirectory() && still.get(path)?.renamed) await this.enter(path, true);
      else if (stats.isFile()) files.push(path);
    }
    await this.copyPlain(files, false);
  }

  /** Leaves out what programs fill. */
  private async copyPlain(paths: string[], isHasty: boolean): Promise<void> {
    const files = paths.map((path): Pending => ({ path, before: '', after: '' }));
    groupBulk(files, { root: this.bounds.workspace, planted: () => false });
    const pace = pacer();
    for (const { path } of plainAmong(files)) {
      await this.copy(path, isHasty);
      await pace();
    }
  }

  /** Passes over a version that is held already, or is being written again. */
  private async copy(path: string, isHasty = false): Promise<void> {
    const stats = (await surveyOf(this.bounds, [path])).get(path);
    if (!stats?.isFile() || stats.size === 0 || (isHasty && stats.size > HASTY.bytes)) return;
    const known = [this.mirror.held.get(path), this.copies.of([path]).at(-1)?.[1]];
    if (known.some((held) => isStill(held, stats))) return;
    const held = await this.mirror.copy(path, stats);
    const now = statsAt(onDisk(this.bounds.workspace, path));
    if (!held.copy || held.linked || !now || stampOf(now) !== stampOf(stats)) return this.mirror.discard(held);
    const stir = isHasty && this.stirred.get(path);
    if (stir) stir.hastyCopies += 1;
    this.copies.add([path, held], isHasty);
    this.onCopy([path, held]);
  }
}
