import { childOf, childrenOf, created, type Element, keepSpaces, putAfter, putFirst, remove, within } from './parts.ts';

const AUTHOR = 'Vermilion';
const REVISIONS = ['ins', 'del', 'moveFrom', 'moveTo', 'rPrChange', 'pPrChange'];

type Change = 'ins' | 'del';

/** Marks changes in a Word document, for its reader to accept or reject. */
export class Tracker {
  private readonly date: string;
  private readonly roots: Element[];
  private lastId: number;

  constructor(roots: Element[], now: number) {
    this.date = new Date(now).toISOString().replace(/\.\d+/, '');
    this.roots = roots;
    const ids = roots.flatMap((root) =>
      within(root, '*').map((node) => Number(node.getAttributeNS(node.namespaceURI, 'id'))),
    );
    this.lastId = ids.reduce((most, id) => Math.max(most, id || 0), 0);
  }

  private set(element: Element, name: string, value: string): void {
    element.setAttributeNS(element.namespaceURI, `${element.prefix ?? 'w'}:${name}`, value);
  }

  private mark(peer: Element, change: Change): Element {
    const mark = created(peer, change);
    for (const [name, value] of Object.entries({ id: String(++this.lastId), author: AUTHOR, date: this.date }))
      this.set(mark, name, value);
    return mark;
  }

  wrap(run: Element, change: Change): void {
    putAfter(run, this.mark(run, change)).appendChild(run);
    for (const text of change === 'del' ? childrenOf(run, 't') : []) {
      putAfter(text, keepSpaces(created(text, 'delText', text.textContent ?? '')));
      remove(text);
    }
  }

  /** The end of a paragraph is a character of its own. */
  markEnd(paragraph: Element, change: Change): void {
    const properties = childOf(paragraph, 'pPr') ?? putFirst(paragraph, created(paragraph, 'pPr'));
    const [later = null] = childrenOf(properties, 'sectPr', 'pPrChange');
    const look = childOf(properties, 'rPr') ?? (properties.insertBefore(created(paragraph, 'rPr'), later) as Element);
    if (childOf(look, change)) return;
    const inserted = childOf(look, 'ins');
    look.insertBefore(this.mark(paragraph, change), inserted ? inserted.nextSibling : look.firstChild);
  }

  markRow(row: Element, change: Change): void {
    const [first = null] = childrenOf(row, 'tc', 'sdt');
    const properties = childOf(row, 'trPr') ?? (row.insertBefore(created(row, 'trPr'), first) as Element);
    properties.insertBefore(this.mark(row, change), childOf(properties, 'trPrChange') ?? null);
  }

  /** Cutting through an earlier change leaves two with its number. */
  renumberTwins(): void {
    const seen = new Set<string | null>();
    for (const node of this.roots.flatMap((root) => REVISIONS.flatMap((name) => within(root, name)))) {
      const id = node.getAttributeNS(node.namespaceURI, 'id');
      if (seen.has(id)) this.set(node, 'id', String(++this.lastId));
      seen.add(id);
    }
  }
}
