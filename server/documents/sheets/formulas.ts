import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { CellObject, WorkBook } from '@e965/xlsx';
import { initSync, Model } from '@ironcalc/wasm';

/** As Excel's TYPE numbers them. */
const TYPE = { number: 1, logical: 4, error: 16 };
/** IronCalc gives values only as they are shown, so they are shown with all their digits. */
const ALL_DIGITS = '0.00000000000000E+00';
/** Errors that Excel would give as well. Any other means that IronCalc lacks something. */
const TRUE_ERRORS = ['#DIV/0!', '#N/A', '#NUM!', '#VALUE!'];

initSync({ module: await readFile(createRequire(import.meta.url).resolve('@ironcalc/wasm/wasm_bg.wasm')) });

function inputOf(cell: CellObject, isUnsaved: boolean): string {
  if (isUnsaved) return `=${cell.f}`;
  if (cell.t === 'e') return cell.w ?? '#VALUE!';
  return cell.t === 's' ? `'${cell.v}` : String(cell.v ?? '');
}

function resultAt(model: Model, sheet: number, row: number, column: number): Pick<CellObject, 't' | 'v' | 'w'> {
  model.updateRangeStyle({ sheet, row, column, width: 1, height: 1 }, 'num_fmt', ALL_DIGITS);
  const [type, text] = [model.getCellType(sheet, row, column), model.getFormattedCellValue(sheet, row, column)];
  if (type === TYPE.error) return { t: 'e', w: TRUE_ERRORS.includes(text) ? text : '#NOT COMPUTED' };
  if (type === TYPE.logical) return { t: 'b', v: text === 'TRUE' };
  return type === TYPE.number ? { t: 'n', v: Number(text) } : { t: 's', v: text };
}

/** Gives the `unsaved` cells their values. Other formulas keep the values that were saved. */
export function computeFormulas(book: WorkBook, unsaved: Set<CellObject>): void {
  const model = new Model('book', 'en', 'UTC', 'en');
  try {
    model.pauseEvaluation();
    // Twice, since a sheet may have the name that IronCalc gives to another.
    for (const sheet of book.SheetNames.keys()) {
      if (sheet > 0) model.newSheet();
      model.renameSheet(sheet, `unnamed ${sheet}`);
    }
    for (const [sheet, name] of book.SheetNames.entries()) model.renameSheet(sheet, name);
    for (const { Name, Sheet, Ref } of book.Workbook?.Names ?? []) {
      try {
        model.newDefinedName(Name, Sheet, Ref);
      } catch {
        // The formulas that use it then show as not computed.
      }
    }
    const places: [CellObject, number, number, number][] = [];
    for (const [sheet, name] of book.SheetNames.entries()) {
      (book.Sheets[name]?.['!data'] as CellObject[][] | undefined)?.forEach((cells, row) => {
        cells.forEach((cell, column) => {
          if (unsaved.has(cell)) places.push([cell, sheet, row + 1, column + 1]);
          else if (cell.t === 'z') return;
          model.setUserInput(sheet, row + 1, column + 1, inputOf(cell, unsaved.has(cell)));
        });
      });
    }
    model.evaluate();
    for (const [cell, ...place] of places) Object.assign(cell, resultAt(model, ...place));
  } finally {
    model.free();
  }
}
