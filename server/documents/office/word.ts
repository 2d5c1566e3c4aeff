import {
  aside,
  blocksText,
  by,
  FROM_ABOVE,
  heading,
  linked,
  listItem,
  MAX_SPAN,
  type Span,
  spansText,
  type TableCell,
  tableText,
} from '../markup.ts';
import { all, child, elements, textIn, val, type XmlElement } from '../xml.ts';
import { drawnBlocks, flag, type Source, targetOf } from './drawings.ts';
import { equationText } from './equations.ts';
import { WordStyles } from './word-styles.ts';

const CHANGES = new Map([
  ['ins', 'inserted'],
  ['del', 'deleted'],
  ['moveTo', 'moved here'],
  ['moveFrom', 'moved away'],
]);
const CHARACTERS = new Map([
  ['tab', '\t'],
  ['ptab', '\t'],
  ['br', '\n'],
  ['cr', '\n'],
  ['noBreakHyphen', '-'],
]);
const SCRIPTS = new Map<unknown, Span['script']>([
  ['superscript', '^'],
  ['subscript', '_'],
]);
/** Those that carry a form's answers, by font and code. */
const SYMBOLS: Record<string, string> = {
  'Wingdings FE': '☒',
  'Wingdings FD': '☒',
  'Wingdings A8': '☐',
  'Wingdings 6F': '☐',
  'Wingdings FC': '✓',
  'Wingdings FB': '✗',
  'Wingdings 2 52': '☒',
  'Wingdings 2 A3': '☐',
};

/** A form field of the older kind shows its state without holding it as text. */
function fieldValue(field: XmlElement | undefined): string {
  const [box, list] = [child(field, 'checkBox'), child(field, 'ddList')];
  if (box) return (flag(box, 'checked') ?? flag(box, 'default')) ? '☒' : '☐';
  return elements(list, 'listEntry')[Number(val(list, 'result') ?? 0)]?.attributes.val ?? '';
}

/** Reads one part: the body, a header, or the notes or comments. */
export class WordPart {
  /** The text so far of each stretch that a comment is about. */
  private readonly commented = new Map<string | undefined, string>();
  /** What floats beside the paragraph being read. */
  private floating: string[] = [];

  constructor(
    private readonly source: Source,
    private readonly styles: WordStyles,
    /** The text of a note or comment, by the element that refers to it and its id. */
    private readonly remarks = new Map<string, (about: string) => string>(),
  ) {}

  text(parent: XmlElement | undefined): string {
    return blocksText(all(parent, 'p', 'tbl', 'altChunk').flatMap((block) => this.block(block)));
  }

  private block(block: XmlElement): string[] {
    if (block.name === 'altChunk')
      return ['[A part in another format is left out. Saving the file in Word brings it in.]'];
    if (block.name === 'tbl') return [tableText(all(block, 'tr').map((row) => this.row(row)))];
    const outer = this.floating;
    this.floating = [];
    const text = spansText(this.spans(block, block)).trim();
    const floating = this.floating;
    this.floating = outer;
    const isGone = child(block, 'pPr', 'rPr', 'del') ?? child(block, 'pPr', 'rPr', 'moveFrom');
    const item = isGone ? undefined : this.styles.nextLabel(block);
    const level = this.styles.headingLevel(block);
    if (text === '') return floating;
    if (level) return [heading(level, item ? `${item.label} ${text}` : text), ...floating];
    return [item ? listItem(item.level, item.label, text) : text, ...floating];
  }

  private row(row: XmlElement): TableCell[] {
    const blanks = (count: number): string[] => Array(Math.max(0, Math.min(count || 0, MAX_SPAN))).fill('');
    const cells = all(row, 'tc').flatMap((cell): TableCell[] => {
      const merge = child(cell, 'tcPr', 'vMerge');
      const text = this.text(cell);
      const continues = merge && merge.attributes.val !== 'restart' && text === '';
      return [continues ? FROM_ABOVE : text, ...blanks(Number(val(cell, 'tcPr', 'gridSpan')) - 1)];
    });
    return [...blanks(Number(val(row, 'trPr', 'gridBefore'))), ...cells];
  }

