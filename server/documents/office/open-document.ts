import type { Archive } from '../archive.ts';
import {
  aside,
  blocksText,
  by,
  FROM_ABOVE,
  type Gallery,
  heading,
  linked,
  listItem,
  MAX_SPAN,
  type Span,
  spansText,
  type TableCell,
  tableText,
} from '../markup.ts';
import { type Passage, sectionsOf } from '../passages.ts';
import { all, child, elements, textIn, type XmlElement } from '../xml.ts';
import { mathMlText } from './equations.ts';
import { OpenList } from './open-lists.ts';

type Maybe = XmlElement | undefined;
type Look = Omit<Span, 'text'>;

const UNSEEN = /^(tracked-changes|forms|notes|.*-source|.*-decls|note-citation|number|title|desc|ruby-text)$/;
const CHARACTERS = new Map([
  ['tab', '\t'],
  ['line-break', '\n'],
]);

const repeats = (count: string | undefined): number => Math.max(1, Math.min(Number(count) || 1, MAX_SPAN));

/** Reads OpenDocument text, slides and drawings, and what is drawn on a sheet. */
export class OpenDocument {
  readonly body: Maybe;
  private readonly shared: Maybe;
  private readonly styles = new Map<string, XmlElement>();
  /** Tracked changes and form controls, by id. */
  private readonly declared = new Map<string | undefined, XmlElement>();
  private readonly lists = new Map<string | undefined, OpenList>();
  private readonly outline: OpenList;
  /** The label of the tracked insertion that is being read. */
  private inserting: string | undefined;

  constructor(
    private readonly archive: Archive,
    private readonly gallery: Gallery,
  ) {
    const content = archive.xml('content.xml');
    this.body = elements(child(content, 'body'))[0];
    this.shared = archive.xml('styles.xml');
    for (const style of [this.shared, child(content, 'automatic-styles')].flatMap((root) =>
      all(root, 'style', 'list-style'),
    ))
      this.styles.set(`${style.name} ${style.attributes.name}`, style);
    const controls = all(this.body, 'form').flatMap((form) => elements(form));
    for (const one of [...all(this.body, 'changed-region'), ...controls]) this.declared.set(one.attributes.id, one);
    this.outline = new OpenList(all(this.shared, 'outline-style')[0]);
  }

  passages(): Passage[] {
    if (this.body?.name === 'text') {
      const margin = (label: string, name: string): string[] => [
        ...new Set(
          all(child(this.shared, 'master-styles'), name, `${name}-first`, `${name}-left`).map((part) =>
            aside(label, this.text(part)),
          ),
        ),
      ];
      return sectionsOf(
        blocksText([...margin('Header', 'header'), this.text(this.body), ...margin('Footer', 'footer')]),
      );
    }
    return elements(this.body, 'page').map((page, index) => {
      const hidden = this.property(page, 'visibility') === 'hidden' ? '[This slide is hidden.]' : '';
      const text = blocksText([hidden, this.text(page), aside('Notes', this.text(child(page, 'notes')))]);
      return { place: `slide ${index + 1}`, text: text || '[This slide is blank.]' };
    });
  }

  /** Of the element's style, or of the nearest that it inherits from. */
  property(element: XmlElement, name: string): string | undefined {
    const tried = new Set<XmlElement>();
    let style = this.styles.get(`style ${element.attributes['style-name']}`);
    while (style && !tried.has(style)) {
      const value = elements(style).find(({ attributes }) => attributes[name])?.attributes[name];
      if (value) return value;
      tried.add(style);
      style = this.styles.get(`style ${style.attributes['parent-style-name']}`);
    }
    return undefined;
  }

  text(parent: Maybe): string {
    return blocksText(elements(parent).flatMap((element) => this.blocks(element)));
  }

