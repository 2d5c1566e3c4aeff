import { chmodSync, type Dir, opendirSync, readFileSync, type Stats } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { FOLDER, foldersOf } from '../../../shared/changes.ts';
import { isFilled, type Pending } from '../bulk.ts';
import type { Committed } from '../committed/plan.ts';
import { Vetting } from '../committed/vetting.ts';
import { hashOf } from '../disk.ts';
import type { Source, Store } from '../history/store.ts';
import { keptNameOf, keyNameOf } from '../key-links.ts';
import { childOf, type DiskPath, entriesOf, nameOf, onDisk, parentOf } from '../names.ts';
import { inBatches, pacer } from '../paced.ts';
import { type Bounds, isCourtData, isInside } from '../paths.ts';
import { MAX_KEY_FILE_BYTES, type Mask, placeholderOf, withKeysBack } from '../placeholders.ts';
import type { KeyFile } from '../sandbox/masks.ts';
import { REPOSITORIES } from '../sensitive.ts';
import { changesBetween, type Sight, statsAt, versionAt } from '../sight.ts';

export interface Overlay {
  /** What it lies over, from the workspace. */
  path: string;
  upper: string;
  /** The overlay as the command saw it. Absent if the sandbox never started. */
  merged?: string;
}

interface Drafting {
  overlays: Overlay[];
  masked: KeyFile[];
  committed: Committed;
  since: number;
  /** Hears of a file of keys that would lose them, which is then left out. Without it, the scan fails. */
  onSpoilt?(path: string): void;
}

/** An overlay marks a deletion with a device numbered 0. */
const isWhiteout = (stats: Stats): boolean => stats.isCharacterDevice() && stats.rdev === 0;

/** Reads what a command changed out of the upper folder of its overlay, and moves the new contents into a store. */
class Scan {
  readonly changes: Pending[] = [];
  /** A file that a repository needs was left out. */
  lacksObjects = false;
  private readonly pace = pacer();
  private readonly masks: Map<string, KeyFile>;
  private readonly vetting: Vetting;
  /** Placeholders that turned up under another name, until it is known whether their files were moved or copied. */
  private readonly strays: { path: string; before?: Sight; stats: Stats; bytes: Buffer; keys: KeyFile[] }[] = [];

  /** Contents that cannot be moved into the store, by version. */
  private readonly toCopy = new Map<string, Source>();

  constructor(
    private readonly bounds: Bounds,
    private readonly drafting: Drafting,
    private readonly store: Store,
  ) {
    this.vetting = new Vetting(drafting.committed);
    this.masks = new Map(drafting.masked.map((key) => [relative(bounds.workspace, key.file), key]));
  }

  async folder(overlay: Overlay, inner: string, hasLower: boolean): Promise<void> {
    const folder = inner ? childOf(overlay.path, inner) : overlay.path;
    const own = onDisk(overlay.upper, inner);
    if (((statsAt(own) as Stats).mode & 0o700) !== 0o700) chmodSync(own, 0o700);
    const names = entriesOf(overlay.upper, inner);
    for (const name of names.keys()) {
      const path = childOf(folder, name);
      if (this.isCourts(path)) continue;
      const place = onDisk(overlay.upper, childOf(inner, name));
      const stats = statsAt(place) as Stats;
      const lower = hasLower ? this.lowerStats(path) : undefined;
      if (stats.isDirectory()) {
        this.add(path, await this.sightOf(path, lower), { version: FOLDER, stats });
        await this.folder(overlay, childOf(inner, name), lower?.isDirectory() === true);
      } else if (stats.isFile() || stats.isSymbolicLink()) {
        if (lower?.isDirectory()) await this.removed(path);
        await this.written(path, lower?.isDirectory() ? undefined : await this.sightOf(path, lower), place, stats);
      } else if (lower && isWhiteout(stats)) await this.removed(path);
      await this.pace();
    }
    if (!hasLower || !inner || !this.wasReplaced(overlay, inner, folder, names)) return;
    for (const name of entriesOf(this.bounds.workspace, folder).keys())
      if (!names.has(name)) await this.removed(childOf(folder, name));
  }

  /** A file of keys that was moved, or copied to another such name, gets its keys. Both wait for the emperor. */
  async settleStrays(): Promise<void> {
    const gone = new Set(
      this.changes.filter(({ after }) => after === null).map(({ path }) => join(this.bounds.workspace, path)),
    );
    for (const { path, before, stats, bytes, keys } of this.strays) {
      const dated = keys.filter((key) => Math.abs(key.stats.mtimeMs - stats.mtimeMs) < 1);
      const moved = [...dated, ...keys].find(({ file }) => gone.delete(file));
      const own = keys.filter(({ file }) => isInside(this.bounds.workspace, file));
      const isClear = new Set(own.map(({ real }) => hashOf(real))).size === 1;
      const copied = isClear ? own.find((key) => this.staysMasked(path, key)) : undefined;
      const real = (moved ?? copied)?.real;
      await (real ? this.store.seal(hashOf(real), real) : this.store.write(hashOf(bytes), bytes));
      this.add(path, before, { version: hashOf(real ?? bytes), stats });
    }
  }

  async copyRest(): Promise<void> {
    await inBatches([...this.toCopy.values()], (source) => this.store.copy(source));
  }

  /** True if the next command would find the same placeholder there. No keys are looked for in what programs fill. */
  private staysMasked(path: string, { real, placeholder }: Mask): boolean {
    const isPassedOver = (folder: string): boolean => {
      const beside = (name: string): string => childOf(parentOf(folder), name);
      const has = (name: string): boolean =>
        Boolean(this.lowerStats(beside(name))) ||
        this.drafting.overlays.some(({ upper }) => statsAt(onDisk(upper, beside(name))));
      return REPOSITORIES.has(basename(folder)) || isFilled(basename(folder), { has });
    };
    const name = keyNameOf(this.bounds.workspace, path);
    return !foldersOf(name).some(isPassedOver) && placeholderOf(name, real)?.equals(placeholder) === true;
  }

