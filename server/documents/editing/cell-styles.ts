import { SSF } from '@e965/xlsx';
import { childOf, childrenOf, copyOf, created, type Element, putFirst } from './parts.ts';

/** Lower numbers are Excel's own formats. */
const FIRST_FORMAT = 164;

const styleOf = (styles: Element | undefined, cell: Element): Element | undefined =>
  childrenOf(childOf(styles, 'cellXfs'))[Number(cell.getAttribute('s'))];

export function formatOf(styles: Element | undefined, cell: Element): string {
  const id = styleOf(styles, cell)?.getAttribute('numFmtId') ?? '0';
  const own = childrenOf(childOf(styles, 'numFmts')).find((format) => format.getAttribute('numFmtId') === id);
  // Those that the table lacks are dates of East Asia.
  return own?.getAttribute('formatCode') ?? SSF.get_table()[Number(id)] ?? 'yyyy-mm-dd';
}

/** Returns the place of the member, which is added unless an equal one is there. */
function placeIn(list: Element, member: Element): number {
  const at = childrenOf(list).findIndex((other) => other.toString() === member.toString());
  if (at >= 0) return at;
  list.appendChild(member);
  list.setAttribute('count', String(childrenOf(list).length));
  return childrenOf(list).length - 1;
}

/** The cell keeps the rest of its style. */
export function setFormat(styles: Element | undefined, cell: Element, code: string): void {
  const style = styleOf(styles, cell);
  if (!styles || !style) return;
  const formats = childOf(styles, 'numFmts') ?? putFirst(styles, created(styles, 'numFmts'));
  const ids = new Map(
    childrenOf(formats).map((format) => [format.getAttribute('formatCode'), Number(format.getAttribute('numFmtId'))]),
  );
  const id = String(ids.get(code) ?? Math.max(FIRST_FORMAT - 1, ...ids.values()) + 1);
  if (!ids.has(code)) {
    const format = created(styles, 'numFmt');
    format.setAttribute('numFmtId', id);
    format.setAttribute('formatCode', code);
    placeIn(formats, format);
  }
  const changed = copyOf(style);
  changed.setAttribute('numFmtId', id);
  changed.setAttribute('applyNumberFormat', '1');
  cell.setAttribute('s', String(placeIn(style.parentNode as Element, changed)));
}
