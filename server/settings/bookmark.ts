import { join } from 'node:path';
import { orNothing } from '../../shared/values.ts';
import { readOptional, writePrivate } from './files.ts';

/**
 * Where a link left off, kept across restarts in `links/NAME.json`. It holds ids and times, never an edict's text, and
 * is read on first use.
 */
export class Bookmark<Value> {
  private readonly file: string;
  private readonly first: Value;
  private kept?: Value;

  constructor(home: string, name: string, first: Value) {
    this.file = join(home, 'links', `${name}.json`);
    this.first = first;
  }

  get value(): Value {
    // Missing or damaged: the link starts from the present.
    this.kept ??= orNothing((): Value => JSON.parse(readOptional(this.file))) ?? this.first;
    return this.kept;
  }

  /** On disk when it returns. */
  save(value: Value): void {
    writePrivate(this.file, JSON.stringify(value));
    this.kept = value;
  }
}
