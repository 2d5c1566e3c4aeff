import { posix } from 'node:path';
import { zipSync } from 'fflate';
import { relationsOf } from '../../formats.ts';
import { type Markup, xml } from '../markup.ts';
import { INK, PALETTE } from '../model.ts';

const SCHEMAS = 'http://schemas.openxmlformats.org';
export const NAMESPACES = {
  a: `${SCHEMAS}/drawingml/2006/main`,
  c: `${SCHEMAS}/drawingml/2006/chart`,
  p: `${SCHEMAS}/presentationml/2006/main`,
  pic: `${SCHEMAS}/drawingml/2006/picture`,
  r: `${SCHEMAS}/officeDocument/2006/relationships`,
  w: `${SCHEMAS}/wordprocessingml/2006/main`,
  wp: `${SCHEMAS}/drawingml/2006/wordprocessingDrawing`,
  x: `${SCHEMAS}/spreadsheetml/2006/main`,
  xdr: `${SCHEMAS}/drawingml/2006/spreadsheetDrawing`,
};
export const FONTS = { latin: 'Arial', chinese: 'Microsoft YaHei', code: 'Courier New' };
export const LANGUAGE_TAGS = { en: 'en-US', zh: 'zh-CN' };
const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
/** The same document gives the same bytes. */
const STAMP = new Date(1980, 0, 2);

export const declared = (...prefixes: (keyof typeof NAMESPACES)[]): Markup[] =>
  prefixes.map((prefix) => xml` xmlns:${prefix}="${NAMESPACES[prefix]}"`);
/** From points. */
export const emus = (points: number): number => Math.round(points * 12_700);
export const officeType = (type: string): string => `application/vnd.openxmlformats-officedocument.${type}`;
export const fill = (colour: string): Markup => xml`<a:solidFill><a:schemeClr val="${colour}"/></a:solidFill>`;
export const fixedFill = (colour: string): Markup => xml`<a:solidFill><a:srgbClr val="${colour}"/></a:solidFill>`;
export const zipped = (parts: Iterable<[string, Uint8Array]>): Uint8Array =>
  zipSync(Object.fromEntries(parts), { mtime: STAMP });

function theme(): Markup {
  const named = { dk1: INK.text, lt1: 'FFFFFF', dk2: INK.heading, lt2: INK.wash };
  const accents = PALETTE.slice(0, 6).map((colour, at) => [`accent${at + 1}`, colour]);
  const colours = [...Object.entries(named), ...accents, ['hlink', PALETTE[0]], ['folHlink', PALETTE[4]]];
  const fonts = xml`<a:latin typeface="${FONTS.latin}"/><a:ea typeface="${FONTS.chinese}"/><a:cs typeface=""/>`;
  const thrice = (markup: Markup): Markup[] => [markup, markup, markup];
  return xml`<a:theme${declared('a')} name="Report"><a:themeElements>
    <a:clrScheme name="Report">${colours.map(([name, colour]) => xml`<a:${name}><a:srgbClr val="${colour}"/></a:${name}>`)}</a:clrScheme>
    <a:fontScheme name="Report"><a:majorFont>${fonts}</a:majorFont><a:minorFont>${fonts}</a:minorFont></a:fontScheme>
    <a:fmtScheme name="Report"><a:fillStyleLst>${thrice(fill('phClr'))}</a:fillStyleLst>
    <a:lnStyleLst>${thrice(xml`<a:ln w="9525">${fill('phClr')}</a:ln>`)}</a:lnStyleLst>
    <a:effectStyleLst>${thrice(xml`<a:effectStyle><a:effectLst/></a:effectStyle>`)}</a:effectStyleLst>
    <a:bgFillStyleLst>${thrice(fill('phClr'))}</a:bgFillStyleLst></a:fmtScheme></a:themeElements></a:theme>`;
}

/** A new Office file: its parts, their types and their relations. */
export class Package {
  private readonly parts = new Map<string, Uint8Array>();
  private readonly types: Markup[] = [];
  private readonly relations = new Map<string, Markup[]>();
  private count = 0;

  /** For names and ids that must not repeat. */
  next(): number {
    return ++this.count;
  }

  /** Returns the path. */
  add(path: string, type: string, content: Markup | Uint8Array): string {
    this.parts.set(path, content instanceof Uint8Array ? content : Buffer.from(DECLARATION + content.source));
    this.types.push(xml`<Override PartName="/${path}" ContentType="${type}"/>`);
    return path;
  }

  addTheme(folder: string): string {
    return this.add(`${folder}/theme/theme1.xml`, officeType('theme+xml'), theme());
  }

  /** Returns the relation's id. The file as a whole is ''. */
  relate(from: string, type: string, to: string): string {
    const own = this.relations.get(from) ?? [];
    this.relations.set(from, own);
    const id = `rId${own.length + 1}`;
    const isLink = type === 'hyperlink';
    const target = isLink
      ? URL.canParse(to)
        ? new URL(to).href
        : 'about:blank'
      : posix.relative(posix.dirname(`/${from}`), `/${to}`);
    const uri = type.includes(':') ? type : `${NAMESPACES.r}/${type}`;
    own.push(xml`<Relationship Id="${id}" Type="${uri}" Target="${target}"${isLink && xml` TargetMode="External"`}/>`);
    return id;
  }

  close(main: string, title: string | undefined): Uint8Array {
    this.relate('', 'officeDocument', main);
    const properties = xml`<cp:coreProperties xmlns:cp="${SCHEMAS}/package/2006/metadata/core-properties" xmlns:dc="http://purl.org/dc/elements/1.1/">
      <dc:title>${title}</dc:title></cp:coreProperties>`;
    const core = this.add(
      'docProps/core.xml',
      'application/vnd.openxmlformats-package.core-properties+xml',
      properties,
    );
    this.relate('', `${SCHEMAS}/package/2006/relationships/metadata/core-properties`, core);
    const types = xml`<Types xmlns="${SCHEMAS}/package/2006/content-types">
      <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
      <Default Extension="xml" ContentType="application/xml"/>${this.types}</Types>`;
    const lists = [...this.relations].map(([from, own]): [string, Markup] => [
      relationsOf(from),
      xml`<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${own}</Relationships>`,
    ]);
    const indexes = [['[Content_Types].xml', types] as const, ...lists];
    return zipped([
      ...indexes.map(([path, { source }]): [string, Uint8Array] => [path, Buffer.from(DECLARATION + source)]),
      ...this.parts,
    ]);
  }
}
