import { MAX_ATTACHMENTS, MENTION_MARK } from '../../shared/mentions.ts';
import { type Bounds, locate } from '../workspace/paths.ts';
import { holdsCredentials } from '../workspace/sensitive.ts';
import { statsOf } from './listing.ts';

const MAX_PATH_LENGTH = 1024;
const QUOTED = /^"((?:\\["\\]|[^"\n])+)"/;

/** Longest first. A name without quotes may run straight on into a comma, or into the Chinese words after it. */
function readingsOf(rest: string): string[] {
  const quoted = QUOTED.exec(rest)?.[1];
  if (quoted) return [quoted.replace(/\\(["\\])/g, '$1')];
  const [word = ''] = rest.split(/\s/, 1);
  const ends = [...word.matchAll(/(?<=.)(?![\w/-]|\.\w)/gu)].map(({ index }) => index);
  return ends.reverse().map((end) => word.slice(0, end));
}

function fileAt(bounds: Bounds, path: string): string | undefined {
  if (!statsOf(bounds.workspace, path)?.isFile()) return undefined;
  try {
    const file = locate(bounds, `./${path}`);
    return holdsCredentials(path) || holdsCredentials(file.path) ? undefined : file.path;
  } catch {
    // It lies outside the project, so the mention stays mere words.
    return undefined;
  }
}

/** The files of the project that a text names with `@`. The disk decides what is a name. */
export function namedFiles(bounds: Bounds, text: string): string[] {
  const paths = [...text.matchAll(MENTION_MARK)].slice(0, MAX_ATTACHMENTS).flatMap(({ index }) => {
    for (const reading of readingsOf(text.slice(index + 1, index + 1 + MAX_PATH_LENGTH))) {
      const path = fileAt(bounds, reading);
      if (path) return path;
    }
    return [];
  });
  return [...new Set(paths)];
}
