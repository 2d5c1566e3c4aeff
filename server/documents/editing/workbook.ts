import { utils } from '@e965/xlsx';
import { relationsOf } from '../formats.ts';
import { typedCell } from '../making/tables.ts';
import { isOn } from '../office/drawings.ts';
import { serialOf, storedFormula } from '../sheets/typed.ts';
import { sheetPaths } from '../sheets/workbook.ts';
import { DAYS_TO_1904 } from '../tables/grid.ts';
import { formatOf, setFormat } from './cell-styles.ts';
import { meant, type Passage } from './matches.ts';
import {
  childOf,
  childrenOf,
  copyOf,
  created,
  type Edit,
  type Element,
  type Parts,
  putAfter,
  putFirst,
  remove,
  within,
} from './parts.ts';
import type { Editor } from './prose.ts';
import { disputedAmong, evaluate, refreshChart, saveResults, type Touched } from './recalculate.ts';
import { copied, LAST, referencesOf, spanOf } from './references.ts';
import { addressOf, numberOf, placeOf, Sheet, saveValue, stringOf } from './sheet.ts';
import { chartsOf, shiftRows } from './shift.ts';

const BEFORE_CALCULATION = ['sheets', 'functionGroups', 'externalReferences', 'definedNames'];

interface Target {
  sheet: Sheet;
  cell: Element;
  text: string;
}

function covers(area: Element, cell: Element): boolean {
  const { r, c } = placeOf(cell);
  return referencesOf(area.getAttribute('ref') ?? '')
    .map(spanOf)
    .some(({ top, bottom, left, right }) => top <= r + 1 && r < bottom && left <= c && c <= right);
}

export class WorkbookEditor implements Editor {
  private readonly book: Element;
  private readonly styles?: Element;
  private readonly sheets: Sheet[];
  private readonly disputed: Set<Element>;
  private readonly formulasBefore: Map<Element, string>;
  private readonly written = new Map<Element, Sheet>();

  constructor(
    private readonly parts: Parts,
    private readonly main: string,
  ) {
    this.book = parts.root(main);
    [this.styles] = parts.related(main, 'styles').map((path) => parts.root(path));
    const strings = parts
      .related(main, 'sharedStrings')
      .flatMap((path) => childrenOf(parts.root(path), 'si').map(stringOf));
    const names = childrenOf(childOf(this.book, 'sheets')).map((sheet) => sheet.getAttribute('name') ?? '');
    this.sheets = sheetPaths(parts.archive).map(
      (path, at) => new Sheet(names[at] ?? '', path, parts.root(path), strings),
    );
    for (const sheet of this.sheets) sheet.spellOutAddresses();
    const results = evaluate(this.book, this.sheets);
    this.disputed = disputedAmong(results);
    this.formulasBefore = new Map([...results].map(([cell, { formula }]) => [cell, formula]));
  }

  private targets(edit: Edit): Target[] {
    if (!edit.cell) {
      const passages = this.sheets.flatMap((sheet) =>
        sheet.cells().flatMap((cell): (Passage & Target)[] => {
          const text = String(sheet.valueOf(cell).v ?? '');
          return childOf(cell, 'f') ? [] : [{ sheet, cell, text, place: `${sheet.name}!${addressOf(cell)}` }];
        }),
      );
      const { matches, text } = meant(passages, edit);
      for (const { passage, start, end } of matches)
        passage.text = passage.text.slice(0, start) + text + passage.text.slice(end);
      // A cell's own text never turns into a formula, nor a code such as 1200 into a number.
      const wholes = new Set(matches.filter(({ passage }) => passage.text === text).map(({ passage }) => passage));
      return [...new Set(matches.map(({ passage }) => passage))].map((one) => ({
        ...one,
        text: wholes.has(one) || one.sheet.valueOf(one.cell).t === 'n' ? one.text : `'${one.text}`,
      }));
    }
    const [, name, address = ''] = /^(?:'?(.+?)'?!)?(\$?[A-Z]{1,3}\$?[1-9]\d*)$/i.exec(edit.cell) ?? [];
    const sheet = this.sheets.find((one) =>
      name ? one.name.toLowerCase() === name.replaceAll("''", "'").toLowerCase() : this.sheets.length === 1,
    );
    const { r, c } = utils.decode_cell(address.toUpperCase());
    if (!sheet || !address || r >= LAST.row || c > LAST.column) {
      throw new Error(
        `Name one cell with its sheet, as in ${this.sheets[0]?.name}!B2. The sheets are ${this.sheets.map((one) => one.name).join(', ')}.`,
      );
    }
    return [{ sheet, cell: sheet.cellAt(sheet.rowAt(r + 1), c), text: edit.new ?? '' }];
  }

  /** Throws where a new value would be hidden, or would damage the file. */
  private check({ sheet, cell }: Target): void {
    const address = addressOf(cell);
    const merge = childrenOf(childOf(sheet.root, 'mergeCells'))
      .find((area) => covers(area, cell))
      ?.getAttribute('ref');
    if (merge && !merge.startsWith(`${address}:`))
      throw new Error(`${address} is within the merged cells ${merge}. Change the first of them.`);
    const array = within(sheet.root, 'f').find(
      (formula) =>
        formula.getAttribute('t') === 'array' && formula.getAttribute('ref')?.includes(':') && covers(formula, cell),
    );
    if (array) throw new Error(`${address} is filled by the array formula of ${array.getAttribute('ref')}.`);
    const tables = this.parts.related(sheet.path, 'table').map((path) => this.parts.root(path));
    const table = tables.find(
      (one) =>
        covers(one, cell) &&
        one.getAttribute('headerRowCount') !== '0' &&
        utils.decode_range(one.getAttribute('ref') ?? '').s.r === placeOf(cell).r,
    );
    if (table)
      throw new Error(
        `${address} names a column of the table ${table.getAttribute('displayName')}. Only Excel can rename that.`,
      );
  }

