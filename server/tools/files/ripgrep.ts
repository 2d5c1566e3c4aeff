import { execFile } from 'node:child_process';
import { TEXT_ENDINGS } from '../../documents/search.ts';

/** Of a longer line, ripgrep prints only that it is there. */
const MAX_LINE_BYTES = 20_000_000;
const MAX_OUTPUT_BYTES = 64_000_000;
const ALWAYS = ['--no-config', '--no-messages', '--ignore-case', '--crlf', '--null', '--with-filename'];

/** Decoding turns each byte that is not UTF-8 into this character, which costs far less than a pattern for such bytes. */
const OR_NOT_UTF8 = ['--encoding=utf-8', '--regexp=\ufffd'];

export interface Line {
  number: number;
  text: string;
  /** Where its first match starts, in bytes from 1. A line of context has none. */
  column?: number;
}

/** Where to look. The globs leave folders out, and the endings, in lower case, choose files. */
export interface Reach {
  start: string;
  globs: string[];
  endings?: string[];
}

function byEnding(flag: '--type' | '--type-not', endings: string[]): string[] {
  const type = flag === '--type' ? 'chosen' : 'skipped';
  const anyCase = (ending: string): string =>
    ending.replace(/[^a-z\d.]+/g, '*').replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
  const globs = endings.map((ending) => `--type-add=${type}:${`*${anyCase(ending)}`.replace('**', '*')}`);
  return globs.length > 0 ? [...globs, `${flag}=${type}`] : [];
}

export const literal = (text: string): string => text.replace(/[\\.+*?()|[\]{}^$]/g, '\\$&');
/**
 * Matches all that `literal` does. Ripgrep skips ahead to a pattern's fixed start only while that has few spellings in
 * upper and lower case, and the repetition ends the fixed start after three letters.
 */
export const looseLiteral = (text: string): string => literal(text).replace(/^\w{3}/, '$&+');
export const literalGlob = (path: string): string => path.replace(/[\\*?[\]{}! ]/g, '\\$&');

/** Its advice, after an empty line, is about flags that an official cannot set. */
const refusalOf = (fault: string): Error => new Error(fault.replace(/^rg: /, '').split('\n\n', 1)[0]);

/** One pattern, run by ripgrep over a folder, some of its files, or a text. */
export class Ripgrep {
  constructor(
    private readonly pattern: string,
    private readonly cwd: string,
    private readonly signal: AbortSignal,
  ) {}

  /**
   * The files that match, and the text that cannot be matched: files named as text that hold zeros and, with `onlyUtf8`,
   * those in other encodings. The other files are not asked for, since ripgrep resolves each path that it prints.
   */
  async suspects({ start, globs, endings }: Reach, onlyUtf8: boolean): Promise<{ paths: Set<string>; whole: boolean }> {
    const filters = ['--no-ignore', '--hidden', '--path-separator=/', ...globs.map((glob) => `--glob=${glob}`)];
    const args = ['--files-with-matches', ...filters, ...(onlyUtf8 ? OR_NOT_UTF8 : []), `./${start}`];
    const named = TEXT_ENDINGS.map((ending) => `.${ending}`).filter((ending) => endings?.includes(ending) ?? true);
    // As text, a disk image would be one line, and held in memory whole.
    const runs = await Promise.all([
      named.length > 0 && this.run([...byEnding('--type', named), '--text', '--regexp=\\x00', ...args]),
      this.run([...byEnding('--type', endings ?? []), ...byEnding('--type-not', named), ...args]),
    ]);
    const paths = runs.flatMap((run) => (run ? run.printed.split('\0') : []));
    return {
      paths: new Set(paths.map((path) => path.slice('./'.length))),
      whole: runs.every((run) => !run || run.whole),
    };
  }

  /** By path, for the files that have a match. */
  async linesInFiles(paths: string[], most: number, context: number): Promise<Map<string, Line[]>> {
    // Without its ./ a file named - would be the input.
    const found = await this.lines(
      paths.map((path) => `./${path}`),
      most,
      context,
    );
    return new Map([...found].map(([path, lines]) => [path.slice('./'.length), lines]));
  }

  async linesInText(text: string, most: number, context: number): Promise<Line[]> {
    return [...(await this.lines(['-'], most, context, text)).values()].flat();
  }

  private async lines(paths: string[], most: number, context: number, input?: string): Promise<Map<string, Line[]>> {
    const layout = ['--text', '--column', '--no-context-separator', '--path-separator=/'];
    const bounds = [`--max-count=${most}`, `--context=${context}`, `--max-columns=${MAX_LINE_BYTES}`];
    const { printed } = await this.run([...layout, ...bounds, ...paths], input);
    const found = new Map<string, Line[]>();
    for (const [, path = '', number, column, text = ''] of printed.matchAll(
      /([^\0]*)\0(\d+)(?::(\d+):|-)([^\n]*)\n/gy,
    )) {
      const line = { number: Number(number), text, column: column ? Number(column) : undefined };
      if (!found.get(path)?.push(line)) found.set(path, [line]);
    }
    return found;
  }

  private async run(args: string[], input = ''): Promise<{ printed: string; whole: boolean }> {
    const { rgPath } = await import('@vscode/ripgrep');
    const options = { cwd: this.cwd, signal: this.signal, maxBuffer: MAX_OUTPUT_BYTES };
    return new Promise((resolve, reject) => {
      const child = execFile(rgPath, [...ALWAYS, `--regexp=${this.pattern}`, ...args], options, (error, out, fault) => {
        // 1 is for no match, and a silent 2 for a file that could not be read.
        if (!error || (typeof error.code === 'number' && !fault)) resolve({ printed: out, whole: error?.code !== 2 });
        else reject(fault ? refusalOf(fault) : error);
      });
      // It stops reading once it has enough.
      child.stdin?.on('error', () => {}).end(input);
    });
  }
}
