import { keysBehind, type Mask, placeholderOf, starsIn, withKeysBack } from '../placeholders.ts';

const LABEL = '# Keys hidden by Vermilion in blob ';
const LABELLED = new RegExp(`^${LABEL}([0-9a-f]+)\\r?\\n?`, 'gm');

/** One version of a file of keys in a repository. */
export interface KeyBlob extends Mask {
  id: string;
  /** What git gives in its place. Two versions may have one placeholder, so a last line names the blob. */
  shown: Buffer;
  /** To be hidden in output: while it is masked, and once it is opened. */
  named: string[];
  values: string[];
}

const endsLine = (bytes: Buffer): boolean => bytes.at(-1) === 0x0a;

/** Undefined if it holds no key. Of the names that it has had, the one that hides most counts. */
export function keyBlobOf(id: string, paths: string[], real: Buffer): KeyBlob | undefined {
  const [placeholder] = paths
    .flatMap((path) => placeholderOf(path, real) ?? [])
    .sort((a, b) => starsIn(b) - starsIn(a));
  if (!placeholder) return undefined;
  const shown = Buffer.concat([placeholder, Buffer.from(`${endsLine(real) ? '' : '\n'}${LABEL}${id}\n`)]);
  const mask = { real, placeholder };
  return { id, ...mask, shown, named: keysBehind(mask, false), values: keysBehind(mask, true) };
}

/** The blobs whose placeholders the content was made from. */
export function labelledIn(content: Buffer, blobs: ReadonlyMap<string, KeyBlob>): KeyBlob[] {
  if (!content.includes(LABEL)) return [];
  return [...content.toString('latin1').matchAll(LABELLED)].flatMap(([, id = '']) => blobs.get(id) ?? []);
}

/** The file that git would have written from the real blob, with the command's edits. Undefined if those touch a key. */
export function unmasked(content: Buffer, blob: KeyBlob): Buffer | undefined {
  const text = content.toString('latin1');
  const bare = text.replace(LABELLED, '');
  const endAdded = !endsLine(blob.real) && text.startsWith(bare);
  return withKeysBack(Buffer.from(endAdded ? bare.replace(/\r?\n$/, '') : bare, 'latin1'), blob);
}
