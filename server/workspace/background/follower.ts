import { constants, readlinkSync } from 'node:fs';
import { open, readlink } from 'node:fs/promises';
import { join } from 'node:path';
import { isFilled } from '../bulk.ts';
import { childOf, entriesOf } from '../names.ts';
import { pacer } from '../paced.ts';
import { mayHoldKeys } from '../placeholders.ts';
import { REPOSITORIES } from '../sensitive.ts';
import { statsAt } from '../sight.ts';
import type { Edit, Relay } from './relay.ts';

/** A larger file is not copied again each time that it grows. */
const MAX_FILE_BYTES = 50 * 2 ** 20;

interface Entry {
  kind: Edit['kind'];
  /** Differs once it has been changed or replaced. */
  stamp: string;
}

export type Survey = Map<string, Entry>;

/** Outer paths first. It leaves out what programs fill, repositories, files that may hold keys, and what is `closed`. */
export async function survey(root: string, closed: ReadonlySet<string>): Promise<Survey> {
  const found: Survey = new Map();
  const folders = [''];
  const pace = pacer();
  for (const folder of folders) {
    const entries = entriesOf(root, folder);
    for (const name of entries.keys()) {
      const path = childOf(folder, name);
      const stats = closed.has(join(root, path)) ? undefined : statsAt(join(root, path));
      if (stats?.isDirectory()) {
        if (isFilled(name, entries) || REPOSITORIES.has(name)) continue;
        found.set(path, { kind: 'folder', stamp: `${stats.ino}` });
        folders.push(path);
      } else if (stats && !mayHoldKeys(path) && (stats.isFile() || stats.isSymbolicLink())) {
        found.set(path, {
          kind: stats.isFile() ? 'file' : 'link',
          stamp: `${stats.ino} ${stats.ctimeMs} ${stats.size}`,
        });
      }
      const rest = pace();
      if (rest) await rest;
    }
  }
  return found;
}

/**
 * Shows a background command the later changes to the workspace. Its overlay remembers what it has looked up, and
 * hears nothing of what happens below it. So each change is made a second time, on the draft, by the relay.
 */
export class Follower {
  /** The paths whose latest change the command may not see. */
  readonly missed = new Set<string>();
  private readonly root: string;
  private readonly closed: ReadonlySet<string>;
  private readonly relay: Relay;
  private known: Survey;

  constructor(root: string, closed: ReadonlySet<string>, known: Survey, relay: Relay) {
    this.root = root;
    this.closed = closed;
    this.known = known;
    this.relay = relay;
  }

  async catchUp(): Promise<void> {
    const [before, now] = [this.known, await survey(this.root, this.closed)];
    this.known = now;
    for (const path of [...before.keys()].reverse()) if (!now.has(path)) await this.show(path, 'gone');
    for (const [path, { kind, stamp }] of now) if (before.get(path)?.stamp !== stamp) await this.show(path, kind);
  }

  private async show(path: string, kind: Edit['kind']): Promise<void> {
    if (await (kind === 'file' ? this.copy(path) : this.describe(path, kind))) this.missed.delete(path);
    else this.missed.add(path);
  }

  private async describe(path: string, kind: Edit['kind']): Promise<boolean> {
    const target = kind === 'link' ? await readlink(join(this.root, path)).catch(() => '') : undefined;
    return this.relay.edit({ path, kind, target });
  }

  private async copy(path: string): Promise<boolean> {
    const place = join(this.root, path);
    const file = await open(place, constants.O_RDONLY | constants.O_NONBLOCK).catch(() => undefined);
    if (!file) return false;
    try {
      const stats = await file.stat();
      // Since the survey, it or a folder above it may have become a link to anywhere.
      if (readlinkSync(`/proc/self/fd/${file.fd}`) !== place || !stats.isFile() || stats.size > MAX_FILE_BYTES)
        return false;
      return await this.relay.edit({ path, kind: 'file', mode: stats.mode & 0o777 }, await file.readFile());
    } finally {
      await file.close();
    }
  }
}
