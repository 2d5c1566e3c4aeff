import { utils } from '@e965/xlsx';

export const LAST = { row: 1_048_576, column: 16_383 };
const CELL = String.raw`\$?[A-Z]{1,3}\$?\d+`;
const AREA = String.raw`${CELL}(?::${CELL})?|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}|\$?\d+:\$?\d+`;
const NAME = String.raw`[\p{L}\p{N}_.]+`;
/** Strings and the brackets of tables come first, so that nothing in them is taken for a reference. */
const REFERENCE = new RegExp(
  String.raw`"(?:[^"]|"")*"|(?<![\p{L}\p{N}_.$])((?:'(?:[^']|'')+'|(?:\[\d+\])?${NAME}(?::${NAME})?)!)?(${AREA})(?![\p{L}\p{N}_.(![])|\[(?:[^[\]]|\[[^\]]*\])*\]|'(?:[^']|'')*'`,
  'giu',
);

/** One end of a reference. Rows count from 1 and columns from 0. A whole column has no row. */
export interface Corner {
  row?: number;
  column?: number;
  isRowFixed: boolean;
  isColumnFixed: boolean;
}

export interface Reference {
  /** In lower case. */
  sheet?: string;
  corners: Corner[];
}

function cornerOf(text: string): Corner {
  const [, columnMark, letters, rowMark, digits] = /^(?:(\$?)([A-Z]+))?(?:(\$?)(\d+))?$/i.exec(text) ?? [];
  const column = letters ? utils.decode_col(letters.toUpperCase()) : undefined;
  return {
    row: digits ? Number(digits) : undefined,
    column,
    isRowFixed: Boolean(rowMark),
    isColumnFixed: Boolean(columnMark),
  };
}

function cornerText({ row, column, isRowFixed, isColumnFixed }: Corner): string {
  return (
    (column === undefined ? '' : (isColumnFixed ? '$' : '') + utils.encode_col(column)) +
    (row === undefined ? '' : (isRowFixed ? '$' : '') + row)
  );
}

/** `change` gives a reference's new corners, or none if what it meant is gone. */
export function mapReferences(formula: string, change: (reference: Reference) => Corner[]): string {
  return formula.replace(REFERENCE, (whole, prefix: string | undefined, area: string | undefined) => {
    if (!area) return whole;
    const sheet = prefix
      ?.slice(0, -1)
      .replace(/^'(.*)'$/s, '$1')
      .replaceAll("''", "'")
      .toLowerCase();
    const corners = change({ sheet, corners: area.split(':').map(cornerOf) });
    return (prefix ?? '') + (corners.map(cornerText).join(':') || '#REF!');
  });
}

export function referencesOf(formula: string): Reference[] {
  const found: Reference[] = [];
  mapReferences(formula, (reference) => (found.push(reference) ? reference.corners : []));
  return found;
}

/** Whether it may depend on cells that it does not name: through a name, a table or a computed address. */
export function hasHiddenInputs(formula: string): boolean {
  const rest = formula.replace(REFERENCE, (whole) => (whole.startsWith('[') ? 'table' : ''));
  return /\b(INDIRECT|OFFSET)\(/i.test(rest) || /\p{L}/u.test(rest.replace(/[\w.]+\(|\b(TRUE|FALSE|\d+E)\b/gi, ''));
}

export function spanOf({ corners: [first, last = first] }: Reference): {
  top: number;
  bottom: number;
  left: number;
  right: number;
} {
  return {
    top: first?.row ?? 1,
    bottom: last?.row ?? LAST.row,
    left: first?.column ?? 0,
    right: last?.column ?? LAST.column,
  };
}

/** The formula as it is when copied so many cells down and to the right. */
export function copied(formula: string, down: number, right = 0): string {
  const moved = (corner: Corner): Corner => ({
    ...corner,
    row: corner.row === undefined || corner.isRowFixed ? corner.row : corner.row + down,
    column: corner.column === undefined || corner.isColumnFixed ? corner.column : corner.column + right,
  });
  return mapReferences(formula, ({ corners }) => corners.map(moved));
}

/** A row is added below `row`, or `row` is deleted. */
export interface Shift {
  sheet: string;
  row: number;
  by: 1 | -1;
}

/**
 * `home` is the sheet that a bare reference means. With `grows`, a range that ends right above a new row takes it in,
 * as the sum below a list must.
 */
export function shifted(formula: string, home: string | undefined, { sheet, row, by }: Shift, grows: boolean): string {
  return mapReferences(formula, (reference) => {
    const { corners } = reference;
    if ((reference.sheet ?? home?.toLowerCase()) !== sheet.toLowerCase() || corners[0]?.row === undefined)
      return corners;
    const { top, bottom, left, right } = spanOf(reference);
    if (by < 0 && top === row && bottom === row) return [];
    const takesIn = by < 0 || (grows && corners.length > 1 && (top < bottom || left === right));
    const ends = [top > row ? top + by : top, bottom > row || (bottom === row && takesIn) ? bottom + by : bottom];
    return corners.map((corner, at) => ({ ...corner, row: Math.min(LAST.row, ends[at] as number) }));
  });
}