  private refuse(path: string, why: string): void {
    if (!this.drafting.onSpoilt) throw new Error(`Nothing was applied: it would put placeholders ${why}`);
    this.drafting.onSpoilt(path);
  }

  /** False for a file that owes nothing to the placeholders of committed keys. */
  private async settledByVetting(
    path: string,
    before: Sight | undefined,
    place: DiskPath,
    stats: Stats,
  ): Promise<boolean> {
    const verdict = this.vetting.of(join(this.bounds.workspace, path), place, stats);
    const remedy = (): string =>
      `The history holds keys. To work on it as it is, name ${this.drafting.committed.masked.join(' or ')} in "open".`;
    if (verdict.as === 'harmful') {
      this.lacksObjects = true;
      this.refuse(path, `into the repository, in ${path}. ${remedy()}`);
    } else if (verdict.as === 'checked out') {
      const { real, mask } = verdict;
      if (!real || !this.staysMasked(path, mask)) this.refuse(path, `in place of the keys in ${path}. ${remedy()}`);
      else if (this.add(path, before, { version: hashOf(real), stats })) await this.store.seal(hashOf(real), real);
    }
    return verdict.as !== 'written';
  }

  private isCourts(path: string): boolean {
    const absolute = join(this.bounds.workspace, path);
    return absolute.startsWith(this.bounds.home) && isCourtData(this.bounds, absolute);
  }

  private lowerStats(path: string): Stats | undefined {
    return statsAt(onDisk(this.bounds.workspace, path));
  }

  private async sightOf(path: string, stats: Stats | undefined): Promise<Sight | undefined> {
    return stats && { stats, version: await versionAt(onDisk(this.bounds.workspace, path), stats, path) };
  }

  private add(path: string, before: Sight | undefined, after: Sight | undefined): boolean {
    const contested = before && before.version !== FOLDER && before.stats.ctimeMs > this.drafting.since;
    const changes = changesBetween(path, before, after);
    for (const change of changes) this.changes.push(contested ? { ...change, contested } : change);
    return changes.length > 0;
  }

  private async removed(path: string): Promise<void> {
    const stats = this.isCourts(path) ? undefined : this.lowerStats(path);
    this.add(path, await this.sightOf(path, stats), undefined);
    await this.pace();
    if (stats?.isDirectory())
      for (const name of entriesOf(this.bounds.workspace, path).keys()) await this.removed(childOf(path, name));
  }

  private async written(path: string, before: Sight | undefined, place: DiskPath, stats: Stats): Promise<void> {
    // A file that runs with its owner's rights would give them to anyone.
    stats.mode &= ~0o6000;
    if (stats.isFile() && !(stats.mode & 0o400)) chmodSync(place, 0o600);
    if (await this.settledByVetting(path, before, place, stats)) return;
    const small = stats.isFile() && stats.size <= MAX_KEY_FILE_BYTES;
    const mask = small ? this.masks.get(path) : undefined;
    const alike = small ? this.drafting.masked.filter(({ placeholder }) => placeholder.length === stats.size) : [];
    const bytes = mask || alike.length > 0 ? readFileSync(place) : undefined;
    const keys = alike.filter(({ placeholder }) => bytes?.equals(placeholder));
    if (bytes && keys.length > 0 && !keys.includes(mask as KeyFile))
      return void this.strays.push({ path, before, stats, bytes, keys });
    if (bytes && mask) {
      const real = withKeysBack(bytes, mask);
      if (!real)
        return this.refuse(path, `in place of the keys in ${path}. Name that file in "open" to work on its keys.`);
      if (this.add(path, before, { version: hashOf(real), stats })) await this.store.seal(hashOf(real), real);
      return;
    }
    const name = keptNameOf(this.bounds.workspace, path);
    const source = { path: name, place, stats, version: await versionAt(place, stats, path) };
    if (!this.add(path, before, source) || this.store.has(source.version)) return;
    if (this.store.canTake(source)) this.store.take(source);
    else this.toCopy.set(source.version, source);
  }

  /**
   * A folder that was removed and made again hides all that was in it. The overlay marks that in an attribute which
   * Node cannot read, so it is asked for one of the old names instead.
   */
  private wasReplaced({ merged }: Overlay, inner: string, folder: string, names: Map<string, unknown>): boolean {
    let listing: Dir | undefined;
    try {
      listing = opendirSync(onDisk(this.bounds.workspace, folder), { encoding: 'latin1' });
      for (let entry = listing.readSync(); entry; entry = listing.readSync()) {
        const name = nameOf(Buffer.from(entry.name, 'latin1'));
        const lower = names.has(name) ? undefined : this.lowerStats(childOf(folder, name));
        // What came while the command ran may be missing from the overlay for that reason alone.
        if (lower && lower.ctimeMs <= this.drafting.since)
          return !statsAt(onDisk(merged as string, childOf(inner, name)));
      }
    } catch {
      // What cannot be looked at stays.
    } finally {
      listing?.closeSync();
    }
    return false;
  }
}

export async function scanDraft(bounds: Bounds, drafting: Drafting, store: Store): Promise<Pending[]> {
  const scan = new Scan(bounds, drafting, store);
  for (const overlay of drafting.overlays) if (overlay.merged) await scan.folder(overlay, '', true);
  await scan.copyRest();
  await scan.settleStrays();
  const inRepository = ({ path }: Pending): boolean => /\.git(\/|$)/.test(path);
  return scan.lacksObjects ? scan.changes.filter((change) => !inRepository(change)) : scan.changes;
}
