import { utils } from '@e965/xlsx';
import { targetOf } from '../office/drawings.ts';
import { child, elements } from '../xml.ts';
import { type Match, meant, type Passage, splicesOf } from './matches.ts';
import { dropIfEmpty, paragraphLike, paragraphText, splice } from './paragraphs.ts';
import {
  childOf,
  childrenOf,
  closest,
  copyOf,
  created,
  type Edit,
  type Element,
  type Parts,
  putAfter,
  remove,
  within,
} from './parts.ts';
import { Tracker } from './tracker.ts';

/** A part with paragraphs. */
interface Story {
  root: Element;
  place: string;
}
type Paragraph = Passage & { element: Element };

const own = (parent: Element, name: string, owner: string): Element[] =>
  within(parent, name).filter((node) => closest(node, owner) === parent);
const cellsOf = (row: Element): Element[] => own(row, 'tc', 'tr');
const isMergedDown = (cell: Element): boolean =>
  cell.hasAttribute('vMerge') || cell.hasAttribute('rowSpan') || within(cell, 'vMerge').length > 0;

/** Text and tables in Word's documents and on slides. */
class ProseEditor {
  constructor(
    private readonly stories: Story[],
    private readonly tracker?: Tracker,
  ) {}

  private paragraphs(): Paragraph[] {
    return this.stories.flatMap(({ root, place }) =>
      within(root, 'p').flatMap((element) =>
        closest(element, 'Fallback') ? [] : { element, place, text: paragraphText(element) },
      ),
    );
  }

  /** `2!B3` is in the second table, counting its header as row 1. */
  private cellAt(address: string): Element {
    const [, number = '1', name] = /^(?:(\d+)!)?([A-Z]+\d+)$/i.exec(address) ?? [];
    const tables = this.stories
      .flatMap(({ root }) => within(root, 'tbl'))
      .filter((table) => !closest(table, 'Fallback'));
    const [table, { r, c }] = [tables[Number(number) - 1], utils.decode_cell(name?.toUpperCase() ?? '')];
    const row = name && table && own(table, 'tr', 'tbl')[r];
    const spanOf = (cell: Element): number =>
      Number(childOf(childOf(cell, 'tcPr'), 'gridSpan')?.getAttribute('w:val') ?? 1);
    const cell = row && cellsOf(row).flatMap((one) => Array<Element>(spanOf(one)).fill(one))[c];
    if (!cell)
      throw new Error(
        `There is no cell ${address}. The file has ${tables.length} tables, and 2!B3 means a cell of the second.`,
      );
    return cell;
  }

  private replace({ passage: { element, text: whole }, start, end }: Match<Paragraph>, text: string): void {
    // A text box is in the file twice, the second time for older programs.
    const choice = closest(element, 'Choice');
    const fallback = choice && childOf(choice.parentNode as Element, 'Fallback');
    const twin = choice && fallback && within(fallback, 'p')[within(choice, 'p').indexOf(element)];
    for (const paragraph of twin && paragraphText(twin) === paragraphText(element) ? [element, twin] : [element]) {
      for (const one of splicesOf(whole.slice(start, end), text, start)) splice(paragraph, one, this.tracker);
      if (!text && whole) dropIfEmpty(paragraph, this.tracker);
    }
  }

  private fill(cell: Element, text: string): void {
    for (const [at, element] of [...own(cell, 'p', 'tc').entries()].reverse()) {
      const passage = { element, place: '', text: paragraphText(element) };
      this.replace({ passage, start: 0, end: passage.text.length }, at === 0 ? text : '');
    }
  }

