import { maskDotenv, SECRET_NAME } from './secrets.ts';
import { holdsCredentials, isDotenv } from './sensitive.ts';

/** No file of keys is larger. A Keynote talk, which also ends in .key, is. */
export const MAX_KEY_FILE_BYTES = 256 * 1024;

/** Settings that a program needs, with a login among them. */
const SETTINGS =
  /(^|\/)(\.npmrc|\.yarnrc(\.yml)?|pip\.conf|uv\.toml|go\/env|\.cargo\/config(\.toml)?|\.git\/(modules\/.+\/)?config)$/;
const LOGIN_SETTING =
  /^([^\r\n]*?(?:_auth|authIdent|token|password|extraheader)\w*["']?[ \t]*[=: ][ \t]*["']?)([^\r\n"']+)/gim;
const LOGIN_IN_URL = /(https?:\/\/)([^/\s@]+)(?=@)/g;

/** As long as what it hides: git takes a file whose size differs for changed, without reading it. */
const stars = (text: string): string => text.replace(/[^\r\n]/g, '*');

export const starsIn = (bytes: Buffer): number => bytes.toString('latin1').split('*').length;

export function mayHoldKeys(path: string): boolean {
  return isDotenv(path) || holdsCredentials(path) || SETTINGS.test(path);
}

function masked(path: string, text: string): string {
  const hide = (_: string, name: string, value: string): string => name + stars(value);
  if (SETTINGS.test(path)) return text.replace(LOGIN_IN_URL, hide).replace(LOGIN_SETTING, hide);
  if (isDotenv(path) && !text.includes('\0')) return maskDotenv(text, stars);
  const isCertificate = /\.pem$/i.test(path) && !text.includes('PRIVATE KEY');
  return isCertificate ? text : stars(text);
}

/** What a command finds in place of a file of keys. Undefined if the file holds none. */
export function placeholderOf(path: string, bytes: Buffer): Buffer | undefined {
  if (bytes.length > MAX_KEY_FILE_BYTES || !mayHoldKeys(path)) return undefined;
  const placeholder = Buffer.from(masked(path, bytes.toString('latin1')), 'latin1');
  return placeholder.equals(bytes) ? undefined : placeholder;
}

export interface Mask {
  real: Buffer;
  placeholder: Buffer;
}

/** Shorter values also occur in ordinary text, which hiding them would mangle. */
const SHORTEST_HIDDEN = 6;

/** The values that a placeholder hides: `all` of them, or only those named as keys are. */
export function keysBehind({ real, placeholder }: Mask, all: boolean): string[] {
  return [...placeholder.toString('latin1').matchAll(/([\w.-]*)[ \t]*[=:]?[ \t]*(\*+)/dg)]
    .filter(([, name = '']) => all || name === '' || SECRET_NAME.test(name))
    .map(({ indices }) =>
      real
        .toString('utf8', ...(indices?.[2] ?? []))
        .trim()
        .replace(/^(["'])(.*)\1(\s+#.*)?$/s, '$2'),
    )
    .filter(({ length }) => length >= SHORTEST_HIDDEN);
}

/** Puts the keys back into a placeholder that a command has edited. Undefined if it rewrote a line that hid one. */
export function withKeysBack(edited: Buffer, { real, placeholder }: Mask): Buffer | undefined {
  const linesOf = (bytes: Buffer): string[] => bytes.toString('latin1').split(/(\r?\n)/);
  const [realLines, hidden] = [linesOf(real), new Map<string, string[]>()];
  for (const [at, line] of linesOf(placeholder).entries())
    hidden.set(line, [...(hidden.get(line) ?? []), realLines[at] as string]);
  const lines = linesOf(edited).map((line) => hidden.get(line)?.shift() ?? (line.includes('***') ? undefined : line));
  return lines.includes(undefined) ? undefined : Buffer.from(lines.join(''), 'latin1');
}
