import { format } from 'numfmt';

export const INK = { text: '1F2933', heading: '1B365D', muted: '66727F', rule: 'D5DBE1', wash: 'F2F5F8' };
/** A theme has six accents. Further series take the rest. */
export const PALETTE = '2F6690 E08E3C 3A9188 C0503F 7A6BA8 8A97A5 C9B24A 6B9E4F 1B365D D98BA3 7FB8D8 8C5E3C'.split(' ');
export const colourOf = (index: number): string => PALETTE[index % PALETTE.length] as string;

export interface Span {
  text: string;
  bold?: boolean;
  italic?: boolean;
  struck?: boolean;
  code?: boolean;
  link?: string;
}

export type Value = string | number | null;
export type Align = 'left' | 'center' | 'right';

export interface Cell {
  spans: Span[];
  value: Value;
  /** As Excel writes it. */
  format?: string;
  /** Without `=`. Only the author gives one, never a query. */
  formula?: string;
}

export interface Table {
  kind: 'table';
  title?: string;
  source?: string;
  header: string[];
  aligns: Align[];
  rows: Cell[][];
  /** The last row adds up the others. */
  hasTotal?: boolean;
  /** Of the whole table, where this is the part of it that fits one slide. */
  rowCount?: number;
}

export interface Chart {
  kind: 'chart';
  type: 'bar' | 'line' | 'pie';
  title?: string;
  source?: string;
  /** What the labels are of. */
  category: string;
  labels: string[];
  series: { name: string; values: (number | null)[] }[];
  format: string;
}

export interface Picture {
  kind: 'picture';
  bytes: Uint8Array;
  type: string;
  width: number;
  height: number;
  description: string;
}

/** Lists are flat, as Word and PowerPoint keep them. An item without a number has a bullet. */
export interface Item {
  kind: 'item';
  spans: Span[];
  depth: number;
  number?: number;
  isFirst: boolean;
}

export type Prose =
  { kind: 'heading'; level: number; spans: Span[] } | { kind: 'paragraph' | 'quote' | 'code'; spans: Span[] } | Item;
export type Visual = Table | Chart | Picture;
export type Block = Prose | Visual | { kind: 'rule' };

/** What every format is written from. */
export interface Outline {
  title?: string;
  language: 'en' | 'zh';
  blocks: Block[];
}

export const plainOf = (spans: Span[]): string => spans.map(({ text }) => text).join('');
export const isVisual = (block: Block): block is Visual => ['table', 'chart', 'picture'].includes(block.kind);
export const shownAs = (pattern: string, value: number): string => format(pattern, value, { nbsp: false });

/** A table of many columns turns the pages on their side. */
export const isWide = ({ blocks }: Outline): boolean =>
  blocks.some((block) => block.kind === 'table' && block.header.length > 8);

/** About how many ems the text takes. */
export function emsOf(text: string): number {
  return [...text].reduce((sum, letter) => sum + (letter >= '\u2E80' ? 1 : /[A-Z%@mw]/.test(letter) ? 0.72 : 0.52), 0);
}

export function linesOf(text: string, size: number, width: number): number {
  return text.split('\n').reduce((sum, line) => sum + Math.max(1, Math.ceil((emsOf(line) * size * 1.04) / width)), 0);
}

/** Each column's share of a table's width. */
export function sharesOf({ header, rows }: Table): number[] {
  const widths = header.map((name, column) => {
    const longest = rows.reduce((most, row) => Math.max(most, emsOf(plainOf(row[column]?.spans ?? []))), emsOf(name));
    return Math.min(longest, 22) + 2;
  });
  const all = widths.reduce((sum, width) => sum + width);
  return widths.map((width) => width / all);
}

/** Its size within a box, at most that of 96 dots an inch. All in points. */
export function fitted({ width, height }: Picture, most: { width: number; height: number }): typeof most {
  const scale = Math.min(0.75, most.width / width, most.height / height);
  return { width: width * scale, height: height * scale };
}
