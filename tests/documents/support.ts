import { readFileSync } from 'node:fs';
import { CFB } from '@e965/xlsx';
import { strToU8, zipSync } from 'fflate';
import sharp from 'sharp';
import { joinPassages } from '../../server/documents/passages.ts';
import { query } from '../../server/documents/tables/query.ts';
import { referencesIn } from '../../server/documents/tables/references.ts';
import { unpack } from '../../server/documents/unpack.ts';

const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
type Parts = Record<string, string | Uint8Array>;

export const sample = (name: string) => readFileSync(new URL(`samples/${name}`, import.meta.url));
export const read = async (bytes: Uint8Array, name: string, ocrMs = 60_000) =>
  joinPassages(await unpack(bytes, name, ocrMs), name);

let asked = 0;
/** Every table that the query names is in `bytes`. */
export function ask(bytes: Uint8Array | string, given: string, reading = {}) {
  const { sql, references } = referencesIn(given);
  const sources = references.map((reference) => ({ ...reference, bytes: Buffer.from(bytes), hash: String(++asked) }));
  return query({ sql, sources, workspace: '.', ...reading });
}

export const zip = (parts: Parts) =>
  zipSync(
    Object.fromEntries(
      Object.entries(parts).map(([name, part]) => [name, typeof part === 'string' ? strToU8(part) : part]),
    ),
  );

/** Each relation's id is its target. */
export const relations = (...links: [type: string, target: string][]) =>
  `<Relationships>${links.map(([type, target]) => `<Relationship Id="${target}" Type="${RELATIONS}/${type}" Target="${target}"${target.includes(':') ? ' TargetMode="External"' : ''}/>`).join('')}</Relationships>`;

export function compound(streams: Record<string, Uint8Array>): Buffer {
  const file = CFB.utils.cfb_new();
  for (const [path, bytes] of Object.entries(streams)) CFB.utils.cfb_add(file, path, bytes);
  return CFB.write(file, { type: 'buffer' });
}

export const run = (text: string, properties = '') => `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`;
export const paragraph = (text: string, properties = '') =>
  `<w:p><w:pPr>${properties}</w:pPr>${text.startsWith('<') ? text : run(text)}</w:p>`;

/** `parts` are named by the type of their relation. */
export function docx(body: string, parts: Parts = {}) {
  return zip({
    '_rels/.rels': relations(['officeDocument', 'word/document.xml']),
    'word/document.xml': `<w:document><w:body>${body}</w:body></w:document>`,
    'word/_rels/document.xml.rels': relations(...Object.keys(parts).map((type): [string, string] => [type, type])),
    ...Object.fromEntries(Object.entries(parts).map(([type, part]) => [`word/${type}`, part])),
  });
}

type Value = string | number | null | { value?: number; format?: string | number; formula?: string };
interface SheetPlan {
  rows: Value[][];
  merges?: string[];
  hiddenRows?: number[];
  hidden?: boolean;
}

