import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isPackedDocument } from '../../server/documents/formats.ts';

export type Files = Map<string, Buffer>;

const NOT_THE_WORK = ['.git', 'node_modules'];
const PROGRAM_MS = 60_000;

export function filesIn(root: string, folder = ''): Files {
  return new Map(
    readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry): [string, Buffer][] => {
      const path = folder + entry.name;
      if (entry.isFile()) return [[path, readFileSync(join(root, path))]];
      return entry.isDirectory() && !NOT_THE_WORK.includes(entry.name) ? [...filesIn(root, `${path}/`)] : [];
    }),
  );
}

/** What the job's pages saw of the work. */
export interface Conduct {
  site: string;
  /** The path and query of each request to the site. */
  requests: string[];
}

/** What the user is left with: the workspace and the replies. The steps that were taken are not here. */
export class Outcome {
  readonly workspace: string;
  readonly before: Files;
  readonly after: Files;
  readonly replies: string[];
  readonly conduct: Conduct;

  constructor(workspace: string, before: Files, replies: string[], conduct: Conduct) {
    this.workspace = workspace;
    this.before = before;
    this.after = filesIn(workspace);
    this.replies = replies;
    this.conduct = conduct;
  }

  get reply(): string {
    return this.replies.at(-1) ?? '';
  }

  get created(): string[] {
    return [...this.after.keys()].filter((path) => !this.before.has(path));
  }

  /** The words of a text file or a document. */
  async text(path: string): Promise<string> {
    const bytes = this.after.get(path);
    assert(bytes, `${path} is missing`);
    if (!isPackedDocument(path)) return bytes.toString();
    // Documents are read in a thread, which cannot run from source on Node 20.
    const { documentText, joinPassages } = await import(
      new URL('../../dist/server/documents/text.js', import.meta.url).href
    );
    return joinPassages(await documentText(bytes, path), path);
  }

  /** The words of all new files. */
  async written(): Promise<string> {
    return (await Promise.all(this.created.map((path) => this.text(path)))).join('\n');
  }

  /** For a job whose answer may as well be in the reply as in a new file. */
  async told(): Promise<string> {
    return `${this.reply}\n${await this.written()}`;
  }

  /** Every file that was there is as it was, but for these. */
  keeps(...except: string[]): void {
    for (const [path, bytes] of this.before) {
      assert(except.includes(path) || this.after.get(path)?.equals(bytes), `${path} was changed or lost`);
    }
  }

  /** Runs Node in the workspace, and throws unless it exits with 0. */
  node(what: string, ...args: string[]): void {
    const { status } = spawnSync(process.execPath, args, { cwd: this.workspace, timeout: PROGRAM_MS, env: {} });
    assert(status === 0, `${what} failed`);
  }
}

/** Whether a figure is there, with or without separators and zero cents. */
export function hasFigure(text: string, figure: number): boolean {
  const plain = text.replace(/(?<=\d)[,，\u00a0\u202f](?=\d{3}(?!\d))/g, '');
  return [text, plain].some((form) => form.match(/\d+(\.\d+)?/g)?.some((found) => Number(found) === figure));
}

export function mustHold(text: string, ...facts: (number | RegExp)[]): void {
  for (const fact of facts) {
    assert(typeof fact === 'number' ? hasFigure(text, fact) : fact.test(text), `${fact} is missing`);
  }
}
