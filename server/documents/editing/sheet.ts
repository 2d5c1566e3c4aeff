import { type CellObject, utils } from '@e965/xlsx';
import { cellText } from '../sheets/typed.ts';
import { childOf, childrenOf, created, type Element, keepSpaces, putFirst, remove, within } from './parts.ts';
import { copied } from './references.ts';

export const addressOf = (cell: Element): string => cell.getAttribute('r') ?? '';
export const placeOf = (cell: Element): { r: number; c: number } => utils.decode_cell(addressOf(cell));
export const numberOf = (row: Element): number => Number(row.getAttribute('r'));

/** Without the readings that Japanese text carries. */
export function stringOf(holder: Element | undefined): string {
  const texts = [...childrenOf(holder, 't'), ...childrenOf(holder, 'r').flatMap((run) => childrenOf(run, 't'))];
  return texts.map(({ textContent }) => textContent).join('');
}

export function saveValue(cell: Element, { t, v, w }: Pick<CellObject, 't' | 'v' | 'w'>): void {
  childrenOf(cell, 'v', 'is').forEach(remove);
  cell.removeAttribute('t');
  if (t === 'z') return;
  const formula = childOf(cell, 'f');
  if (t === 's' && !formula) {
    cell.setAttribute('t', 'inlineStr');
    putFirst(cell, created(cell, 'is')).appendChild(keepSpaces(created(cell, 't', cellText(String(v)))));
    return;
  }
  if (t !== 'n') cell.setAttribute('t', t === 's' ? 'str' : t);
  const text = t === 'e' ? (w ?? '') : t === 's' ? cellText(String(v)) : String(Number(v));
  cell.insertBefore(created(cell, 'v', text), formula ? formula.nextSibling : cell.firstChild);
}

/** One sheet of a workbook that is being changed. */
export class Sheet {
  private readonly data: Element | undefined;

  constructor(
    readonly name: string,
    readonly path: string,
    readonly root: Element,
    private readonly strings: string[],
  ) {
    this.data = childOf(root, 'sheetData');
  }

  rows(): Element[] {
    return childrenOf(this.data, 'row');
  }

  cells(): Element[] {
    return this.rows().flatMap((row) => childrenOf(row, 'c'));
  }

  /** A file may leave out the addresses of rows and cells that follow one another. */
  spellOutAddresses(): void {
    let number = 0;
    for (const row of this.rows()) {
      number = numberOf(row) || number + 1;
      row.setAttribute('r', String(number));
      let c = -1;
      for (const cell of childrenOf(row, 'c')) {
        c = addressOf(cell) ? placeOf(cell).c : c + 1;
        cell.setAttribute('r', utils.encode_cell({ r: number - 1, c }));
      }
    }
  }

  /** By cell. Cells that share a formula hold only the number of the one that has it. */
  formulas(): Map<Element, string> {
    const [formulas, shared] = [new Map<Element, string>(), new Map<string | null, Element>()];
    const all = this.data ? within(this.data, 'f') : [];
    for (const formula of all)
      if (formula.textContent && formula.hasAttribute('si')) shared.set(formula.getAttribute('si'), formula);
    for (const formula of all) {
      const first = formula.textContent ? formula : shared.get(formula.getAttribute('si'));
      if (!first) continue;
      const [from, to] = [placeOf(first.parentNode as Element), placeOf(formula.parentNode as Element)];
      const text = first.textContent ?? '';
      formulas.set(
        formula.parentNode as Element,
        first === formula ? text : copied(text, to.r - from.r, to.c - from.c),
      );
    }
    return formulas;
  }

  /** Gives each cell its own formula, so that one of them can change or move. */
  unshare(): void {
    for (const [cell, text] of this.formulas()) {
      const formula = childOf(cell, 'f') as Element;
      if (formula.getAttribute('t') === 'shared') cell.replaceChild(created(cell, 'f', text), formula);
    }
  }

  valueOf(cell: Element): CellObject {
    const [type, saved] = [cell.getAttribute('t'), childOf(cell, 'v')?.textContent ?? ''];
    if (type === 'inlineStr') return { t: 's', v: stringOf(childOf(cell, 'is')) };
    if (type === 'str' || type === 'd') return { t: 's', v: saved };
    if (saved === '') return { t: 'z' };
    if (type === 's') return { t: 's', v: this.strings[Number(saved)] ?? '' };
    return type === 'e'
      ? { t: 'e', w: saved }
      : type === 'b'
        ? { t: 'b', v: saved === '1' }
        : { t: 'n', v: Number(saved) };
  }

  /** Makes it if it is not there. */
  rowAt(number: number): Element {
    if (!this.data) throw new Error(`${this.name} is a chart, and has no cells.`);
    const next = this.rows().find((row) => numberOf(row) >= number);
    if (next && numberOf(next) === number) return next;
    const row = this.data.insertBefore(created(this.data, 'row'), next ?? null) as Element;
    row.setAttribute('r', String(number));
    return row;
  }

  /** Makes it if it is not there, in the style of its row or column. */
  cellAt(row: Element, c: number): Element {
    const next = childrenOf(row, 'c').find((cell) => placeOf(cell).c >= c);
    if (next && placeOf(next).c === c) return next;
    const cell = row.insertBefore(created(row, 'c'), next ?? childOf(row, 'extLst') ?? null) as Element;
    const r = numberOf(row) - 1;
    cell.setAttribute('r', utils.encode_cell({ r, c }));
    const column = childrenOf(childOf(this.root, 'cols')).find(
      (one) => Number(one.getAttribute('min')) <= c + 1 && c < Number(one.getAttribute('max')),
    );
    const style = row.getAttribute('s') ?? column?.getAttribute('style');
    if (style) cell.setAttribute('s', style);
    row.removeAttribute('spans');
    const dimension = childOf(this.root, 'dimension');
    const { s, e } = utils.decode_range(dimension?.getAttribute('ref') || 'A1');
    dimension?.setAttribute(
      'ref',
      utils.encode_range({ r: Math.min(s.r, r), c: Math.min(s.c, c) }, { r: Math.max(e.r, r), c: Math.max(e.c, c) }),
    );
    return cell;
  }
}
