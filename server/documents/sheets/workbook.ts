import { type CellObject, read, set_cptable, utils, type WorkBook, type WorkSheet } from '@e965/xlsx';
import { fact } from '../../../shared/facts/index.ts';
import { ToldError } from '../../errors.ts';
import { Archive } from '../archive.ts';
import { openContainer } from '../container.ts';
import type { Chart } from '../making/model.ts';
import { aside, by, Gallery } from '../markup.ts';
import { plainChart } from '../office/charts.ts';
import { drawnBlocks, targetOf } from '../office/drawings.ts';
import { OpenDocument } from '../office/open-document.ts';
import type { Grid } from '../tables/grid.ts';
import { Unreadable } from '../unreadable.ts';
import { all, elements } from '../xml.ts';
import { readCell } from './cells.ts';

export interface Sheet extends Required<Omit<Grid, 'separator'>> {
  /** Comments and links, by row and column. */
  remarks: string[][];
  /** Charts, pictures and text boxes. */
  drawn: string[];
  /** Those of its charts that can be drawn again. */
  charts: Chart[];
}

/** A formula with no value after it. */
const UNSAVED =
  /<(?:\w+:)?c\b[^>]*?\br="(\w+)"[^>]*>\s*<(?:\w+:)?f\b[^>]*?(?:\/>|>[^<]*<\/(?:\w+:)?f>)\s*(?:<(?:\w+:)?v\s*\/>|<(?:\w+:)?v><\/(?:\w+:)?v>)?\s*<\/(?:\w+:)?c>/g;

const cellsOf = (sheet: WorkSheet | undefined): CellObject[][] => sheet?.['!data'] ?? [];

/** The part that holds each sheet of an XLSX file. */
export function sheetPaths(archive: Archive): string[] {
  const [path = 'xl/workbook.xml'] = archive.targets('', 'officeDocument');
  const sheets = path.endsWith('.xml') ? all(archive.xml(path), 'sheet') : [];
  return sheets.map(({ attributes }) => targetOf({ archive, path }, attributes['r:id']) ?? '');
}

/** Programs that write workbooks leave their formulas without values, or all at zero. SheetJS reads both as zero. */
function unsavedFormulas(book: WorkBook, archive: Archive, paths: string[]): Set<CellObject> {
  const sheets = book.SheetNames.map((name) => cellsOf(book.Sheets[name]));
  const formulas = sheets.flatMap((rows) => rows.flatMap((cells) => cells.filter(({ f }) => f)));
  if (formulas.every(({ v }) => !v)) return new Set(formulas);
  const unsaved = paths.flatMap((path, index) =>
    [...String(archive.bytes(path)).matchAll(UNSAVED)].flatMap(([element, address]) => {
      const { r, c } = utils.decode_cell(address as string);
      const cell = sheets[index]?.[r]?.[c];
      return cell?.f && !element.includes('t="str"') ? cell : [];
    }),
  );
  return new Set(unsaved);
}

function sheetOf(book: WorkBook, name: string, index: number): Sheet {
  const source = book.Sheets[name];
  // SheetJS fills a chart's sheet with the figures of its chart.
  const cells = source?.['!type'] === 'chart' ? [] : cellsOf(source);
  const width = cells.reduce((most, row) => Math.max(most, row.findLastIndex((cell) => cell && cell.t !== 'z') + 1), 0);
  const sheet: Sheet = {
    name,
    rows: Array.from(cells, () => []),
    shown: Array.from(cells, () => []),
    units: [],
    formulas: [],
    remarks: [],
    drawn: [],
    charts: [],
    merges: (source?.['!merges'] ?? []).map(({ s, e }) => ({ top: s.r, left: s.c, bottom: e.r, right: e.c })),
    isHidden: Boolean(book.Workbook?.Sheets?.[index]?.Hidden),
    hiddenRows: (source?.['!rows'] ?? []).map((row) => Boolean(row?.hidden)),
    hiddenColumns: (source?.['!cols'] ?? []).map((column) => Boolean(column?.hidden)),
  };
  cells.forEach((row, top) => {
    sheet.rows[top] = Array(width).fill('');
    sheet.shown[top] = Array(width).fill('');
    row.forEach((cell, left) => {
      const put = <Value>(table: Value[][], value: Value | undefined): void => {
        if (value === undefined || value === '') return;
        table[top] ??= [];
        table[top][left] = value;
      };
      const { value, shown, unit } = readCell(cell, Boolean(book.Workbook?.WBProps?.date1904));
      const comments = (cell.c ?? []).map(({ a, t }) => aside(by('comment', a), t ?? ''));
      const link = cell.l?.Target === shown ? '' : aside('link', cell.l?.Target ?? '');
      put(sheet.rows, value);
      put(sheet.shown, shown);
      put(sheet.units, unit);
      put(sheet.formulas, cell.f);
      put(sheet.remarks, [...comments, link].filter(Boolean).join(' '));
    });
  });
  return sheet;
}

