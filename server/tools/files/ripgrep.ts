import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, fstatSync, openSync, readSync, unlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';

/** Of a longer line, ripgrep prints only that it is there. */
const MAX_LINE_BYTES = 20_000_000;
const MAX_OUTPUT_BYTES = 64_000_000;
const ALWAYS = ['--no-config', '--no-messages', '--ignore-case', '--crlf', '--null', '--with-filename'];

const TAIL = String.raw`[\x80-\xBF]`;
/** A byte that UTF-8 never uses, a character that ends too soon, or a continuing byte that continues nothing. */
export const NOT_UTF8 = [
  String.raw`[\xC0\xC1\xF5-\xFF]`,
  String.raw`(?:[\xC2-\xF4]|[\xE0-\xF4]${TAIL}|[\xF0-\xF4]${TAIL}{2})(?:[^\x80-\xBF]|$)`,
  String.raw`(?:^|[\x01-\x7F]|[\xC2-\xDF]${TAIL}|[\xE0-\xEF]${TAIL}{2}|[\xF0-\xF4]${TAIL}{3})${TAIL}`,
]
  .map((pattern) => `(?-u:${pattern})`)
  .join('|');

export interface Line {
  number: number;
  text: string;
  /** Where its first match starts, in bytes from 1. A line of context has none. */
  column?: number;
}

export const literal = (text: string): string => text.replace(/[\\.+*?()|[\]{}^$]/g, '\\$&');
export const literalGlob = (path: string): string => path.replace(/[\\*?[\]{}! ]/g, '\\$&');

/** Its advice, after an empty line, is about flags that an official cannot set. */
const refusalOf = (fault: string): Error => new Error(fault.replace(/^rg: /, '').split('\n\n', 1)[0]);

/** One pattern, run by ripgrep over a folder, some of its files, or a text. */
export class Ripgrep {
  private readonly pattern: string;
  private readonly cwd: string;
  private readonly signal: AbortSignal;

  constructor(pattern: string, cwd: string, signal: AbortSignal) {
    this.pattern = pattern;
    this.cwd = cwd;
    this.signal = signal;
  }

  /** Matching lines, up to `most`, for each file that was read to the end or that far. Binary files are absent. */
  async count(target: string, globs: string[], most: number, orPattern?: string): Promise<Map<string, number>> {
    const filters = ['--no-ignore', '--hidden', '--path-separator=/', ...globs.map((glob) => `--glob=${glob}`)];
    const also = orPattern ? [`--regexp=${orPattern}`] : [];
    const printed = await this.runThroughFile([
      '--count',
      '--include-zero',
      `--max-count=${most}`,
      ...filters,
      ...also,
      target,
    ]);
    const counts = new Map<string, number>();
    for (let start = 0, end = printed.indexOf('\0'); end >= 0; end = printed.indexOf('\0', start)) {
      const next = printed.indexOf('\n', end) + 1;
      counts.set(printed.slice(start + './'.length, end), Number(printed.slice(end + 1, next)));
      start = next;
    }
    return counts;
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
    const printed = await this.run([...layout, ...bounds, ...paths], input);
    const found = new Map<string, Line[]>();
    for (const [, path = '', number, column, text = ''] of printed.matchAll(
      /([^\0]*)\0(\d+)(?::(\d+):|-)([^\n]*)\n/gy,
    )) {
      const line = { number: Number(number), text, column: column ? Number(column) : undefined };
      if (!found.get(path)?.push(line)) found.set(path, [line]);
    }
    return found;
  }

  private async run(args: string[], input = ''): Promise<string> {
    const { rgPath } = await import('@vscode/ripgrep');
    const options = { cwd: this.cwd, signal: this.signal, maxBuffer: MAX_OUTPUT_BYTES };
    return new Promise((resolve, reject) => {
      const child = execFile(rgPath, [...ALWAYS, `--regexp=${this.pattern}`, ...args], options, (error, out, fault) => {
        // 1 is for no match, and a silent 2 for a file that could not be read.
        if (!error || (typeof error.code === 'number' && !fault)) resolve(out);
        else reject(fault ? refusalOf(fault) : error);
      });
      // It stops reading once it has enough.
      child.stdin?.on('error', () => {}).end(input);
    });
  }

  /** Ripgrep writes once for each file. Into a pipe, that takes as long as the search. */
  private async runThroughFile(args: string[]): Promise<string> {
    const { rgPath } = await import('@vscode/ripgrep');
    const path = join(tmpdir(), `vermilion-search-${randomUUID()}`);
    const file = openSync(path, 'wx+', 0o600);
    try {
      unlinkSync(path);
      const { cwd, signal, pattern } = this;
      const child = spawn(rgPath, [...ALWAYS, `--regexp=${pattern}`, ...args], {
        cwd,
        signal,
        stdio: ['ignore', file, 'pipe'],
      });
      const [fault, [, killedBy]] = await Promise.all([text(child.stderr as Readable), once(child, 'exit')]);
      if (fault || killedBy) throw refusalOf(fault || `The search was ended by ${killedBy}.`);
      const printed = Buffer.alloc(fstatSync(file).size);
      return printed.toString('utf8', 0, readSync(file, printed, 0, printed.length, 0));
    } finally {
      closeSync(file);
    }
  }
}
