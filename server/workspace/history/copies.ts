import type { Held, Mirror } from './mirror.ts';

/** Past either, a file's oldest copy goes, but never one of its last two. Other files' copies push none out. */
const OF_ONE_FILE = { copies: 100, bytes: 256 * 2 ** 20 };

export type Save = [path: string, held: Held];

/** The versions that files have had since they were last compared with the mirror. */
export class Copies {
  /** Each file's, oldest first. */
  private readonly byPath = new Map<string, Save[]>();
  /** Made before the file stood still, so each may be only the start of a version. */
  private readonly hasty = new WeakSet<Held>();

  constructor(private readonly mirror: Mirror) {}

  /** The copies of these files, or of all. */
  of(paths: Iterable<string> = this.byPath.keys()): Save[] {
    return [...paths].flatMap((path) => this.byPath.get(path) ?? []);
  }

  add(save: Save, isHasty: boolean): void {
    const [path, held] = save;
    const earlier = this.of([path]);
    this.byPath.set(path, [...earlier, save]);
    if (isHasty) this.hasty.add(held);
    const [, last] = earlier.at(-1) ?? [];
    if (last && this.hasty.has(last) && this.mirror.begins(held, last)) this.discard(earlier.slice(-1));
    const own = this.of([path]);
    let room = OF_ONE_FILE.bytes;
    const lastBeyond = own.findLastIndex(([, { size }], at) => {
      room -= size;
      return own.length - at > (room < 0 ? 2 : OF_ONE_FILE.copies);
    });
    this.discard(own.slice(0, lastBeyond + 1));
  }

  discard(saves: Save[]): void {
    for (const save of saves) {
      const [path, held] = save;
      const rest = this.of([path]).filter((other) => other !== save);
      if (rest.length > 0) this.byPath.set(path, rest);
      else this.byPath.delete(path);
      this.mirror.discard(held);
    }
  }
}
