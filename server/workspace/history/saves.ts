import { watch } from 'node:fs';
import { sep } from 'node:path';
import { GENERATED, groupBulk, isFilled, type Pending, plainAmong } from '../bulk.ts';
import { MAX_FILE_BYTES } from '../disk.ts';
import { folderNews } from '../folder-news.ts';
import { childOf, entriesOf, nameOf, onDisk } from '../names.ts';
import { pacer } from '../paced.ts';
import type { Bounds } from '../paths.ts';
import { REPOSITORIES } from '../sensitive.ts';
import { stampOf, statsAt } from '../sight.ts';
import { type Held, isStill, type Mirror } from './mirror.ts';
import { surveyOf } from './survey.ts';

/** A file that nobody has written for this long is taken for whole. */
const STILL_MS = 100;
/** Past any of these, the oldest copy goes. */
const [MAX_OF_ONE_FILE, MAX_COPIES, MAX_BYTES] = [10, 2000, 256 * 2 ** 20];

export type Save = [path: string, held: Held];

const isPassedOver = (name: string): boolean => GENERATED.has(name) || REPOSITORIES.has(name);

/** Copies each version of a file that stands still while programs run without a draft, since they may overwrite it. */
export class Saves {
  /** Oldest first. */
  private copies: Save[] = [];
  private readonly stirred = new Map<string, { at: number; renamed: boolean }>();
  /** What ends the watch of each folder. */
  private readonly watched = new Map<string, () => void>();
  private timer?: NodeJS.Timeout;
  private copying?: Promise<void>;

  constructor(
    private readonly bounds: Bounds,
    private readonly mirror: Mirror,
    private readonly report: (error: unknown) => void,
  ) {}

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

  start(onCopy: (save: Save) => void): void {
    this.timer = setInterval(() => {
      this.copying ??= this.copyStill(onCopy)
        .catch(this.report)
        .finally(() => {
          this.copying = undefined;
        });
    }, STILL_MS / 2).unref();
  }

  async stop(): Promise<void> {
    clearInterval(this.timer);
    await this.copying;
    for (const end of this.watched.values()) end();
    this.watched.clear();
    this.stirred.clear();
  }

  /** The copies of these files, or of all. */
  of(paths?: string[]): Save[] {
    const wanted = paths && new Set(paths);
    return this.copies.filter(([path]) => wanted?.has(path) ?? true);
  }

  discard(saves: Save[]): void {
    const gone = new Set(saves);
    this.copies = this.copies.filter((save) => !gone.has(save));
    for (const [, held] of saves) this.mirror.discard(held);
  }

  private hear(path: string, renamed: boolean): void {
    if (path.split('/').some(isPassedOver)) return;
    this.stirred.set(path, { at: performance.now(), renamed: renamed || this.stirred.get(path)?.renamed === true });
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

  private async copyStill(onCopy: (save: Save) => void): Promise<void> {
    const root = this.bounds.workspace;
    const still = new Map([...this.stirred].filter(([, { at }]) => performance.now() - at >= STILL_MS));
    for (const path of still.keys()) this.stirred.delete(path);
    const files: Pending[] = [];
    for (const [path, stats] of await surveyOf(this.bounds, [...still.keys()])) {
      if (stats.isDirectory() && still.get(path)?.renamed) await this.enter(path, true);
      else if (stats.isFile()) files.push({ path, before: '', after: '' });
    }
    groupBulk(files, { root, planted: () => false });
    const pace = pacer();
    for (const { path } of plainAmong(files)) {
      const held = await this.copy(path);
      if (held) {
        this.add([path, held]);
        onCopy([path, held]);
      }
      await pace();
    }
  }

  /** Undefined for a version that is held already, is being written again, or is too large. */
  private async copy(path: string): Promise<Held | undefined> {
    const place = onDisk(this.bounds.workspace, path);
    const stats = statsAt(place);
    if (!stats?.isFile() || stats.size === 0 || stats.size > MAX_FILE_BYTES) return undefined;
    const known = [this.mirror.held.get(path), this.copies.findLast(([own]) => own === path)?.[1]];
    if (known.some((held) => isStill(held, stats))) return undefined;
    const held = await this.mirror.copy(path, stats);
    const now = statsAt(place);
    if (held.copy && !held.linked && now && stampOf(now) === stampOf(stats)) return held;
    this.mirror.discard(held);
    return undefined;
  }

  private add(save: Save): void {
    this.copies.push(save);
    this.discard(this.of([save[0]]).slice(0, -MAX_OF_ONE_FILE));
    let room = MAX_BYTES;
    const lastBeyond = this.copies.findLastIndex(([, { size }], at) => {
      room -= size;
      return room < 0 || this.copies.length - at > MAX_COPIES;
    });
    this.discard(this.copies.slice(0, lastBeyond + 1));
  }
}
