import { MAX_KEY_FILE_BYTES, mayHoldKeys } from '../placeholders.ts';
import type { Objects } from './objects.ts';

const BLOBS_AT_ONCE = 200;
/** A repository that lacks more of its trees than this, as some partial clones do, is judged by content from there on. */
const MAX_BROKEN_COMMITS = 20;

const ASSIGNMENT = /^(export )?[A-Za-z_]\w*=/;
const PRIVATE_KEY = /PRIVATE KEY-----(\\n|\s)+([\w+/]{20}|Proc-Type)|^aws_secret_access_key *=/m;

/** A blob that was staged and then dropped has no name. The usual files of keys can be told by their form. */
export function nameByForm(content: Buffer): string | undefined {
  const text = new TextDecoder().decode(content);
  if (PRIVATE_KEY.test(text)) return 'private.key';
  if (/^(\/\/\S+:)?_auth(Token)? *=/m.test(text)) return '.npmrc';
  const lines = text.split('\n').filter((line) => !/^\s*(#|$)/.test(line));
  return lines.length > 0 && lines.every((line) => ASSIGNMENT.test(line)) ? '.env' : undefined;
}

type Hear = (id: string, mode: string, path: string) => void;

/** Each version of each file is new in some commit: a root, or one that differs in it from all its parents. */
async function readCommits(objects: Objects, commits: string[], hear: Hear): Promise<void> {
  const args = ['diff-tree', '--stdin', '--always', '--root', '-r', '-c', '--raw', '--no-renames', '-z'];
  let left = commits;
  for (let broken = 0; left.length > 0 && broken < MAX_BROKEN_COMMITS; broken += 1) {
    let [begun, entry] = ['', ''];
    const whole = await objects.stream(args, left, (field) => {
      if (entry) {
        // Modes, then ids, each with the parents' first.
        const [words, parents] = [entry.split(' '), entry.lastIndexOf(':') + 1];
        hear(words[2 * parents + 1] as string, words[parents] as string, field);
        entry = '';
      } else if (field.startsWith(':')) entry = field;
      else begun = field;
    });
    // Git gave up at the last commit that it began, or at the next.
    left = whole ? [] : left.slice(Math.max(1, left.indexOf(begun) + 1));
  }
}

/**
 * Finds the blobs of files of keys that come with the objects `ids`, each with a name that says how to mask it.
 * `linked` has that name for the paths that hold keys through a link.
 */
export async function nameKeyBlobs(
  objects: Objects,
  ids: string[],
  indexes: string[],
  linked: ReadonlyMap<string, string>,
): Promise<[id: string, path: string][]> {
  const [commits, nameless, named] = [[] as string[], new Set<string>(), [] as [string, string][]];
  for await (const some of objects.describe(ids)) {
    for (const { id, type, size } of some) {
      if (type === 'commit') commits.push(id);
      else if (type === 'blob' && size <= MAX_KEY_FILE_BYTES) nameless.add(id);
    }
  }
  const hear: Hear = (id, mode, path) => {
    nameless.delete(id);
    const name = linked.get(path) ?? path;
    if (mode.startsWith('100') && mayHoldKeys(name)) named.push([id, name]);
  };
  await readCommits(objects, commits, hear);
  for (const GIT_INDEX_FILE of indexes) {
    if (nameless.size === 0) break;
    const hearEntry = (field: string): void => {
      const [mode = '', id = ''] = field.split(' ', 2);
      hear(id, mode, field.slice(field.indexOf('\t') + 1));
    };
    await objects.stream(['ls-files', '--stage', '-z'], [], hearEntry, { GIT_INDEX_FILE });
  }
  for (let left = [...nameless]; left.length > 0; left = left.slice(BLOBS_AT_ONCE)) {
    for (const [id, content] of await objects.read(left.slice(0, BLOBS_AT_ONCE))) {
      const name = nameByForm(content);
      if (name) named.push([id, name]);
    }
  }
  return named;
}