  private spans(parent: XmlElement, paragraph: XmlElement): Span[] {
    return elements(parent).flatMap((element): Span[] => {
      const { name, attributes } = element;
      if (name.endsWith('Pr')) return [];
      if (name === 'r') return this.run(element, paragraph);
      if (name === 'oMath') return [{ text: aside('Equation', equationText(element)) }];
      if (name === 'commentRangeStart') this.commented.set(attributes.id, '');
      const inner = this.spans(element, paragraph);
      if (name === 'hyperlink') return [{ text: linked(spansText(inner), targetOf(this.source, attributes['r:id'])) }];
      const change = CHANGES.get(name);
      const label = change
        ? by(change, attributes.author)
        : flag(child(element, 'sdtPr'), 'showingPlcHdr') && 'not filled in';
      return label ? inner.map((span) => ({ ...span, label: span.label ? `${label}, ${span.label}` : label })) : inner;
    });
  }

  private run(run: XmlElement, paragraph: XmlElement): Span[] {
    const properties = this.styles.ofRun(run, paragraph);
    const has = (name: string): boolean =>
      properties.map((one) => flag(one, name)).find((on) => on !== undefined) ?? false;
    const look = {
      struck: has('strike') || has('dstrike'),
      script: SCRIPTS.get(properties.map((one) => val(one, 'vertAlign')).find(Boolean)),
      label: has('vanish') ? 'hidden' : undefined,
    };
    return elements(run).map((element): Span => {
      const { name, attributes } = element;
      const text = name === 't' || name === 'delText' ? textIn(element) : CHARACTERS.get(name);
      if (text === undefined) return { text: this.inset(element, attributes.id) };
      for (const [id, soFar] of this.commented) if (soFar.length < 80) this.commented.set(id, soFar + text);
      return { text, ...look };
    });
  }

  /** What stands in a run but is not its text. */
  private inset(element: XmlElement, id: string | undefined): string {
    const { name, attributes } = element;
    if (name === 'rPr') return '';
    if (name === 'fldChar') return fieldValue(child(element, 'ffData'));
    if (name === 'ruby') return all(child(element, 'rubyBase'), 't').map(textIn).join('');
    if (name === 'sym') return SYMBOLS[`${attributes.font} ${attributes.char?.slice(-2).toUpperCase()}`] ?? '[symbol]';
    const remark = this.remarks.get(`${name} ${id}`)?.(this.commented.get(id) ?? '');
    if (name === 'commentReference') {
      // After the paragraph, since a comment may end within a word or a figure.
      this.floating.push(remark ?? '');
      this.commented.delete(id);
      return '';
    }
    if (remark) return ` ${remark}`;
    const boxes = all(element, 'txbxContent').map((box) => this.text(box));
    const drawn = drawnBlocks(element, this.source);
    if (boxes.length === 0 && drawn.length === 1 && !drawn[0]?.includes('\n')) return drawn[0] as string;
    this.floating.push(...drawn, ...boxes);
    return '';
  }
}

export function wordText(source: Source): string {
  const { archive, path } = source;
  const [stylesXml, numberingXml] = ['styles', 'numbering'].map((type) => archive.xml(archive.targets(path, type)[0]));
  const styles = new WordStyles(stylesXml, numberingXml);
  const partAt = (at: string): WordPart => new WordPart({ ...source, path: at }, styles);
  const remarks = new Map<string, (about: string) => string>();
  for (const kind of ['footnote', 'endnote', 'comment']) {
    for (const at of archive.targets(path, `${kind}s`)) {
      for (const remark of elements(archive.xml(at), kind)) {
        const { id, author } = remark.attributes;
        const label = (about: string): string =>
          by(kind, author) + (about && kind === 'comment' ? ` on "${about.slice(0, 80)}"` : '');
        remarks.set(`${kind}Reference ${id}`, (about) => aside(label(about), partAt(at).text(remark)));
      }
    }
  }
  const margin = (type: string, label: string): string[] => [
    ...new Set(archive.targets(path, type).map((at) => aside(label, partAt(at).text(archive.xml(at))))),
  ];
  const body = new WordPart(source, styles, remarks).text(child(archive.xml(path), 'body'));
  return blocksText([...margin('header', 'Header'), body, ...margin('footer', 'Footer')]);
}
