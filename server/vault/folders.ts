import { existsSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { KNOWLEDGE_ENDINGS } from '../../shared/documents.ts';
import { type Fact, fact } from '../../shared/facts/index.ts';
import type { Parsed } from '../../shared/routes/index.ts';
import { dayOf, type FollowedFolder, type KnowledgeFile } from '../../shared/vault.ts';
import { type Court, requireOfficial } from '../court.ts';
import { extensionOf } from '../documents/formats.ts';
import { CourtError, problemOf } from '../errors.ts';
import { projectPath } from '../home.ts';
import { typedPath } from '../typed-path.ts';
import { oneAtATime } from '../waiting.ts';
import { bytesAt } from '../workspace/disk.ts';
import { pacer } from '../workspace/paced.ts';
import { isInside, isMissing, type Located } from '../workspace/paths.ts';
import { holdsCredentials } from '../workspace/sensitive.ts';
import { walk } from '../workspace/walk.ts';
import { piecesOf, refileDocument, storeDocument } from './knowledge.ts';
import type { Vault } from './vault.ts';

/** Looking works on every kind of drive, which being told of changes does not. */
const LOOK_EVERY_MS = 15_000;
const MAX_FILES = 5000;
const SHOWN_PROBLEMS = 10;

type Followed = Pick<FollowedFolder, 'path' | 'official' | 'workspace'> & { seq: number };

function isKnowledge(path: string): boolean {
  // Office keeps a lock file, `~$name`, beside an open document.
  const hidden = path.split('/').some((name) => name.startsWith('.') || name.startsWith('~$'));
  return !hidden && !holdsCredentials(path) && KNOWLEDGE_ENDINGS.includes(extensionOf(path));
}

/** Keeps the vault level with the folders that it follows. A file's `source` is its absolute path. */
export class Folders {
  private readonly inTurn = oneAtATime();
  private readonly closing = new AbortController();
  /** By path: a folder that could not be listed, or a file that gave no passages when it had this stamp. */
  private readonly unread = new Map<string, { stamp?: string; problem?: Fact }>();
  private timer?: NodeJS.Timeout;
  private revision = 0;

  constructor(
    private readonly court: Court,
    private readonly vault: Vault,
  ) {
    court.api.handle('listFolders', () => Promise.all(this.followed().map((folder) => this.describe(folder))));
    court.api.handle('followFolder', ({ body }) => this.follow(body));
  }

  /** Reads what has changed, now and from now on. */
  look(): void {
    void this.inTurn(async () => {
      clearTimeout(this.timer);
      if (this.closing.signal.aborted) return;
      const followed = this.followed();
      for (const folder of followed) {
        await this.read(folder).then(
          () => this.note(folder.path, undefined),
          (error) => this.note(folder.path, { problem: problemOf(error) }),
        );
      }
      if (followed.length > 0) this.timer = setTimeout(() => this.look(), LOOK_EVERY_MS).unref();
    });
  }

  holds(source: string): boolean {
    return isAbsolute(source) && this.followed().some(({ path }) => isInside(path, source));
  }

  async filesOf(path: string): Promise<KnowledgeFile[]> {
    this.require(path);
    const files = await (await this.vault.index()).files(-1);
    return files.filter(({ source, stamp }) => stamp !== undefined && isInside(path, source));
  }

  /** Nothing is read between `erase` and the end of following. */
  unfollow<Result>(path: string, erase: () => Promise<Result>): Promise<Result> {
    return this.inTurn(async () => {
      const result = await erase();
      this.court.kernel.erase([this.require(path).seq]);
      this.changed();
      return result;
    });
  }

  close(): void {
    this.closing.abort();
    clearTimeout(this.timer);
  }

  private followed(): Followed[] {
    return this.court.journal.courtEvents(['folder_followed']).map(({ seq, payload }) => ({ ...payload, seq }));
  }

  private require(path: string): Followed {
    const folder = this.followed().find((one) => one.path === path);
    if (!folder) throw new CourtError('not_found', fact('folderNotFollowed', { path }));
    return folder;
  }

  /** A folder that is followed already stays with its project, unless `workspace` is given. */
  private async follow({ path: typed, official, workspace: wanted }: Parsed<'followFolder', 'body'>): Promise<void> {
    requireOfficial(this.court, official);
    const given = typedPath(this.court.workspace, typed.trim());
    if (!existsSync(given) || !statSync(given).isDirectory())
      throw new CourtError('bad_input', fact('noFolderToFollow', { path: given }));
    const path = realpathSync(given);
    await this.documentsIn(path);
    const other = this.followed().find((one) => isInside(one.path, path) || isInside(path, one.path));
    if (other && (other.path !== path || other.official !== official))
      throw new CourtError('conflict', fact('folderOverlaps', { path: other.path }));
    const { kernel } = this.court;
    const named = wanted ? projectPath(wanted, this.court.workspace) : undefined;
    const workspace = wanted === undefined ? other?.workspace : named;
    if (!other || other.workspace !== workspace) {
      kernel.record(null, 'folder_followed', { path, official, workspace }, { source: 'emperor' });
      if (other) kernel.erase([other.seq]);
    }
    kernel.stored();
    this.changed();
    this.look();
  }

  private async describe({ path, official, workspace }: Followed): Promise<FollowedFolder> {
    const problems = [...this.unread].flatMap(([file, { problem }]) =>
      problem && isInside(path, file) ? problem : [],
    );
    return {
      path,
      official,
      workspace,
      files: (await this.filesOf(path)).length,
      problems: problems.slice(0, SHOWN_PROBLEMS),
    };
  }

  /** Throws for a folder that is gone, as when its drive is unplugged. Its documents then stay. */
  private async documentsIn(path: string): Promise<Map<string, Located>> {
    if (!existsSync(path)) throw new CourtError('not_found', fact('noFolderToFollow', { path }));
    const found = new Map<string, Located>();
    const pace = pacer();
    for (const entry of walk({ workspace: path, home: this.court.home }, { path: '', absolute: path })) {
      if (entry.kind === 'file' && isKnowledge(entry.path)) found.set(entry.absolute, entry);
      if (found.size > MAX_FILES) throw new CourtError('too_large', fact('folderTooFull', { path, n: MAX_FILES }));
      await pace();
    }
    return found;
  }

  private async read({ path, official, workspace }: Followed): Promise<void> {
    const files = await this.filesOf(path);
    for (const { source } of files.filter((file) => file.workspace !== workspace))
      await refileDocument(this.vault, { source, official, workspace });
    const found = await this.documentsIn(path);
    const held = new Map(files.map(({ source, stamp }) => [source, stamp]));
    for (const source of held.keys()) if (!found.has(source)) await storeDocument(this.vault, { source, official }, []);
    for (const file of this.unread.keys())
      if (file !== path && isInside(path, file) && !found.has(file)) this.note(file, undefined);
    const pace = pacer();
    for (const [source, file] of found) {
      this.closing.signal.throwIfAborted();
      await pace();
      const stats = statSync(source, { throwIfNoEntry: false });
      const stamp = `${stats?.size} ${stats?.mtimeMs}`;
      if (!stats || held.get(source) === stamp || this.unread.get(source)?.stamp === stamp) continue;
      const pieces = await bytesAt(file)
        .then((content) => piecesOf(this.vault, content?.bytes ?? new Uint8Array(), file.path, this.closing.signal))
        .catch((error) => (isMissing(error) ? [] : problemOf(error)));
      // A file that is half saved cannot be read, so its last version stays until it can.
      if (!Array.isArray(pieces)) {
        this.note(source, { stamp, problem: pieces });
        continue;
      }
      await storeDocument(
        this.vault,
        { source, official, workspace, meta: { stamp }, asOf: dayOf(stats.mtime) },
        pieces,
      );
      this.note(source, pieces.length > 0 ? undefined : { stamp });
    }
  }

  private note(path: string, state: { stamp?: string; problem?: Fact } | undefined): void {
    const before = this.unread.get(path)?.problem;
    if (state) this.unread.set(path, state);
    else this.unread.delete(path);
    if (!isDeepStrictEqual(before, state?.problem)) this.changed();
  }

  private changed(): void {
    this.court.notify('folders', ++this.revision);
  }
}