  private addRow(above: Element, texts: string[]): void {
    const models = cellsOf(above);
    if (texts.length > models.length) throw new Error(`That row has only ${models.length} cells.`);
    const row = putAfter(above, created(above, 'tr'));
    if (above.hasAttribute('h')) row.setAttribute('h', above.getAttribute('h') ?? '');
    for (const properties of childrenOf(above, 'tblPrEx', 'trPr')) row.appendChild(copyOf(properties));
    for (const [at, model] of models.entries()) {
      const cell = row.appendChild(copyOf(model)) as Element;
      const body = childOf(cell, 'txBody') ?? cell;
      for (const node of childrenOf(body)) if (!/^(tcPr|bodyPr|lstStyle)$/.test(node.localName ?? '')) remove(node);
      body.appendChild(paragraphLike(within(model, 'p')[0] ?? model, texts[at] ?? '', this.tracker));
    }
    for (const node of childrenOf(childOf(row, 'trPr'), 'ins', 'del', 'trPrChange', 'tblHeader')) remove(node);
    this.tracker?.markRow(row, 'ins');
  }

  private deleteRow(row: Element): void {
    if (!this.tracker) {
      const table = closest(row, 'tbl') as Element;
      if (own(table, 'tr', 'tbl').length === 1) throw new Error('That is the only row of its table.');
      remove(row);
      return;
    }
    for (const paragraph of within(row, 'p')) {
      splice(paragraph, { start: 0, end: paragraphText(paragraph).length, text: '' }, this.tracker);
      this.tracker.markEnd(paragraph, 'del');
    }
    this.tracker.markRow(row, 'del');
  }

  /** Returns where it took place. */
  apply(edit: Edit): string {
    const cell = edit.cell ? this.cellAt(edit.cell) : undefined;
    const { matches, text } = cell ? { matches: [], text: edit.new ?? '' } : meant(this.paragraphs(), edit);
    if (edit.addRow || edit.deleteRow) {
      for (const row of new Set(
        (cell ? [cell] : matches.map(({ passage }) => passage.element)).map((node) => closest(node, 'tr')),
      )) {
        if (!row) throw new Error(`"${edit.old}" is not in a table.`);
        if (cellsOf(row).some(isMergedDown)) throw new Error('That row has cells that are merged with other rows.');
        if (edit.addRow) this.addRow(row, edit.addRow);
        if (edit.deleteRow) this.deleteRow(row);
      }
    } else if (cell) this.fill(cell, text);
    else for (const match of matches) this.replace(match, text);
    return edit.cell ?? [...new Set(matches.map(({ passage }) => passage.place))].reverse().join(', ');
  }
}

export interface Editor {
  /** Returns where the edit took place. */
  apply(edit: Edit): string;
  /** Returns what else its author should know. */
  finish(): string[];
}

/** A document that is set to track changes has them tracked unless `track` says otherwise. */
export function wordEditor(parts: Parts, main: string, track: boolean | undefined, now: number): Editor {
  const others = ['header', 'footer', 'footnotes', 'endnotes'].flatMap((place) =>
    parts.related(main, place).map((path) => ({ root: parts.root(path), place })),
  );
  const stories = [{ root: parts.root(main), place: 'the text' }, ...others];
  const setting = child(parts.archive.xml(parts.related(main, 'settings')[0]), 'trackRevisions');
  const isTracked = track ?? (setting !== undefined && !/^(0|false|off)$/.test(setting.attributes.val ?? ''));
  const tracker = new Tracker(
    stories.map(({ root }) => root),
    now,
  );
  const editor = new ProseEditor(stories, isTracked ? tracker : undefined);
  return {
    apply: (edit) => editor.apply(edit),
    finish() {
      tracker.renumberTwins();
      return isTracked ? ['The changes are tracked.'] : [];
    },
  };
}

export function slidesEditor(parts: Parts, main: string): Editor {
  const { archive } = parts;
  const stories = elements(child(archive.xml(main), 'sldIdLst')).flatMap(({ attributes }, at) => {
    const path = targetOf({ archive, path: main }, attributes['r:id']) ?? '';
    const notes = parts
      .related(path, 'notesSlide')
      .map((part) => ({ root: parts.root(part), place: `the notes of slide ${at + 1}` }));
    return [{ root: parts.root(path), place: `slide ${at + 1}` }, ...notes];
  });
  const editor = new ProseEditor(stories);
  return { apply: (edit) => editor.apply(edit), finish: () => [] };
}
