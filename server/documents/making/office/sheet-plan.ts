import { type CellObject, utils, type WorkBook } from '@e965/xlsx';
import { groupBy } from '../../../../shared/values.ts';
import { computeFormulas } from '../../sheets/formulas.ts';
import { serialOf, storedFormula } from '../../sheets/typed.ts';
import { type Align, type Block, type Cell, type Chart, type Outline, plainOf, type Table } from '../model.ts';
import { cellOf, dataOf, formatFor } from '../tables.ts';

export const CHART_ROWS = 15;
const MAX_NAME = 31;
const MAX_CELL_LENGTH = 32_767;

export interface Entry extends Pick<Cell, 'format' | 'formula'> {
  value: Cell['value'] | boolean;
  role: 'header' | 'body' | 'total' | 'note';
  bold?: boolean;
  align?: Align;
}

export interface SheetPlan {
  name: string;
  rows: Entry[][];
  /** The rows of each table, counted from 1, its header first. */
  tables: { top: number; bottom: number; table: Table }[];
  charts: { chart: Chart; top: number }[];
}

function entryOf({ value, format, formula, spans }: Cell, align: Align | undefined): Entry {
  const entry: Entry = {
    role: 'body',
    value,
    format,
    formula,
    align,
    bold: spans.length > 0 && spans.every(({ bold }) => bold),
  };
  if (typeof value !== 'string') return entry;
  if (value.length > MAX_CELL_LENGTH) throw new Error(`A cell holds at most ${MAX_CELL_LENGTH} characters.`);
  const serial = serialOf(value);
  return serial === undefined
    ? { ...entry, format: undefined }
    : { ...entry, value: serial, format: format?.includes('y') ? format : 'yyyy-mm-dd' };
}

/** Returns the row of its header. */
function addTable({ rows, tables }: SheetPlan, table: Table): number {
  if (rows.length > 0) rows.push([]);
  const top = rows.push(table.header.map((value, at) => ({ role: 'header', value, align: table.aligns[at] })));
  for (const row of table.rows) rows.push(row.map((cell, at) => entryOf(cell, table.aligns[at])));
  for (const [at, entry] of (table.hasTotal ? (rows.at(-1) ?? []) : []).entries()) {
    entry.role = 'total';
    const column = utils.encode_col(at);
    if (typeof entry.value === 'number') entry.formula = `SUM(${column}${top + 1}:${column}${rows.length - 1})`;
  }
  tables.push({ top, bottom: rows.length, table });
  return top;
}

/** Tables come first and from A1, so that their author knows each cell's address. Words go below them. */
function sheetOf(name: string, blocks: Block[]): SheetPlan {
  const sheet: SheetPlan = { name, rows: [], tables: [], charts: [] };
  const valuesOf = ({ rows, hasTotal }: Table, width: number): string =>
    JSON.stringify(
      rows.slice(0, hasTotal ? -1 : undefined).map((row) => row.slice(0, width).map(({ value }) => value)),
    );
  for (const block of blocks) if (block.kind === 'table') addTable(sheet, block);
  for (const chart of blocks.filter((block) => block.kind === 'chart')) {
    const data = dataOf(chart);
    const drawn = sheet.tables.find(
      ({ table }) => valuesOf(table, data.header.length) === valuesOf(data, data.header.length),
    );
    sheet.charts.push({ chart, top: drawn?.top ?? addTable(sheet, data) });
  }
  const notes = blocks.flatMap((block) => {
    if (block.kind === 'picture') throw new Error('A workbook takes tables, charts and text, but no pictures.');
    return 'spans' in block ? plainOf(block.spans) : ('source' in block && block.source) || [];
  });
  // They would run on behind the charts.
  const clear = Math.max(sheet.rows.length, sheet.charts.length * CHART_ROWS);
  while (notes.length > 0 && clear > 0 && sheet.rows.length <= clear) sheet.rows.push([]);
  for (const value of new Set(notes)) sheet.rows.push([{ role: 'note', value }]);
  return sheet;
}

