import { literal } from '../../shared/events/erase.ts';
import { LEFT_OUT } from '../../shared/replay.ts';
import type { Redact } from '../workspace/secrets.ts';

const LETTER = String.raw`[^\s/\\"'\x60<>|*()\[\]{},;，。；：、！？（）“”‘’「」]`;
const SLASH = String.raw`(?:/|\\{1,2})`;
/** A folder's name may be of several words. Nothing tells where a file's name ends, so it ends at a space. */
const REST = `(?:${LETTER}+(?: ${LETTER}+){0,2}(?<!:)${SLASH})*(?:${LETTER}+(?<![.:!?]))?`;
/** Not within a word, a tag or a relative path. In JSON, a line begins after `\n`. */
const EDGE = String.raw`(?:(?<![\w.<])|(?<=\\[nt]))`;
const ROOT = String.raw`(?:file:///?|~[a-z]*/|[A-Za-z]:${SLASH}(?!/)|\\\\[\w.-]+\\|/[A-Za-z_.][\w.-]*/)`;
const QUOTED = String.raw`(?<=["'\x60])${ROOT}[^\n"'\x60]{0,300}(?=["'\x60])`;
/** A web address, and the side of a diff on which there is no file. */
const NOT_LOCAL = String.raw`https?://[^\s"'<>)]+|/dev/null(?![\w/])`;
const ANY_PATH = new RegExp(`(${NOT_LOCAL})|${QUOTED}|${EDGE}${ROOT}${REST}`, 'g');

/** The folder as it is typed, with the other slashes, in JSON and in a URL, and then `after`. */
function patternOf(folder: string, after: string): RegExp {
  const forms = [folder, folder.replaceAll('\\', '/'), JSON.stringify(folder).slice(1, -1)];
  const literals = [...forms, encodeURI(folder), encodeURIComponent(folder)].map(literal);
  // A folder at the root, such as /app, is also a piece of many a relative path.
  const edge = folder.lastIndexOf('/') === 0 ? EDGE : '';
  return new RegExp(String.raw`(?:file://)?${edge}(?:${literals.join('|')})(?![\w-])${after}`, 'g');
}

/** Makes the workspace's paths relative. Leaves out those in the other `folders`, and whatever is written like one. */
export function pathHider(workspace: string, folders: string[]): Redact {
  const isBelowRoot = (folder: string): boolean => folder.length > 1;
  const own = [workspace].filter(isBelowRoot).map((folder) => patternOf(folder, `(${SLASH}(?=${LETTER}))?`));
  const others = folders.filter(isBelowRoot).map((folder) => patternOf(folder, `(?:(?:${SLASH}|%2F)${REST})?`));
  return (text) => {
    const relative = own.reduce((left, folder) => left.replace(folder, (_, slash) => (slash ? '' : '.')), text);
    return others
      .reduce((left, folder) => left.replace(folder, LEFT_OUT), relative)
      .replace(ANY_PATH, (_, notLocal) => notLocal ?? LEFT_OUT);
  };
}
