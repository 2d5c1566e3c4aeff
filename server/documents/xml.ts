import { Parser } from 'htmlparser2';
import { fact } from '../../shared/facts/index.ts';
import { ToldError } from '../errors.ts';

/** Names have no prefix, since programs choose their own. An attribute that names a relation keeps `r:`. */
export interface XmlElement {
  name: string;
  attributes: Record<string, string | undefined>;
  children: (XmlElement | string)[];
}
type Maybe = XmlElement | undefined;

export const element = (
  name: string,
  attributes: XmlElement['attributes'] = {},
  children: XmlElement['children'] = [],
): XmlElement => ({ name, attributes, children });

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** Returns the root. Of content given in two forms, only the first is kept. */
export function parseXml(xml: string): XmlElement {
  const top = element('');
  const open = [top];
  const relationPrefixes = new Set(['r']);
  const handler = {
    onopentag(tag: string, given: Record<string, string>): void {
      const opened = element(localName(tag));
      for (const [name, value] of Object.entries(given)) {
        const prefix = name.slice(0, Math.max(0, name.indexOf(':')));
        if (prefix !== 'xmlns')
          opened.attributes[(relationPrefixes.has(prefix) ? 'r:' : '') + localName(name)] ??= value;
        else if (value.endsWith('/relationships')) relationPrefixes.add(localName(name));
      }
      const parent = open.at(-1) as XmlElement;
      if (parent.name !== 'AlternateContent' || elements(parent).length === 0) parent.children.push(opened);
      open.push(opened);
    },
    ontext: (text: string): void => void open.at(-1)?.children.push(text),
    onclosetag: (): void => void open.pop(),
  };
  const parser = new Parser(handler, { xmlMode: true });
  parser.write(xml);
  const [root] = elements(top);
  if (!root || open.length > 1) throw new ToldError(fact('partCutShort'));
  return root;
}

export function elements(parent: Maybe, name?: string): XmlElement[] {
  return (parent?.children ?? []).filter(
    (node): node is XmlElement => typeof node !== 'string' && (name === undefined || node.name === name),
  );
}

/** The first element along a path of names. */
export function child(parent: Maybe, ...path: string[]): Maybe {
  return path.reduce<Maybe>((element, name) => elements(element, name)[0], parent);
}

/** The outermost descendants with one of the names. */
export function all(parent: Maybe, ...names: string[]): XmlElement[] {
  return elements(parent).flatMap((element) => (names.includes(element.name) ? element : all(element, ...names)));
}

export function val(parent: Maybe, ...path: string[]): string | undefined {
  return child(parent, ...path)?.attributes.val;
}

export function textIn(node: Maybe | string): string {
  return typeof node === 'string' ? node : (node?.children.map(textIn).join('') ?? '');
}
