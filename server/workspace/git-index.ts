const HEADER_BYTES = 12;
/** An entry has ten 4-byte fields from `stat`, of which the seventh is the mode; then a SHA-1, flags and the name. */
const [MODE_AT, OBJECT_AT, FLAGS_AT, NAME_AT] = [24, 40, 60, 62];
const EXTENDED_FLAG = 0x4000;

export function isGitIndex(path: string): boolean {
  return /\.git\/((modules|worktrees)\/.+\/)?index$/.test(path);
}

/**
 * What a git index says, without its cache of file times, which `git status` and every editor rewrite all day.
 * An index in another format than versions 2 and 3 of gitformat-index(5) stands for itself.
 */
export function indexEntries(index: Buffer): Buffer {
  if (index.length < HEADER_BYTES || !['DIRC\0\0\0\x02', 'DIRC\0\0\0\x03'].includes(index.toString('latin1', 0, 8)))
    return index;
  const parts: Buffer[] = [];
  let at = HEADER_BYTES;
  for (let left = index.readUInt32BE(8); left > 0; left -= 1) {
    if (at + NAME_AT > index.length) return index;
    const flags = index.readUInt16BE(at + FLAGS_AT);
    const name = at + NAME_AT + (flags & EXTENDED_FLAG ? 2 : 0);
    const end = index.indexOf(0, name);
    if (Math.min(end - name, 0xfff) !== (flags & 0xfff)) return index;
    parts.push(index.subarray(at + MODE_AT, at + MODE_AT + 4), index.subarray(at + OBJECT_AT, end + 1));
    at += (end - at + 8) & ~7;
  }
  return Buffer.concat(parts);
}
