import { childOf, childrenOf, closest, type Element, isNamed, type Parts, remove, within } from './parts.ts';
import { referencesOf, type Shift, shifted, spanOf } from './references.ts';
import { addressOf, numberOf, placeOf, type Sheet } from './sheet.ts';

const FORMULAS = ['f', 'formula', 'formula1', 'formula2', 'calculatedColumnFormula', 'totalsRowFormula'];
/** These cover the same cells as before when a row is added below them. */
const FIXED = ['mergeCell', 'hyperlink', 'f', 'comment', 'threadedComment'];
/** A file with one of these empty is damaged. */
const LISTS = [
  'mergeCells',
  'hyperlinks',
  'dataValidations',
  'conditionalFormattings',
  'protectedRanges',
  'ignoredErrors',
  'sortState',
];

export const chartsOf = (parts: Parts, sheets: Sheet[]): Element[] =>
  sheets
    .flatMap(({ path }) => parts.related(path, 'drawing').flatMap((drawing) => parts.related(drawing, 'chart')))
    .map((path) => parts.root(path));

function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

function dropFromList(element: Element): void {
  const list = element.parentNode as Element;
  remove(element);
  if (list.hasAttribute('count')) list.setAttribute('count', String(childrenOf(list).length));
  if (isNamed(list, ...LISTS) && childrenOf(list).length === 0) remove(list);
}

/** Merges, rules, links, filters, tables and comments name the cells that they cover. */
function shiftAreas(root: Element, shift: Shift, grows = true): void {
  for (const element of [root, ...within(root, '*')]) {
    const attribute = ['ref', 'sqref'].find((name) => element.hasAttribute(name));
    const areas = attribute ? element.getAttribute(attribute) : isNamed(element, 'sqref') && element.textContent;
    if (!areas || isNamed(element, 'selection')) continue;
    const moved = areas
      .split(' ')
      .map((area) => shifted(area, shift.sheet, shift, grows && !isNamed(element, ...FIXED)));
    const kept = moved
      .filter((area) => area !== '#REF!' && !(isNamed(element, 'mergeCell') && /^(.+):\1$/.test(area)))
      .join(' ');
    if (!kept) dropFromList(attribute ? element : (element.parentNode as Element));
    else if (attribute) element.setAttribute(attribute, kept);
    else setText(element, kept);
  }
}

/** Pictures, charts and the boxes of comments hang on rows, which they count from 0. */
function shiftAnchors(root: Element, { row, by }: Shift): void {
  for (const anchor of [...within(root, 'row'), ...within(root, 'Row')]) {
    const number = Number(anchor.textContent) + 1;
    if (number > row) setText(anchor, String(number - 1 + by));
    else if (number === row && by < 0 && isNamed(anchor, 'Row')) remove(closest(anchor, 'shape'));
  }
}

function shiftTable(table: Element, shift: Shift): void {
  const { top = 0, bottom = 0 } = referencesOf(table.getAttribute('ref') ?? '').map(spanOf)[0] ?? {};
  const hasTotals = Number(table.getAttribute('totalsRowCount')) > 0;
  const isNeeded =
    shift.row === top ||
    (hasTotals && shift.row === bottom) ||
    (shift.row === top + 1 && bottom - Number(hasTotals) === top + 1);
  if (shift.by < 0 && isNeeded)
    throw new Error(`The table ${table.getAttribute('displayName')} cannot do without row ${shift.row}.`);
  shiftAreas(table, shift, !(hasTotals && shift.row === bottom));
}

/** Makes room below a row or closes the gap of one, and keeps all that refers to cells pointing at the same ones. */
export function shiftRows(parts: Parts, main: string, sheets: Sheet[], sheet: Sheet, shift: Shift): void {
  const shiftFormulas = (root: Element, home?: string, names = FORMULAS): void => {
    for (const formula of names.flatMap((name) => within(root, name))) {
      // A range that took in the new row from a cell above it would be a running total that runs ahead.
      const cell = home === sheet.name ? closest(formula, 'c') : undefined;
      const text = formula.textContent ?? '';
      const runs =
        cell &&
        placeOf(cell).r + 1 === shift.row &&
        referencesOf(text).some(({ corners: [first, last] }) => first?.isRowFixed && last && !last.isRowFixed);
      setText(formula, shifted(text, home, shift, !runs));
    }
  };
  if (shift.by < 0) remove(sheet.rows().find((row) => numberOf(row) === shift.row));
  for (const one of sheets) {
    if (one === sheet || [...one.formulas().values()].some((text) => text.includes('!'))) one.unshare();
    shiftFormulas(one.root, one.name);
  }
  shiftFormulas(parts.root(main), undefined, ['definedName']);
  for (const chart of chartsOf(parts, sheets)) shiftFormulas(chart);
  for (const row of sheet.rows().filter((one) => numberOf(one) > shift.row)) {
    const number = String(numberOf(row) + shift.by);
    row.setAttribute('r', number);
    for (const cell of childrenOf(row, 'c')) cell.setAttribute('r', addressOf(cell).replace(/\d+/, number));
  }
  shiftAreas(sheet.root, shift);
  for (const mark of childrenOf(childOf(sheet.root, 'rowBreaks'))) {
    if (Number(mark.getAttribute('id')) > shift.row)
      mark.setAttribute('id', String(Number(mark.getAttribute('id')) + shift.by));
  }
  const related = (...types: string[]): Element[] =>
    parts.related(sheet.path, ...types).map((path) => parts.root(path));
  for (const table of related('table')) {
    shiftTable(table, shift);
    shiftFormulas(table, sheet.name);
  }
  for (const root of related('comments', 'threadedComment', 'pivotTable')) shiftAreas(root, shift, false);
  for (const root of related('drawing', 'vmlDrawing')) shiftAnchors(root, shift);
  for (const source of parts
    .related(main, 'pivotCacheDefinition')
    .flatMap((path) => within(parts.root(path), 'worksheetSource'))) {
    if (source.getAttribute('sheet') === sheet.name) shiftAreas(source, shift);
  }
}
