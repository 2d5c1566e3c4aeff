import { tableText } from '../markup.ts';

/** Words that stand together on a line. `top` and `bottom` grow down the page. */
export interface Piece {
  text: string;
  left: number;
  right: number;
  top: number;
  bottom: number;
}

interface Column {
  left: number;
  right: number;
  /** By row. */
  cells: Map<number, Piece[]>;
}

/** In heights of a line: a wider gap parts two cells. */
const CELL_GAP = 0.75;
/** In heights of a line: shorter lines are labels or cells, not running text. */
const PROSE_WIDTH = 9;
const LIST_MARK = /^([^\p{L}\d]|\(?(\d+(\.\d+)*|[a-z]|[ivx]+)[.)、])$/u;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u303f\uff00-\uffef]/u;

const height = ({ top, bottom }: Piece): number => bottom - top;
const width = ({ left, right }: Pick<Piece, 'left' | 'right'>): number => right - left;
const shareLine = (a: Piece, b: Piece): boolean =>
  Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > Math.min(height(a), height(b)) / 2;

/** Chinese has no spaces between its words. */
function joined(first: string, second: string): string {
  if (second.startsWith('~~') && first.endsWith('~~')) return `${first.slice(0, -2)} ${second.slice(2)}`;
  if (first.endsWith('\u00ad')) return first.slice(0, -1) + second;
  const isTight = second >= '\u2e80' && UNSPACED.test(second[0] ?? '') && UNSPACED.test(first.at(-1) ?? '');
  return isTight ? first + second : `${first} ${second}`;
}

function piecesOf(words: Piece[]): Piece[] {
  const pieces: Piece[] = [];
  for (const word of words) {
    const last = pieces.at(-1);
    const gap = last ? (word.left - last.right) / Math.max(height(last), height(word)) : 0;
    if (last && shareLine(last, word) && gap > -1 && gap < CELL_GAP) {
      last.text = joined(last.text, word.text);
      last.right = word.right;
      last.top = Math.min(last.top, word.top);
      last.bottom = Math.max(last.bottom, word.bottom);
    } else pieces.push({ ...word });
  }
  return pieces;
}

function rowsOf(pieces: Piece[]): Piece[][] {
  const rows: Piece[][] = [];
  for (const piece of pieces.toSorted((a, b) => a.top + a.bottom - b.top - b.bottom)) {
    const row = rows.at(-1);
    if (row && shareLine(row[0] as Piece, piece)) row.push(piece);
    else rows.push([piece]);
  }
  return rows.map((row) => {
    const [mark, item] = row.sort((a, b) => a.left - b.left) as [Piece, Piece?];
    const isItem = row.length === 2 && item && LIST_MARK.test(mark.text);
    return isItem ? [{ ...item, left: mark.left, text: `${mark.text} ${item.text}` }] : row;
  });
}

const overlapping = (columns: Column[], piece: Piece): Column[] =>
  columns.filter(({ left, right }) => left < piece.right && piece.left < right);

/** The fullest rows set the columns, so that a cell that spans several does not fuse them. */
function columnsOf(rows: Piece[][]): Column[] {
  const columns: Column[] = [];
  for (const [index, row] of [...rows.entries()].sort((a, b) => b[1].length - a[1].length)) {
    for (const piece of row) {
      const [column, another] = overlapping(columns, piece);
      if (!column) {
        columns.push({ left: piece.left, right: piece.right, cells: new Map([[index, [piece]]]) });
        columns.sort((a, b) => a.left - b.left);
        continue;
      }
      column.cells.set(index, [...(column.cells.get(index) ?? []), piece]);
      if (another) continue;
      column.left = Math.min(column.left, piece.left);
      column.right = Math.max(column.right, piece.right);
    }
  }
  // A heading at the left of its column may not reach over the figures at its right.
  return columns.filter((column, at) => {
    const next = columns[at + 1];
    const [row, cell] = [...column.cells][0] as [number, Piece[]];
    if (!next || column.cells.size > 1 || [...next.cells.keys()].some((other) => other <= row)) return true;
    next.cells.set(row, cell);
    return false;
  });
}

