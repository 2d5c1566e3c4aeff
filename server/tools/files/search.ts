import { accessSync, constants, statSync } from 'node:fs';
import { posix } from 'node:path';
import { textOrNothing } from '../../documents/decode.ts';
import { isPackedDocument } from '../../documents/formats.ts';
import { DocumentSearch, isNamedAsText } from '../../documents/search.ts';
import { bytesAt } from '../../workspace/disk.ts';
import { pacer } from '../../workspace/paced.ts';
import { maskDotenv, type Redact } from '../../workspace/secrets.ts';
import { holdsCredentials, isDotenv, REPOSITORIES } from '../../workspace/sensitive.ts';
import { asTyped } from '../../workspace/spelling.ts';
import type { Entry } from '../../workspace/walk.ts';
import { Findings, isMatch, MAX_MATCHES, MAX_MATCHES_IN_FILE } from './findings.ts';
import { type Line, literal, NOT_UTF8, Ripgrep } from './ripgrep.ts';
import type { Listing, Scope } from './scope.ts';

/** The lines of this much are held at once. */
const BATCH_BYTES = 20_000_000;
/** One more than is shown tells that there are more. */
const WANTED = MAX_MATCHES_IN_FILE + 1;

export interface Query {
  query: string;
  regex?: boolean;
  context?: number;
}

function isReadable({ absolute }: Entry): boolean {
  try {
    accessSync(absolute, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * Ripgrep counts the matches in plain files, then prints the lines of the first few. Documents, and whatever holds
 * keys, are matched only as the official would read them: else a match would confirm a guess at a key.
 */
export class Search {
  private readonly findings = new Findings();
  private readonly asked: Query;
  private readonly ripgrep: Ripgrep;
  private readonly redact: Redact;
  private readonly signal: AbortSignal;

  constructor(asked: Query, workspace: string, redact: Redact, signal: AbortSignal) {
    this.asked = asked;
    this.ripgrep = new Ripgrep(asked.regex ? asked.query : literal(asked.query), workspace, signal);
    this.redact = redact;
    this.signal = signal;
  }

  async over({ start, globs, list }: Scope): Promise<string> {
    const { asked } = this;
    // ASCII reads the same in the older encodings. Anything else would be missed there, so such files are named.
    const beyondAscii = /[^\0-\x7f]/.test(asked.query) || (asked.regex && /\\[pux]/i.test(asked.query));
    const [counts, { plain, documents, dotenvs }] = await Promise.all([
      this.ripgrep.count(`./${start}`, globs, WANTED, beyondAscii ? NOT_UTF8 : undefined),
      list().then((listing) => this.survey(listing)),
    ]);
    await this.searchPlain(plain, counts);
    for (const file of dotenvs) await this.searchDotenv(file);
    await this.searchDocuments(documents);
    return String(this.findings);
  }

  /** What needs only the names. */
  private async survey({ files, links, closed }: Listing): Promise<Record<'plain' | 'documents' | 'dotenvs', Entry[]>> {
    const { findings } = this;
    for (const link of links) findings.passedOver.push(link);
    for (const folder of closed) if (!REPOSITORIES.has(posix.basename(folder))) findings.closed.push(`${folder}/`);
    await this.searchNames(files);
    const kinds = { plain: [] as Entry[], documents: [] as Entry[], dotenvs: [] as Entry[] };
    const pace = pacer();
    for (const [index, file] of files.entries()) {
      if (index % 1000 === 0) await pace();
      if (holdsCredentials(file.path)) findings.passedOver.push(file.path);
      else kinds[isDotenv(file.path) ? 'dotenvs' : isPackedDocument(file.path) ? 'documents' : 'plain'].push(file);
    }
    return kinds;
  }

  private async searchNames(files: Entry[]): Promise<void> {
    const names = asTyped(files.map(({ path }) => path.replaceAll('\n', ' ')).join('\n'));
    for (const { number } of await this.match(names, MAX_MATCHES, 0)) {
      this.findings.addName((files[number - 1] as Entry).path);
    }
  }

  private async searchPlain(files: Entry[], counts: Map<string, number>): Promise<void> {
    const { findings } = this;
    let batch = { paths: [] as string[], matches: 0, bytes: 0 };
    for (const file of files) {
      const count = counts.get(file.path);
      if (count === undefined && (isNamedAsText(file.path) || !isReadable(file))) findings.passedOver.push(file.path);
      if (!count || findings.room <= 0) continue;
      batch.paths.push(file.path);
      batch.matches += count;
      batch.bytes += statSync(file.absolute, { throwIfNoEntry: false })?.size ?? 0;
      if (batch.matches < findings.room && batch.bytes < BATCH_BYTES) continue;
      await this.show(batch.paths);
      batch = { paths: [], matches: 0, bytes: 0 };
    }
    if (batch.paths.length > 0) await this.show(batch.paths);
  }

  private async show(paths: string[]): Promise<void> {
    const found = await this.ripgrep.linesInFiles(paths, WANTED, this.asked.context ?? 0);
    for (const path of paths) {
      const lines = found.get(path);
      if (lines) this.findings.addLines(path, await this.withoutKeys(lines));
      else this.findings.passedOver.push(path);
    }
  }

  private async withoutKeys(lines: Line[]): Promise<Line[]> {
    const hidden = lines.map((line) => this.redact(line.text));
    if (lines.every(({ text }, index) => text === hidden[index])) return lines;
    const context = this.asked.context ?? 0;
    const columns = new Map(
      (await this.match(hidden.join('\n'), lines.length, 0)).map((line) => [line.number - 1, line.column]),
    );
    const again = lines.map(({ number }, index) => ({ number, text: hidden[index] ?? '', column: columns.get(index) }));
    return again.filter(({ number }) =>
      again.some((near) => isMatch(near) && Math.abs(near.number - number) <= context),
    );
  }

  private async searchDotenv(file: Entry): Promise<void> {
    const bytes = (await bytesAt(file).catch(() => undefined))?.bytes;
    const text = bytes && textOrNothing(bytes);
    if (text === undefined) this.findings.passedOver.push(file.path);
    else await this.searchText(file.path, maskDotenv(text));
  }

  private async searchDocuments(files: Entry[]): Promise<void> {
    const { findings, signal } = this;
    const found = (path: string, text: string): Promise<void> => this.searchText(path, text);
    const documents = new DocumentSearch(signal, found, (path) => findings.passedOver.push(path));
    for (const file of files) {
      signal.throwIfAborted();
      if (findings.room > 0) await documents.add(file.path, async () => (await bytesAt(file))?.bytes);
    }
    await documents.finish();
  }

  private async searchText(path: string, text: string): Promise<void> {
    this.findings.addLines(path, await this.match(this.redact(text), WANTED, this.asked.context ?? 0));
  }

  /** Starting ripgrep takes longer than seeing that a literal is not there. */
  private async match(text: string, most: number, context: number): Promise<Line[]> {
    const { query, regex } = this.asked;
    return regex || new RegExp(literal(query), 'iu').test(text) ? this.ripgrep.linesInText(text, most, context) : [];
  }
}
