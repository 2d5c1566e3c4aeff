import type { CellObject, WorkBook } from '@e965/xlsx';
import { computeFormulas } from '../sheets/formulas.ts';
import { childOf, childrenOf, created, type Element, putAfter, remove, within } from './parts.ts';
import { hasHiddenInputs, referencesOf, spanOf } from './references.ts';
import { addressOf, placeOf, type Sheet, saveValue } from './sheet.ts';

const NOT_COMPUTED = '#NOT COMPUTED';
const MAX_NAMED = 10;

export interface Result {
  sheet: Sheet;
  formula: string;
  value: CellObject;
}

function agree(one: CellObject, other: CellObject): boolean {
  if (typeof one.v !== 'number' || typeof other.v !== 'number')
    return (one.v ?? one.w ?? '') === (other.v ?? other.w ?? '');
  return Math.abs(one.v - other.v) <= 1e-12 * Math.max(1, Math.abs(one.v));
}

/** What each formula gives, by its cell. One that fills several cells is not computed. */
export function evaluate(book: Element, sheets: Sheet[]): Map<Element, Result> {
  const results = new Map<Element, Result>();
  const Names = within(book, 'definedName').map((name) => ({
    Name: name.getAttribute('name') ?? '',
    Ref: name.textContent ?? '',
    Sheet: name.hasAttribute('localSheetId') ? Number(name.getAttribute('localSheetId')) : undefined,
  }));
  const model: WorkBook = {
    SheetNames: sheets.map(({ name }) => name),
    Sheets: Object.create(null),
    Workbook: { Names },
  };
  for (const sheet of sheets) {
    const [rows, formulas] = [[] as CellObject[][], sheet.formulas()];
    for (const cell of sheet.cells()) {
      const [{ r, c }, formula] = [placeOf(cell), formulas.get(cell)];
      const isArray = childOf(cell, 'f')?.getAttribute('t') === 'array';
      const value: CellObject = formula
        ? { t: 'z', f: isArray ? 'UNKNOWN()' : formula.replace(/_xl(fn|ws)\./g, '') }
        : sheet.valueOf(cell);
      if (formula) results.set(cell, { sheet, formula, value });
      rows[r] ??= [];
      rows[r][c] = value;
    }
    model.Sheets[sheet.name] = { '!data': rows };
  }
  if (results.size > 0) computeFormulas(model, new Set([...results.values()].map(({ value }) => value)));
  return results;
}

/** The formulas for which we get another value than the program that saved them. Some save zero for all. */
export function disputedAmong(results: Map<Element, Result>): Set<Element> {
  const saved = [...results].map(([cell, { sheet, value }]) => ({ cell, value, kept: sheet.valueOf(cell) }));
  const hasValues = saved.some(({ kept }) => kept.v);
  return new Set(
    saved.flatMap(({ cell, value, kept }) => (hasValues && kept.t !== 'z' && !agree(value, kept) ? cell : [])),
  );
}

/** Rows count from 1. A deleted row has no column. */
export interface Touched {
  sheet: string;
  row: number;
  column?: number;
}

/**
 * Saves the new values. A formula that we cannot be sure of keeps its value unless an edit may bear on it; then it has
 * none until a spreadsheet program opens the file.
 */
export function saveResults(
  results: Map<Element, Result>,
  disputed: Set<Element>,
  edited: Touched[],
  rewritten: Set<Element>,
): string[] {
  const touched = [...edited];
  const touch = (cell: Element, { name }: Sheet): number =>
    touched.push({ sheet: name, row: placeOf(cell).r + 1, column: placeOf(cell).c });
  const unsure = new Map([...results].filter(([cell, { value }]) => disputed.has(cell) || value.w === NOT_COMPUTED));
  const changed: string[] = [];
  for (const [cell, { sheet, value }] of results) {
    if (unsure.has(cell) || (sheet.valueOf(cell).t !== 'z' && agree(value, sheet.valueOf(cell)))) continue;
    saveValue(cell, value);
    touch(cell, sheet);
    changed.push(`${sheet.name}!${addressOf(cell)} = ${value.v ?? value.w}`);
  }
  const bears = ({ sheet: home, formula }: Result): boolean =>
    hasHiddenInputs(formula) ||
    referencesOf(formula).some((reference) => {
      const [{ top, bottom, left, right }, name] = [spanOf(reference), reference.sheet ?? home.name.toLowerCase()];
      return (
        name.includes(':') ||
        touched.some(
          ({ sheet, row, column = left }) =>
            sheet.toLowerCase() === name && top <= row && row <= bottom && left <= column && column <= right,
        )
      );
    });
  const emptied: string[] = [];
  for (let count = -1; count < emptied.length; ) {
    count = emptied.length;
    for (const [cell, result] of unsure) {
      if (!rewritten.has(cell) && !bears(result)) continue;
      unsure.delete(cell);
      saveValue(cell, { t: 'z' });
      touch(cell, result.sheet);
      emptied.push(`${result.sheet.name}!${addressOf(cell)}`);
    }
  }
  const named = (label: string, list: string[]): string[] =>
    list.length === 0
      ? []
      : [
          `${label}: ${list.slice(0, MAX_NAMED).join('; ')}${list.length > MAX_NAMED ? `; ${list.length - MAX_NAMED} more` : ''}.`,
        ];
  return [...named('Now', changed), ...named('Without a value until Excel opens the file', emptied)];
}

/** A chart keeps a copy of the cells that it draws. */
export function refreshChart(chart: Element, sheets: Sheet[]): void {
  for (const cache of [...within(chart, 'numCache'), ...within(chart, 'strCache')]) {
    const [reference, ...others] = referencesOf(childOf(cache.parentNode as Element, 'f')?.textContent ?? '');
    const [sheet, count] = [
      sheets.find(({ name }) => name.toLowerCase() === reference?.sheet),
      childOf(cache, 'ptCount'),
    ];
    if (!reference || others.length > 0 || !sheet || !count) continue;
    const { top, bottom, left, right } = spanOf(reference);
    if (top < bottom && left < right) continue;
    childrenOf(cache, 'pt').forEach(remove);
    count.setAttribute('val', String((bottom - top + 1) * (right - left + 1)));
    let last = count;
    for (const cell of sheet.cells()) {
      const [{ r, c }, { t, v }] = [placeOf(cell), sheet.valueOf(cell)];
      if (
        r + 1 < top ||
        r + 1 > bottom ||
        c < left ||
        c > right ||
        v === undefined ||
        (cache.localName === 'numCache' && t !== 'n')
      )
        continue;
      last = putAfter(last, created(cache, 'pt'));
      last.setAttribute('idx', String(r + 1 - top + c - left));
      last.appendChild(created(cache, 'v', String(v)));
    }
  }
}