/** Gives each formula its value, and a format if it has none. Throws at one that ends in an error. */
function compute(sheets: SheetPlan[]): void {
  const formulas = new Map<CellObject, { entry: Entry; address: string; above?: Entry }>();
  const book: WorkBook = { SheetNames: sheets.map(({ name }) => name), Sheets: Object.create(null) };
  for (const { name, rows } of sheets) {
    const modelled = (entry: Entry, r: number, c: number): CellObject => {
      const { value, formula } = entry;
      const cell: CellObject = {
        t: value === null ? 'z' : typeof value === 'number' ? 'n' : 's',
        v: value ?? undefined,
        f: formula,
      };
      if (!formula) return cell;
      entry.formula = storedFormula(formula);
      formulas.set(cell, { entry, address: `${name}!${utils.encode_cell({ r, c })}`, above: rows[r - 1]?.[c] });
      return cell;
    };
    book.Sheets[name] = { '!data': rows.map((row, r) => row.map((entry, c) => modelled(entry, r, c))) };
  }
  if (formulas.size > 0) computeFormulas(book, new Set(formulas.keys()));
  for (const [cell, { entry, address }] of formulas) {
    if (cell.t === 'e') {
      throw new Error(
        `${address} (=${cell.f}) gives ${cell.w}. Each heading is a sheet (${book.SheetNames.join(', ')}), with its first table's header in row 1.`,
      );
    }
    entry.value = cell.v as Entry['value'];
  }
  const all = [...formulas.values()];
  const columnOf = (address: string): string => address.replace(/\d+$/, '');
  const formats = new Map<string, string>();
  for (const [column, cells] of groupBy(all, ({ address }) => columnOf(address)))
    formats.set(column, formatFor(cells.map(({ entry }) => entry.value)));
  for (const { entry, address, above } of all) {
    const addsAbove = /^SUM\(/i.test(entry.formula ?? '') && above?.format !== '0';
    entry.format ??= (addsAbove ? above?.format : undefined) ?? formats.get(columnOf(address));
  }
}

/** For the formats that have no formulas: a table with their values, as if it stood at A1. */
export function withValues(table: Table): Table {
  const sheet = sheetOf('Table', [table]);
  compute([sheet]);
  const valued = (cell: Cell, entry: Entry | undefined): Cell => {
    if (!cell.formula || !entry) return cell;
    const shown = cellOf(
      typeof entry.value === 'boolean' ? String(entry.value) : entry.value,
      entry.format ?? 'General',
    );
    return { ...shown, spans: [{ text: plainOf(shown.spans), bold: entry.bold }] };
  };
  return {
    ...table,
    rows: table.rows.map((row, top) => row.map((cell, left) => valued(cell, sheet.rows[top + 1]?.[left]))),
  };
}

/** Each top heading begins a sheet. */
export function planSheets({ title, blocks }: Outline): SheetPlan[] {
  const sections: { name: string; blocks: Block[] }[] = [{ name: title ?? '', blocks: [] }];
  for (const block of blocks) {
    if (block.kind === 'heading' && block.level === 1) sections.push({ name: plainOf(block.spans), blocks: [] });
    else if (block.kind !== 'rule') sections.at(-1)?.blocks.push(block);
  }
  // Words below the title do not get a sheet of their own in front of the figures.
  const [first, second] = sections;
  if (first && second && first.blocks.every((block) => 'spans' in block))
    second.blocks.push(...(sections.shift()?.blocks ?? []));
  const taken = new Set(['history']);
  const sheets = sections.map((section, at) => {
    const wanted =
      section.name
        .replace(/[\p{Cc}\\/?*[\]:\s]+/gu, ' ')
        .slice(0, MAX_NAME)
        .replace(/^[' ]+|[' ]+$/g, '') || `Sheet${at + 1}`;
    let name = wanted;
    for (let count = 2; taken.has(name.toLowerCase()); count += 1) name = `${wanted.slice(0, MAX_NAME - 4)} ${count}`;
    taken.add(name.toLowerCase());
    return sheetOf(name, section.blocks);
  });
  compute(sheets);
  return sheets;
}