/** Joins the lines that the margin broke, so that a phrase is found across them. */
function proseText(lines: Piece[]): string {
  const margin = lines.reduce((most, { right }) => Math.max(most, right), 0);
  // The longest line always reaches the margin, so alone it shows nothing.
  const hasMargin = lines.filter((line) => line.right + 2 * height(line) > margin).length > 2;
  let text = '';
  for (const [index, line] of lines.entries()) {
    const above = lines[index - 1];
    if (!above) {
      text = line.text;
      continue;
    }
    const firstWord = UNSPACED.test(line.text[0] ?? '') ? '' : (line.text.split(' ')[0] as string);
    const needed = (width(line) * firstWord.length) / line.text.length + 2 * height(line);
    const isFull = width(above) > PROSE_WIDTH * height(above) && above.right + needed > margin;
    const follows = line.top - above.bottom < height(line) && Math.abs(height(line) / height(above) - 1) < 0.25;
    const goesOn = hasMargin || /^[\p{Ll}\p{Lo}]/u.test(line.text);
    const wraps = isFull && follows && goesOn && !/[.:!?。：！？]$/.test(above.text) && !LIST_MARK.test(firstWord);
    text = wraps ? joined(text, line.text) : `${text}\n${line.text}`;
  }
  return text.replaceAll('\u00ad', '-');
}

function blockText(rows: Piece[][]): string {
  const columns = columnsOf(rows);
  const linesOf = ({ cells }: Column): Piece[] =>
    [...cells].sort((a, b) => a[0] - b[0]).flatMap(([, pieces]) => pieces);
  const isProse = (column: Column): boolean => {
    const lines = linesOf(column);
    const full = lines.filter((line) => width(line) > Math.max(PROSE_WIDTH * height(line), 0.8 * width(column)));
    return lines.length > 3 && full.length > lines.length * 0.6;
  };
  if (columns.every(isProse)) return columns.map((column) => proseText(linesOf(column))).join('\n');
  const cells = rows.map((_, index) =>
    columns.map(({ cells }) => (cells.get(index) ?? []).map(({ text }) => text).join(' ')),
  );
  const text = rows.length > 1 ? `\n${tableText(cells)}\n` : (cells[0] as string[]).join(' | ');
  return text.replaceAll('\u00ad', '-');
}

/** The end of the table or the columns that begin at `start`. A lone piece within one column is a cell's next line. */
function blockEnd(rows: Piece[][], start: number): number {
  let end = start + 1;
  let fullest = rows[start] as Piece[];
  for (let at = end; at < rows.length; at += 1) {
    const row = rows[at] as Piece[];
    const [first, above] = [row[0] as Piece, rows[at - 1]?.[0] as Piece];
    const gap = (first.top - above.bottom) / height(first);
    const under = fullest.filter(({ left, right }) => left < first.right && first.left < right);
    if (gap > 3 || (row.length === 1 && (under.length > 1 || gap > 1.5))) break;
    if (row.length > 1 || (gap < 0.5 && at === end)) end = at + 1;
    if (row.length > fullest.length) fullest = row;
  }
  return end;
}

/** A page as lines of text, with its tables in their columns. `words` are in the order in which they were written. */
export function pageText(words: Piece[]): string {
  const rows = rowsOf(piecesOf(words));
  const blocks: string[] = [];
  for (let start = 0, end = 0; start < rows.length; start = end) {
    const isProse = rows[start]?.length === 1;
    if (isProse) while (rows[end]?.length === 1) end += 1;
    else end = blockEnd(rows, start);
    blocks.push(isProse ? proseText(rows.slice(start, end).flat()) : blockText(rows.slice(start, end)));
  }
  return blocks.join('\n').trim();
}
