import type { Line } from './ripgrep.ts';

export const MAX_MATCHES = 100;
export const MAX_MATCHES_IN_FILE = 20;
const MAX_NAMED = 20;
const EXCERPT_LENGTH = 200;

export const isMatch = ({ column }: Line): boolean => column !== undefined;

function excerptOf({ text, column = 1 }: Line): string {
  const at = text.length > EXCERPT_LENGTH ? Buffer.from(text).toString('utf8', 0, column - 1).length : 0;
  const from = Math.max(0, at - EXCERPT_LENGTH / 4);
  return text.slice(from, from + EXCERPT_LENGTH).toWellFormed();
}

function someOf(names: string[]): string {
  return names.toSorted().slice(0, MAX_NAMED).join(', ');
}

/** What one search found and what it did not look at, as the official reads it. */
export class Findings {
  readonly passedOver: string[] = [];
  readonly closed: string[] = [];
  private readonly shown = new Map<string, string[]>();
  private matches = 0;

  get room(): number {
    return MAX_MATCHES - this.matches;
  }

  addName(path: string): void {
    if (this.room <= 0) return;
    this.shown.set(path, [path]);
    this.matches += 1;
  }

  addLines(path: string, lines: Line[]): void {
    if (this.room <= 0 || lines.length === 0) return;
    const surplus = lines.filter(isMatch)[MAX_MATCHES_IN_FILE];
    const kept = surplus ? lines.slice(0, lines.indexOf(surplus)) : lines;
    // Indentation tells something only beside other lines.
    const trim = (text: string): string => (kept.every(isMatch) ? text.trim() : text.trimEnd());
    const rows = kept.map((line) => `${path}:${line.number}${isMatch(line) ? ':' : '-'} ${trim(excerptOf(line))}`);
    this.shown.set(path, [...(this.shown.get(path) ?? []), ...rows, ...(surplus ? [`[More in ${path}.]`] : [])]);
    this.matches += kept.filter(isMatch).length;
  }

  toString(): string {
    const { passedOver, closed, shown } = this;
    const rows = [...shown.keys()].sort().flatMap((path) => shown.get(path) ?? []);
    return [
      rows.join('\n') || 'No matches.',
      passedOver.length > 0 &&
        `[${passedOver.length} files were not searched, such as ${someOf(passedOver)}. read_file says why.]`,
      closed.length > 0 &&
        `[${closed.length} folders were not entered, such as ${someOf(closed)}. Give one as path to search it.]`,
      this.room <= 0 && '[There may be more. Narrow the search.]',
    ]
      .filter(Boolean)
      .join('\n');
  }
}
