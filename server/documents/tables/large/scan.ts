const [NEWLINE, RETURN, SPACE, QUOTE] = [10, 13, 32, 34];

/** The different values of a column, and which of them each row has. */
export interface Coded {
  cells: string[];
  /** The first row that has each, from 0. */
  firstRows: number[];
  counts: number[];
  codes: Int32Array;
}

/** Where the cells of a CSV file lie. No string is made until a column is asked for. */
export class Scan {
  readonly rowCount: number;

  private constructor(
    private readonly bytes: Buffer,
    private readonly width: number,
    /** Where each cell begins, and last where the next would. */
    private readonly starts: Int32Array,
    cellCount: number,
  ) {
    this.rowCount = cellCount / width;
  }

  /** Undefined unless each line from `from` on has `width` cells, which are quoted whole or not at all. */
  static of(bytes: Buffer, from: number, separator: number, width: number): Scan | undefined {
    let end = bytes.length;
    while (bytes[end - 1] === NEWLINE || bytes[end - 1] === RETURN) end -= 1;
    let starts = new Int32Array(end >> 3);
    let count = 0;
    let column = 0;
    for (let at = from; at <= end; at += 1) {
      if (count + 2 > starts.length) {
        const grown = new Int32Array(starts.length * 2 + 2);
        grown.set(starts);
        starts = grown;
      }
      starts[count++] = at;
      let byte = at < end ? (bytes[at] as number) : NEWLINE;
      if (byte === QUOTE) {
        do at = bytes.indexOf(QUOTE, at + 1) + 1;
        while (at > 0 && bytes[at] === QUOTE);
        if (at === 0) return undefined;
        byte = at < end ? (bytes[at] as number) : NEWLINE;
      } else {
        while (
          byte !== separator &&
          (byte > QUOTE || (byte !== NEWLINE && byte !== RETURN && byte !== QUOTE && byte !== 0))
        ) {
          at += 1;
          byte = at < end ? (bytes[at] as number) : NEWLINE;
        }
      }
      if (byte === RETURN && bytes[at + 1] === NEWLINE) byte = bytes[++at] as number;
      column = column + 1 === width ? 0 : column + 1;
      if (byte !== (column === 0 ? NEWLINE : separator)) return undefined;
    }
    starts[count] = end + 1;
    return column === 0 ? new Scan(bytes, width, starts, count) : undefined;
  }

  cell(row: number, column: number): string {
    const index = row * this.width + column;
    const text = this.bytes.toString('utf8', this.starts[index], (this.starts[index + 1] as number) - 1).trimEnd();
    return (text[0] === '"' ? text.slice(1, -1).replaceAll('""', '"').replace(/\r\n?/g, '\n') : text).trim();
  }

  hasEmptyCell(column: number): boolean {
    const { starts, width, bytes } = this;
    for (let row = 0, index = column; row < this.rowCount; row += 1, index += width) {
      const start = starts[index] as number;
      const mayBe =
        (starts[index + 1] as number) - start <= 1 ||
        (bytes[start] as number) <= SPACE ||
        (bytes[start] === QUOTE && (bytes[start + 1] as number) <= QUOTE);
      if (mayBe && this.cell(row, column) === '') return true;
    }
    return false;
  }

  /** Compares the bytes in a hash table of its own, since a Map would need a string for every row. */
  coded(column: number): Coded {
    const { bytes, starts, width, rowCount } = this;
    const coded: Coded = { cells: [], firstRows: [], counts: [], codes: new Int32Array(rowCount) };
    const mask = 2 ** Math.ceil(Math.log2(rowCount * 2)) - 1;
    const slots = new Int32Array(mask + 1).fill(-1);
    const isSame = (code: number, start: number, length: number): boolean => {
      const index = (coded.firstRows[code] as number) * width + column;
      const other = starts[index] as number;
      if ((starts[index + 1] as number) - 1 - other !== length) return false;
      for (let at = 0; at < length; at += 1) if (bytes[start + at] !== bytes[other + at]) return false;
      return true;
    };
    for (let row = 0, index = column; row < rowCount; row += 1, index += width) {
      const start = starts[index] as number;
      const end = (starts[index + 1] as number) - 1;
      // FNV-1a.
      let hash = 0x811c9dc5 | 0;
      for (let at = start; at < end; at += 1) hash = Math.imul(hash ^ (bytes[at] as number), 0x01000193);
      let slot = (hash ^ (hash >>> 15)) & mask;
      while (slots[slot] !== -1 && !isSame(slots[slot] as number, start, end - start)) slot = (slot + 1) & mask;
      if (slots[slot] === -1) {
        slots[slot] = coded.cells.push(this.cell(row, column)) - 1;
        coded.firstRows.push(row);
        coded.counts.push(0);
      }
      const code = slots[slot] as number;
      coded.codes[row] = code;
      coded.counts[code] = (coded.counts[code] as number) + 1;
    }
    return coded;
  }
}
