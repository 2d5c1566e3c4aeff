import { constants, readlinkSync } from 'node:fs';
import { open, readlink } from 'node:fs/promises';
import { join } from 'node:path';
import { FOLDER } from '../../../shared/changes.ts';
import { isFilled } from '../bulk.ts';
import { hashOf } from '../disk.ts';
import { keyNameOf } from '../key-links.ts';
import { childOf, entriesOf } from '../names.ts';
import { pacer } from '../paced.ts';
import { mayHoldKeys } from '../placeholders.ts';
import { REPOSITORIES } from '../sensitive.ts';
import { statsAt } from '../sight.ts';
import type { Showing } from './own-changes.ts';
import type { Edit, Mark, Relay } from './relay.ts';

/** A larger file is not copied again each time that it grows. */
const MAX_FILE_BYTES = 50 * 2 ** 20;

interface Entry {
  kind: Edit['kind'];
  /** Differs once it has been changed or replaced. */
  stamp: string;
  mark?: Mark;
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
      } else if (stats && !mayHoldKeys(keyNameOf(root, path)) && (stats.isFile() || stats.isSymbolicLink())) {
        found.set(path, {
          kind: stats.isFile() ? 'file' : 'link',
          stamp: `${stats.ino} ${stats.ctimeMs} ${stats.size}`,
          mark: { mtimeMs: stats.mtimeMs, size: stats.size },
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
 * A file that the command has written itself is left as it is.
 */
export class Follower {
  /** The paths whose latest change the command may not see. */
  readonly missed = new Set<string>();

  constructor(
    private readonly root: string,
    private readonly closed: ReadonlySet<string>,
    private known: Survey,
    private readonly relay: Relay,
    private readonly note: (showing: Showing) => void,
  ) {}

  async catchUp(): Promise<void> {
    const [before, now] = [this.known, await survey(this.root, this.closed)];
    this.known = now;
    for (const [path, { mark }] of [...before].reverse())
      if (!now.has(path)) await this.show({ path, kind: 'gone', was: mark });
    for (const [path, { kind, stamp }] of now) {
      const known = before.get(path);
      if (known?.stamp !== stamp) await this.show({ path, kind, was: known?.mark });
    }
  }

  private async show(edit: Edit): Promise<void> {
    if (await (edit.kind === 'file' ? this.copy(edit) : this.describe(edit))) this.missed.delete(edit.path);
    else this.missed.add(edit.path);
  }

  private async describe(edit: Edit): Promise<boolean> {
    if (edit.kind !== 'link') return this.send(edit, edit.kind === 'folder' ? FOLDER : null);
    const target = await readlink(join(this.root, edit.path)).catch(() => '');
    return this.send({ ...edit, target }, hashOf(target));
  }

  private async copy(edit: Edit): Promise<boolean> {
    const place = join(this.root, edit.path);
    const file = await open(place, constants.O_RDONLY | constants.O_NONBLOCK).catch(() => undefined);
    if (!file) return false;
    try {
      const stats = await file.stat();
      // Since the survey, it or a folder above it may have become a link to anywhere.
      if (readlinkSync(`/proc/self/fd/${file.fd}`) !== place || !stats.isFile() || stats.size > MAX_FILE_BYTES)
        return false;
      const content = await file.readFile();
      return await this.send({ ...edit, mode: stats.mode & 0o777, mtimeMs: stats.mtimeMs }, hashOf(content), content);
    } finally {
      await file.close();
    }
  }

  /** Noted beforehand too, since a crash may leave it half made. */
  private async send(edit: Edit, version: string | null, content?: Buffer): Promise<boolean> {
    this.note({ path: edit.path, version });
    const made = await this.relay.edit(edit, content);
    if (made) this.note({ path: edit.path, version, made });
    return made;
  }
}