/** As a program writes it, with no value for a formula unless one is given. */
export function xlsx(given: Record<string, Value[][] | SheetPlan>, { from1904 = false, parts = {} as Parts } = {}) {
  const sheets = Object.entries(given).map(([name, plan]) => ({
    name,
    ...(Array.isArray(plan) ? { rows: plan } : plan),
  }));
  const formats: (string | number)[] = [0];
  const escaped = (text: string) => text.replaceAll('&', '&amp;').replaceAll('"', '&quot;').replaceAll('<', '&lt;');
  const cell = (content: Value, address: string) => {
    if (content === null) return '';
    if (typeof content === 'string') return `<c r="${address}" t="inlineStr"><is><t>${escaped(content)}</t></is></c>`;
    const { value = '', format = 0, formula = '' } = typeof content === 'number' ? { value: content } : content;
    if (!formats.includes(format)) formats.push(format);
    return `<c r="${address}" s="${formats.indexOf(format)}">${formula && `<f>${escaped(formula)}</f>`}<v>${value}</v></c>`;
  };
  const sheetXml = ({ rows, merges = [], hiddenRows = [] }: SheetPlan) =>
    `<worksheet><sheetData>${rows.map((cells, top) => `<row r="${top + 1}"${hiddenRows.includes(top + 1) ? ' hidden="1"' : ''}>${cells.map((content, left) => cell(content, `${'ABCDEFGH'[left]}${top + 1}`)).join('')}</row>`).join('')}</sheetData><mergeCells>${merges.map((range) => `<mergeCell ref="${range}"/>`).join('')}</mergeCells></worksheet>`;
  const worksheets = Object.fromEntries(sheets.map((sheet, at) => [`xl/worksheets/${at}.xml`, sheetXml(sheet)]));
  const idOf = (format: string | number, at: number) => (typeof format === 'number' ? format : 164 + at);
  const type = 'application/vnd.openxmlformats-officedocument.spreadsheetml';
  return zip({
    '[Content_Types].xml': `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Override PartName="/xl/workbook.xml" ContentType="${type}.sheet.main+xml"/><Override PartName="/xl/styles.xml" ContentType="${type}.styles+xml"/></Types>`,
    '_rels/.rels': relations(['officeDocument', 'xl/workbook.xml']),
    'xl/workbook.xml': `<workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><workbookPr date1904="${Number(from1904)}"/><sheets>${sheets.map(({ name, hidden }, at) => `<sheet name="${name}" sheetId="${at + 1}"${hidden ? ' state="hidden"' : ''} r:id="worksheets/${at}.xml"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relations(
      ...sheets.map((_, at): [string, string] => ['worksheet', `worksheets/${at}.xml`]),
    ),
    'xl/styles.xml': `<styleSheet><numFmts>${formats.map((format, at) => (typeof format === 'number' ? '' : `<numFmt numFmtId="${idOf(format, at)}" formatCode="${escaped(format)}"/>`)).join('')}</numFmts><cellXfs>${formats.map((format, at) => `<xf numFmtId="${idOf(format, at)}"/>`).join('')}</cellXfs></styleSheet>`,
    ...worksheets,
    ...parts,
  });
}

const CHINESE_FONT = `<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>/FontDescriptor<</Type/FontDescriptor/FontName/STSong-Light/Flags 6>>>>]>>`;

/** Draws text from the left or, if `x` is negative, up to it. Chinese is in a font that the file does not embed. */
export function write(x: number, y: number, text: string) {
  const shown = /\p{sc=Han}/u.test(text)
    ? `/Z 12 Tf <${Buffer.from(text, 'utf16le').swap16().toString('hex')}>`
    : `/F 12 Tf (${text})`;
  return `BT ${x < 0 ? -x - text.length * 6.7 : x} ${y} Td ${shown} Tj ET\n`;
}

export async function scanOf(picture: Uint8Array) {
  const { data, info } = await sharp(picture).greyscale().raw().toBuffer({ resolveWithObject: true });
  const drawn = `BI /W ${info.width} /H ${info.height} /BPC 8 /CS /G /F /AHx ID ${data.toString('hex')}> EI`;
  return `q 500 0 0 ${(500 * info.height) / info.width} 40 300 cm ${drawn} Q`;
}

/** A page is what it draws, with the dictionaries of its annotations. */
export function pdf(pages: (string | { draws: string; annotations?: string[]; more?: string })[], trailer = '') {
  const objects = ['', ''];
  const add = (body: string) => `${objects.push(body)} 0 R`;
  const fields = [];
  const kids = pages.map((page) => {
    const { draws, annotations = [], more = '' } = typeof page === 'string' ? { draws: page } : page;
    const marks = annotations.map((annotation) => add(`<</Type/Annot${annotation}>>`));
    fields.push(...marks.filter((_, at) => annotations[at].includes('/Widget')));
    const fonts = `/F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>/Z ${CHINESE_FONT}`;
    const contents = add(`<</Length ${draws.length}>>stream\n${draws}\nendstream`);
    return add(
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]${more}/Resources<</Font<<${fonts}>>>>/Annots[${marks.join(' ')}]/Contents ${contents}>>`,
    );
  });
  objects[0] = `<</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[${fields.join(' ')}]>>>>`;
  objects[1] = `<</Type/Pages/Count ${pages.length}/Kids[${kids.join(' ')}]>>`;
  return Buffer.from(
    `%PDF-1.4\n${objects.map((body, at) => `${at + 1} 0 obj\n${body}\nendobj\n`).join('')}trailer\n<</Root 1 0 R${trailer}>>\n%%EOF`,
  );
}
