// How every reader writes what it finds: Markdown, with square brackets around whatever is not the text itself.
import { figureOf } from './tables/numbers.ts';

/** A spreadsheet's width. A cell that claims to span more is wrong. */
export const MAX_SPAN = 16_384;

export interface Span {
  text: string;
  struck?: boolean;
  script?: '^' | '_';
  /** Such as `hidden` or `deleted by Ann`. */
  label?: string;
}

export const oneLine = (text: string): string => text.trim().replace(/\s*\n\s*/g, ' ');
export const aside = (label: string, text: string): string => (text.trim() ? `[${label}: ${oneLine(text)}]` : '');
export const by = (what: string, author: string | undefined): string => (author ? `${what} by ${author}` : what);
/** Finds the start of a tracked change or a comment. */
export const REVISION =
  /\[(inserted|deleted|moved here|moved away|comment|highlighted|underlined|struck out)( by | on "| "|: |\])/;
export const bracketed = (text: string): string => (/^(\p{L}|[\d.]*)$/u.test(text) ? text : `(${text})`);
export const linked = (text: string, url: string | undefined): string =>
  url && text.trim() && !url.includes(text.trim()) ? `[${text}](${url})` : text;

/** Programs cut a word into several runs, so neighbours of one kind are joined first. */
export function spansText(spans: Span[]): string {
  const joined: Span[] = [];
  for (const span of spans.filter(({ text }) => text !== '')) {
    const last = joined.at(-1);
    if (last && !last.struck === !span.struck && last.script === span.script && last.label === span.label)
      last.text += span.text;
    else joined.push({ ...span });
  }
  const marked = joined.map(({ text, struck, script, label }, index) => {
    const [before, core] = [text.slice(0, text.length - text.trimStart().length), text.trim()];
    if (core === '') return label ? '' : text;
    const after = text.slice(before.length + core.length);
    const touches = after === '' && /^[\p{L}\d]/u.test(joined[index + 1]?.text ?? '');
    const raised = script ? script + (touches ? `(${core})` : bracketed(core)) : core;
    const shown = struck ? `~~${raised}~~` : raised;
    return before + (label ? aside(label, shown) : shown) + (struck && touches ? ' ' : after);
  });
  return marked.join('');
}

export const heading = (level: number, text: string): string => `${'#'.repeat(Math.min(level, 6))} ${oneLine(text)}`;
export const listItem = (level: number, label: string, text: string): string =>
  `${'   '.repeat(Math.min(level, 9))}${label} ${text}`;

/** Paragraphs stand apart, and the items of a list together. */
export function blocksText(blocks: string[]): string {
  const isItem = (block = ''): boolean => /^( {3}|- |\(?\w{1,4}[.)] )/.test(block);
  const kept = blocks.filter((block) => block.trim() !== '');
  return kept
    .map((block, at) => (at === 0 ? '' : isItem(block) && isItem(kept[at - 1]) ? '\n' : '\n\n') + block)
    .join('');
}

/** Stands in a table for the lower part of a merged cell. */
export const FROM_ABOVE = Symbol('merged');
export type TableCell = string | typeof FROM_ABOVE;

/** A merged label is repeated in each of its rows. A figure is not, or it would be counted twice. */
export function tableText(rows: TableCell[][]): string {
  const width = rows.reduce((most, { length }) => Math.max(most, length), 0);
  const above: string[] = [];
  const lines = rows.map((row) => {
    const cells = Array.from({ length: width }, (_, at) => {
      const cell = row[at] ?? '';
      if (cell !== FROM_ABOVE)
        above[at] = cell
          .trim()
          .replace(/\s*\n\s*/g, '<br>')
          .replaceAll('|', '\\|');
      const text = above[at] ?? '';
      return cell === FROM_ABOVE && (figureOf(text) || text.length > 60) ? '[merged with above]' : text;
    });
    return `| ${cells.join(' | ')} |`;
  });
  return width === 0 ? '' : lines.toSpliced(1, 0, `${'|---'.repeat(width)}|`).join('\n');
}

/** The pictures in a document, by the numbers that its text gives them. */
export class Gallery {
  readonly pictures: Uint8Array[] = [];

  add(bytes: Uint8Array | undefined, description = ''): string {
    if (bytes && !this.pictures.includes(bytes)) this.pictures.push(bytes);
    const label = bytes ? `Picture ${this.pictures.indexOf(bytes) + 1}` : 'A picture that is not in the file';
    return aside(label, description) || `[${label}]`;
  }
}