/** SheetJS reads neither what an OpenDocument sheet hides nor what is drawn on it. */
function addOpenDetails(sheets: Sheet[], document: OpenDocument): void {
  for (const [index, table] of elements(document.body, 'table').entries()) {
    const sheet = sheets[index];
    if (!sheet) continue;
    const hiddenOf = (kind: 'row' | 'column', most: number): boolean[] => {
      const hidden: boolean[] = [];
      for (const { attributes } of all(table, `table-${kind}`)) {
        const end = Math.min(most, hidden.length + Number(attributes[`number-${kind}s-repeated`] ?? 1));
        while (hidden.length < end) hidden.push((attributes.visibility ?? 'visible') !== 'visible');
      }
      return hidden;
    };
    sheet.isHidden = document.property(table, 'display') === 'false';
    sheet.hiddenRows = hiddenOf('row', sheet.rows.length);
    sheet.hiddenColumns = hiddenOf('column', sheet.rows.findLast((row) => row.length > 0)?.length ?? 0);
    sheet.drawn = all(table, 'frame', 'custom-shape').flatMap((shape) => document.blocks(shape));
  }
}

async function parse(bytes: Uint8Array, container: Archive | 'compound' | undefined): Promise<WorkBook> {
  // Banks and shops export web pages and Excel's 2003 XML under the name of XLS, and Excel opens them.
  if (!container && !/^\s*</.test(new TextDecoder().decode(bytes.subarray(0, 200))))
    throw new Unreadable('otherFormat');
  if (!(container instanceof Archive)) set_cptable(await import('@e965/xlsx/dist/cpexcel.full.mjs'));
  // Stubs keep formulas that have no value. OpenDocument would give one for each of a million empty rows.
  const sheetStubs = container instanceof Archive && !container.bytes('content.xml');
  try {
    return read(bytes, { dense: true, cellNF: true, cellStyles: true, cellHTML: false, sheetStubs, raw: true });
  } catch (error) {
    throw /password/i.test(String(error)) ? new Unreadable('locked') : error;
  }
}

export async function readWorkbook(bytes: Uint8Array, gallery = new Gallery()): Promise<Sheet[]> {
  const container = await openContainer(bytes);
  const book = await parse(bytes, container);
  const archive = container instanceof Archive ? container : undefined;
  const paths = archive ? sheetPaths(archive) : [];
  const missing = book.SheetNames.find((name) => !book.Sheets[name]);
  if (missing) throw new ToldError(fact('partUnopened', { what: 'sheet', name: missing }));
  const unsaved = archive && paths.length > 0 ? unsavedFormulas(book, archive, paths) : undefined;
  if (unsaved?.size) (await import('./formulas.ts')).computeFormulas(book, unsaved);
  const sheets = book.SheetNames.map((name, index) => sheetOf(book, name, index));
  if (archive?.bytes('content.xml')) addOpenDetails(sheets, new OpenDocument(archive, gallery));
  for (const [index, sheet] of sheets.entries()) {
    for (const path of archive?.targets(paths[index] ?? '', 'drawing') ?? []) {
      const drawing = archive?.xml(path);
      if (!archive || !drawing) continue;
      sheet.drawn.push(...drawnBlocks(drawing, { archive, path, gallery }));
      sheet.charts.push(...archive.targets(path, 'chart').flatMap((part) => plainChart(archive.xml(part)) ?? []));
    }
  }
  if (container && paths.length === 0 && !archive?.bytes('content.xml'))
    sheets[0]?.drawn.push('[In this format, charts, pictures and text boxes are left out.]');
  return sheets;
}
