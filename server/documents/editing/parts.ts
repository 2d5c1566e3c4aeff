import { DOMParser, type Document, type Element, type Node, onErrorStopParsing, XMLSerializer } from '@xmldom/xmldom';
import type { Archive } from '../archive.ts';
import { writable } from '../making/markup.ts';
import { zipped } from '../making/office/package.ts';

export type { Element };

export interface Edit {
  old?: string;
  /** Which of several places that have `old`, from 1. Zero is all of them. */
  nth?: number;
  cell?: string;
  new?: string;
  addRow?: string[];
  deleteRow?: boolean;
}

const serialised = (document: Document): string => new XMLSerializer().serializeToString(document);

/** An Office file that is being changed. A part that nothing changes keeps its bytes. */
export class Parts {
  private readonly opened = new Map<string, { document: Document; before: string }>();
  private readonly dropped = new Set<string>();

  constructor(readonly archive: Archive) {}

  root(path: string): Element {
    const key = path.toLowerCase();
    let document = this.opened.get(key)?.document;
    if (!document) {
      const bytes = this.archive.bytes(path);
      if (!bytes) throw new Error(`Its part ${path} is missing.`);
      // By default it would take some letters of Unicode for line ends, as XML 1.1 does.
      const parser = new DOMParser({
        onError: onErrorStopParsing,
        normalizeLineEndings: (text) => text.replace(/\r\n?/g, '\n'),
      });
      document = parser.parseFromString(new TextDecoder().decode(bytes), 'text/xml');
      this.opened.set(key, { document, before: serialised(document) });
    }
    return document.documentElement as Element;
  }

  /** Those that the part at `path` relates to with one of the types. */
  related(path: string, ...types: string[]): string[] {
    return types.flatMap((type) => this.archive.targets(path, type)).filter((target) => this.archive.bytes(target));
  }

  drop(path: string): void {
    this.dropped.add(path.toLowerCase());
  }

  bytes(): Uint8Array {
    const kept = this.archive.names.filter((name) => !this.dropped.has(name.toLowerCase()));
    return zipped(
      kept.map((name): [string, Uint8Array] => {
        const part = this.opened.get(name.toLowerCase());
        const after = part && serialised(part.document);
        return [name, after && after !== part.before ? Buffer.from(after) : (this.archive.bytes(name) as Buffer)];
      }),
    );
  }
}

const isElement = (node: Node | null): node is Element => node?.nodeType === 1;
export const isNamed = (node: Node | null | undefined, ...names: string[]): boolean =>
  names.includes(node?.localName ?? '');

/** All the children, or those with one of the names. Names have no prefix. */
export function childrenOf(parent: Node | undefined, ...names: string[]): Element[] {
  return [...(parent?.childNodes ?? [])]
    .filter(isElement)
    .filter((node) => names.length === 0 || isNamed(node, ...names));
}

export const childOf = (parent: Node | undefined, name: string): Element | undefined => childrenOf(parent, name)[0];
export const within = (parent: Element, name: string): Element[] => [...parent.getElementsByTagNameNS('*', name)];

export function closest(node: Node, ...names: string[]): Element | undefined {
  const parent = node.parentNode;
  return !isElement(parent) ? undefined : isNamed(parent, ...names) ? parent : closest(parent, ...names);
}

/** A new element in the namespace of `peer`. */
export function created(peer: Element, name: string, text?: string): Element {
  const document = peer.ownerDocument as Document;
  const element = document.createElementNS(peer.namespaceURI, peer.prefix ? `${peer.prefix}:${name}` : name);
  if (text !== undefined) element.appendChild(document.createTextNode(writable(text)));
  return element;
}

export function keepSpaces(element: Element): Element {
  element.setAttributeNS('http://www.w3.org/XML/1998/namespace', 'xml:space', 'preserve');
  return element;
}

export const copyOf = (element: Element, deep = true): Element => element.cloneNode(deep) as Element;
export const remove = (node: Node | undefined): void => void node?.parentNode?.removeChild(node);

export function putAfter(anchor: Node, element: Element): Element {
  anchor.parentNode?.insertBefore(element, anchor.nextSibling);
  return element;
}

export function putFirst(parent: Element, element: Element): Element {
  parent.insertBefore(element, parent.firstChild);
  return element;
}