  blocks(element: XmlElement): string[] {
    const { name, attributes } = element;
    if (UNSEEN.test(name) || attributes.class === 'page-number') return [];
    if (name === 'p') return [this.line(element)];
    if (name === 'list') return this.items(element, 0, this.listOf(element));
    if (name === 'table') return [tableText(all(element, 'table-row').flatMap((row) => this.rows(row)))];
    if (name === 'annotation') return [aside(by('comment', textIn(child(element, 'creator'))), this.text(element))];
    if (name === 'note') return [aside(attributes['note-class'] ?? 'note', this.text(element))];
    if (name === 'control') return [this.control(this.declared.get(attributes.control))];
    if (name === 'h') {
      const level = Math.min(Number(attributes['outline-level']) || 1, 10);
      const label = attributes['is-list-header'] === 'true' ? '' : this.outline.nextLabel(level - 1).replace(/^-$/, '');
      return [heading(level, `${label} ${this.line(element)}`)];
    }
    if (name !== 'frame') return elements(element).flatMap((inner) => this.blocks(inner));
    // A frame gives its content first, and then pictures that stand in for it.
    const [content] = elements(element);
    const path = content?.attributes.href?.replace(/^\.\//, '');
    if (content?.name === 'image')
      return [this.gallery.add(this.archive.bytes(path), textIn(child(element, 'desc') ?? child(element, 'title')))];
    if (path) return [this.embedded(this.archive.xml(`${path}/content.xml`))];
    const text = blocksText(content ? this.blocks(content) : []);
    return [attributes.class === 'title' && text ? heading(1, text) : text];
  }

  private embedded(root: Maybe): string {
    if (root?.name === 'math') return aside('Equation', mathMlText(root));
    const chart = child(root, 'body', 'chart', 'chart');
    if (!chart) return '[An embedded file is left out.]';
    const titles = all(chart, 'title').map((title) => textIn(title).trim());
    return blocksText([
      aside('Chart', titles.join('; ')) || '[Chart]',
      ...all(chart, 'table').flatMap((table) => this.blocks(table)),
    ]);
  }

  private control(control: Maybe): string {
    const { name = '', label = '', value = '', ...state } = control?.attributes ?? {};
    if (control?.name === 'checkbox' || control?.name === 'radio')
      return `${state['current-state'] === 'checked' || state['current-selected'] === 'true' ? '☒' : '☐'} ${label}`;
    const chosen = elements(control, 'option').find(({ attributes }) => attributes['current-selected'] === 'true');
    return aside(name, state['current-value'] ?? chosen?.attributes.label ?? (label || value));
  }

  private listOf({ attributes }: XmlElement): OpenList {
    const style = attributes['style-name'];
    const earlier =
      attributes['continue-list'] ?? (attributes['continue-numbering'] === 'true' ? `style ${style}` : '');
    const list = this.lists.get(earlier) ?? new OpenList(this.styles.get(`list-style ${style}`));
    this.lists.set(attributes.id, list).set(`style ${style}`, list);
    return list;
  }

  private items(element: XmlElement, depth: number, list: OpenList): string[] {
    return elements(element).flatMap((item) =>
      elements(item).flatMap((part, index) => {
        if (part.name === 'list') return this.items(part, depth + 1, list);
        if (index > 0 || item.name !== 'list-item' || this.property(part, 'enable-numbering') === 'false')
          return this.blocks(part);
        const [label, text] = [list.nextLabel(depth, item.attributes['start-value']), this.line(part)];
        if (part.name === 'h') return heading(Number(part.attributes['outline-level']) || 1, `${label} ${text}`);
        return text && listItem(depth, label, text);
      }),
    );
  }

  private rows(row: XmlElement): TableCell[][] {
    let spanned = 0;
    const cells = elements(row).flatMap((cell) => {
      const isCovered = cell.name === 'covered-table-cell';
      if (!isCovered) spanned = repeats(cell.attributes['number-columns-spanned']);
      const text = this.text(cell);
      return Array.from(
        { length: repeats(cell.attributes['number-columns-repeated']) },
        (): TableCell => (spanned-- <= 0 && isCovered ? FROM_ABOVE : text),
      );
    });
    return Array(cells.some(Boolean) ? repeats(row.attributes['number-rows-repeated']) : 1).fill(cells);
  }

  private line(paragraph: XmlElement): string {
    return spansText(this.spans(paragraph, {})).trim();
  }

  private spans(parent: XmlElement, outer: Look): Span[] {
    const [strike, position] = ['text-line-through-style', 'text-position'].map((name) => this.property(parent, name));
    const look: Look = {
      struck: strike ? strike !== 'none' : outer.struck,
      script: position
        ? /^(super|[1-9])/.test(position)
          ? '^'
          : /^(sub|-)/.test(position)
            ? '_'
            : undefined
        : outer.script,
      label: this.property(parent, 'display') === 'none' ? 'hidden' : outer.label,
    };
    return parent.children.flatMap((node): Span | Span[] => {
      const written = (text: string): Span => ({ ...look, text, label: this.inserting ?? look.label });
      if (typeof node === 'string') return written(node.replace(/[ \t\r\n]+/g, ' '));
      const { name, attributes } = node;
      if (name === 's' || CHARACTERS.has(name)) return written(CHARACTERS.get(name) ?? ' ');
      if (name.startsWith('change')) return this.change(node);
      if (name === 'a')
        return { text: linked(spansText(this.spans(node, look)), attributes.href?.replace(/^#.*/, '')) };
      if (name === 'fieldmark' && attributes.type?.endsWith('CHECKBOX'))
        return { text: elements(node).some((setting) => setting.attributes.value === 'true') ? '☒' : '☐' };
      const isInset = ['frame', 'annotation', 'note', 'control'].includes(name) || all(node, 'p').length > 0;
      if (!isInset || name === 'span') return UNSEEN.test(name) ? [] : this.spans(node, look);
      const inset = blocksText(this.blocks(node));
      return { text: inset.includes('\n') ? `\n\n${inset}\n\n` : ` ${inset}` };
    });
  }

  private change({ name, attributes }: XmlElement): Span[] {
    const [change] = elements(this.declared.get(attributes['change-id']));
    const author = textIn(all(change, 'creator')[0]);
    if (name === 'change')
      return [
        {
          text: blocksText(
            elements(change)
              .slice(1)
              .flatMap((part) => this.blocks(part)),
          ),
          label: by('deleted', author),
        },
      ];
    if (change && change.name !== 'format-change')
      this.inserting =
        name === 'change-start' ? by(change.name === 'deletion' ? 'deleted' : 'inserted', author) : undefined;
    return [];
  }
}
