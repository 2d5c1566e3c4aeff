import type { FileDiff } from '../../../shared/files.ts';
import type { Memorial } from '../../../shared/memorial.ts';
import { textOrNothing } from '../../documents/decode.ts';
import { CourtError } from '../../errors.ts';
import { maskDotenv } from '../secrets.ts';
import { holdsCredentials, isDotenv } from '../sensitive.ts';
import { Versions } from './versions.ts';

/** Past this, the diff shows the whole file as replaced, which is still exact. */
const DIFF_TIMEOUT_MS = 300;

function marked(mark: string, text: string | null): string[] {
  if (!text) return [];
  return text
    .replace(/\n$/, '')
    .split('\n')
    .map((line) => mark + line);
}

/** Null stands for a file that does not exist. */
export async function diffOf(path: string, before: string | null, after: string | null): Promise<FileDiff> {
  const { FILE_HEADERS_ONLY, formatPatch, structuredPatch } = await import('diff');
  const oldFileName = before === null ? '/dev/null' : path;
  const newFileName = after === null ? '/dev/null' : path;
  const options = { context: 3, timeout: DIFF_TIMEOUT_MS };
  let hunks =
    before && after ? structuredPatch(oldFileName, newFileName, before, after, '', '', options)?.hunks : undefined;
  if (!hunks) {
    const [gone, come] = [marked('-', before), marked('+', after)];
    hunks = [{ oldStart: 1, oldLines: gone.length, newStart: 1, newLines: come.length, lines: gone.concat(come) }];
  }
  const lines = hunks.flatMap((hunk) => hunk.lines);
  const count = (mark: string): number => lines.filter((line) => line.startsWith(mark)).length;
  // The library would write a name such as 奏折.md in octal escapes.
  const patch = { oldFileName: 'a', newFileName: 'b', oldHeader: undefined, newHeader: undefined, hunks };
  const body = formatPatch(patch, FILE_HEADERS_ONLY).replace(/^.*\n.*\n/, '');
  return { path, diff: `--- ${oldFileName}\n+++ ${newFileName}\n${body}`, added: count('+'), removed: count('-') };
}

/** The net change that an edict made to one file. */
export async function fileDiff(home: string, memorial: Memorial, path: string): Promise<FileDiff> {
  const all = memorial.files.filter((change) => change.path === path);
  const standing = all.filter((change) => !change.undone);
  const changes = standing.length > 0 ? standing : all;
  const [first, last] = [changes[0], changes.at(-1)];
  if (!first || !last) throw new CourtError('not_found', `This edict did not change ${path}.`);
  const versions = Versions.of(home, memorial.id);
  const [before, after] = await Promise.all(
    [first.before, last.after].map(async (hash) => {
      if (hash === null) return null;
      const bytes = await versions.read(hash);
      const text = bytes && !holdsCredentials(path) ? textOrNothing(bytes) : undefined;
      return text && isDotenv(path) ? maskDotenv(text) : text;
    }),
  );
  if (before === undefined || after === undefined) return { path, diff: null, added: 0, removed: 0 };
  return diffOf(path, before, after);
}