  /** As if it were typed into the cell. */
  private write({ sheet, cell, text }: Target): void {
    if (childOf(cell, 'f')?.getAttribute('t') === 'shared') sheet.unshare();
    remove(childOf(cell, 'f'));
    for (const name of ['cm', 'vm']) cell.removeAttribute(name);
    this.written.set(cell, sheet);
    this.disputed.delete(cell);
    const format = formatOf(this.styles, cell);
    const [typed, serial] = [typedCell(text), serialOf(text)];
    if (text && (format === '@' || text.startsWith("'"))) saveValue(cell, { t: 's', v: text.replace(/^'/, '') });
    else if (typed.formula) {
      saveValue(cell, { t: 'z' });
      putFirst(cell, created(cell, 'f', storedFormula(typed.formula)));
    } else if (serial !== undefined || typeof typed.value === 'number') {
      const from1904 = isOn(childOf(this.book, 'workbookPr')?.getAttribute('date1904') ?? '');
      saveValue(cell, {
        t: 'n',
        v: serial === undefined ? (typed.value as number) : serial - (from1904 ? DAYS_TO_1904 : 0),
      });
      const own = typed.format ?? 'yyyy-mm-dd';
      if (format === 'General' && /[^0.]/.test(own)) setFormat(this.styles, cell, own);
    } else saveValue(cell, { t: text ? 's' : 'z', v: text });
  }

  /** It looks like the row above, and has that row's formulas where it is given nothing. */
  private addRow(sheet: Sheet, above: Element, texts: string[]): void {
    const formulas = sheet.formulas();
    shiftRows(this.parts, this.main, this.sheets, sheet, { sheet: sheet.name, row: numberOf(above), by: 1 });
    const row = putAfter(above, copyOf(above, false));
    row.setAttribute('r', String(numberOf(above) + 1));
    row.removeAttribute('hidden');
    for (const model of childrenOf(above, 'c')) {
      const [cell, formula] = [sheet.cellAt(row, placeOf(model).c), formulas.get(model)];
      if (model.hasAttribute('s')) cell.setAttribute('s', model.getAttribute('s') ?? '');
      if (formula && childOf(model, 'f')?.getAttribute('t') !== 'array')
        cell.appendChild(created(cell, 'f', copied(childOf(model, 'f')?.textContent ?? formula, 1)));
      if (this.disputed.has(model)) this.disputed.add(cell);
    }
    for (const [column, text] of texts.entries())
      if (text) this.write({ sheet, cell: sheet.cellAt(row, column), text });
  }

  apply(edit: Edit): string {
    const targets = this.targets(edit);
    const places = targets.map(({ sheet, cell }) => `${sheet.name}!${addressOf(cell)}`).reverse();
    if (edit.addRow || edit.deleteRow) {
      for (const [row, sheet] of new Map(targets.map(({ sheet, cell }) => [cell.parentNode as Element, sheet]))) {
        if (edit.addRow) this.addRow(sheet, row, edit.addRow);
        if (edit.deleteRow)
          shiftRows(this.parts, this.main, this.sheets, sheet, { sheet: sheet.name, row: numberOf(row), by: -1 });
        if (edit.deleteRow) this.written.set(childOf(row, 'c') as Element, sheet);
      }
    } else {
      for (const target of targets) {
        this.check(target);
        this.write(target);
      }
    }
    return places.length > 5 ? `${places.length} cells` : places.join(', ');
  }

  /** Excel rebuilds its order of calculation, and would take one that names a cell without a formula for damage. */
  private askForRecalculation(): void {
    const { parts, main, book } = this;
    for (const path of parts.related(main, 'calcChain')) {
      parts.drop(path);
      const lists = ['[Content_Types].xml', relationsOf(main)];
      const entries = lists.flatMap((list) => childrenOf(parts.root(list)));
      entries
        .filter((entry) => /calcChain/.test(`${entry.getAttribute('Type')}${entry.getAttribute('ContentType')}`))
        .forEach(remove);
    }
    const settings =
      childOf(book, 'calcPr') ??
      putAfter(childrenOf(book, ...BEFORE_CALCULATION).at(-1) as Element, created(book, 'calcPr'));
    settings.setAttribute('fullCalcOnLoad', '1');
  }

  finish(): string[] {
    const results = evaluate(this.book, this.sheets);
    const broken = [...results].find(
      ([cell, { formula }]) => formula.includes('#REF!') && !this.formulasBefore.get(cell)?.includes('#REF!'),
    );
    if (broken)
      throw new Error(
        `${broken[1].sheet.name}!${addressOf(broken[0])} refers to the deleted row. Change its formula first.`,
      );
    const touched = [...this.written].map(([cell, { name }]): Touched => {
      const isDeleted = !cell.parentNode?.parentNode;
      return { sheet: name, row: placeOf(cell).r + 1, column: isDeleted ? undefined : placeOf(cell).c };
    });
    const rewritten = new Set(
      [...results].flatMap(([cell, { formula }]) => (formula === this.formulasBefore.get(cell) ? [] : [cell])),
    );
    const remarks = saveResults(results, this.disputed, touched, rewritten);
    for (const chart of chartsOf(this.parts, this.sheets)) refreshChart(chart, this.sheets);
    if (results.size + this.formulasBefore.size > 0) this.askForRecalculation();
    const hasPivots = this.parts.related(this.main, 'pivotCacheDefinition').length > 0;
    return hasPivots ? [...remarks, 'Its pivot tables show the old figures until they are refreshed.'] : remarks;
  }
}
