const HEADER_BYTES = 12;
/** As in gitformat-index(5): an entry has ten 4-byte fields from `stat`, then the object's id, flags and the name. */
export const FIELDS = { mtime: 8, mode: 24, size: 36, id: 40 };
export const ASSUMED_UNCHANGED = 0x8000;
const [EXTENDED_FLAG, NAME_LENGTH] = [0x4000, 0xfff];
const SHA1_BYTES = 20;

export interface IndexEntry {
  at: number;
  flagsAt: number;
  /** Of the NUL after its name. */
  end: number;
  name(): Buffer;
}

function versionOf(index: Buffer): number {
  return index.length >= HEADER_BYTES && index.toString('latin1', 0, 4) === 'DIRC' ? index.readUInt32BE(4) : 0;
}

/** Undefined for what is no index of version 2, 3 or 4 with ids of that size. */
export function entriesIn(index: Buffer, idBytes: number): IndexEntry[] | undefined {
  const version = versionOf(index);
  if (version < 2 || version > 4) return undefined;
  const entries: IndexEntry[] = [];
  let [at, previous] = [HEADER_BYTES, Buffer.alloc(0)];
  for (let left = index.readUInt32BE(8); left > 0; left -= 1) {
    const flagsAt = at + FIELDS.id + idBytes;
    if (flagsAt + 2 > index.length) return undefined;
    const flags = index.readUInt16BE(flagsAt);
    let from = flagsAt + (flags & EXTENDED_FLAG ? 4 : 2);
    // Version 4 says how much to take off the name before, in 7 bits a byte, and then gives only the rest.
    let dropped = -1;
    for (let more = version === 4; more; from += 1) {
      dropped = (dropped + 1) * 128 + ((index[from] ?? 0) & 127);
      more = (index[from] ?? 0) >= 128;
    }
    const end = index.indexOf(0, from);
    if (end < 0) return undefined;
    const whole =
      version === 4
        ? Buffer.concat([previous.subarray(0, previous.length - dropped), index.subarray(from, end)])
        : undefined;
    if (Math.min(whole?.length ?? end - from, NAME_LENGTH) !== (flags & NAME_LENGTH)) return undefined;
    entries.push({ at, flagsAt, end, name: () => whole ?? index.subarray(from, end) });
    previous = whole ?? previous;
    at = whole ? end + 1 : at + ((end - at + 8) & ~7);
  }
  return entries;
}

export function isGitIndex(path: string): boolean {
  return /\.git\/((modules|worktrees)\/.+\/)?index$/.test(path);
}

/**
 * What a git index says, without its cache of file times, which `git status` and every editor rewrite all day.
 * An index in another format than versions 2 and 3 of gitformat-index(5) stands for itself.
 */
export function indexEntries(index: Buffer): Buffer {
  const entries = versionOf(index) < 4 ? entriesIn(index, SHA1_BYTES) : undefined;
  const parts = entries?.flatMap(({ at, end }) => [
    index.subarray(at + FIELDS.mode, at + FIELDS.mode + 4),
    index.subarray(at + FIELDS.id, end + 1),
  ]);
  return parts ? Buffer.concat(parts) : index;
}
