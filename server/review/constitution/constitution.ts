import { readFileSync, unwatchFile, watchFile } from 'node:fs';
import { join } from 'node:path';
import { type Code, fact, type Sentence } from '../../../shared/facts/index.ts';
import type { ConstitutionFile } from '../../../shared/review.ts';
import { CourtError, problemOf } from '../../errors.ts';
import { packagePath } from '../../package.ts';
import { readOptional, writePrivate } from '../../settings/files.ts';
import { WATCH_INTERVAL_MS } from '../../settings/store.ts';
import { CONSTITUTION_FILE, combine, parseRules, type Rule, type WrittenRule } from './rules.ts';

/** The rules in force. The file lies in the data folder, which no tool may touch. A broken one leaves the last good rules. */
export class Constitution {
  /** Those that screen calls, and those that watch events, by type. */
  screening: Rule[] = [];
  watching = new Map<string, Rule[]>();
  /** Why the file on disk is refused. */
  problem: Sentence | null = null;
  /** False while the file has been broken ever since start-up, so that the emperor's rules are unknown. */
  loaded = false;
  private readonly path: string;
  private readonly builtIn = parseRules(readFileSync(packagePath(`assets/${CONSTITUTION_FILE}`), 'utf8')).map(
    (rule) => ({ ...rule, message: fact(`rule:${rule.id}` as Extract<Code, `rule:${string}`>) }),
  );
  private own: WrittenRule[] = [];

  constructor(home: string) {
    this.path = join(home, CONSTITUTION_FILE);
    this.reload();
    watchFile(this.path, { interval: WATCH_INTERVAL_MS, persistent: false }, this.reload);
  }

  describe(): ConstitutionFile {
    const rules = combine(this.builtIn, this.own).map(({ id, action, message }) => {
      return { id, action, message, builtIn: this.own.every((rule) => rule.id !== id) };
    });
    return { path: this.path, text: readOptional(this.path), problem: this.problem, rules };
  }

  /** Writes nothing unless the text is valid, and the file still holds the `base` that was edited. */
  replace(text: string, base?: string): void {
    if (base !== undefined && base !== readOptional(this.path)) {
      throw new CourtError('conflict', fact('fileChanged', { path: CONSTITUTION_FILE }));
    }
    parseRules(text);
    writePrivate(this.path, text);
    this.reload();
  }

  close(): void {
    unwatchFile(this.path, this.reload);
  }

  private readonly reload = (): void => {
    try {
      this.own = parseRules(readOptional(this.path));
      this.problem = null;
      this.loaded = true;
    } catch (error) {
      this.problem = problemOf(error);
    }
    const rules = combine(this.builtIn, this.own);
    const types = new Set(rules.flatMap(({ events }) => events ?? []));
    this.screening = rules.filter(({ events }) => !events);
    this.watching = new Map([...types].map((type) => [type, rules.filter(({ events }) => events?.includes(type))]));
  };
}
