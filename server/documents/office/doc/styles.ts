import { element, type XmlElement } from '../../xml.ts';
import { WordStyles } from '../word-styles.ts';
import { type DocFile, type Properties, propertiesIn } from './file.ts';

const PARAGRAPH = { level: 0x260a, list: 0x460b, outline: 0x2640 };
const PARAGRAPH_STYLE = 1;
/** The styles 1 to 9 are the headings. */
const HEADINGS = 9;
const FORMATS: Record<number, string> = {
  1: 'upperRoman',
  2: 'lowerRoman',
  3: 'upperLetter',
  4: 'lowerLetter',
  5: 'ordinal',
  11: 'japaneseCounting',
  18: 'decimalEnclosedCircle',
  22: 'decimalZero',
  23: 'bullet',
  28: 'decimalEnclosedCircle',
  30: 'ideographTraditional',
  33: 'taiwaneseCounting',
  34: 'ideographLegalTraditional',
  35: 'taiwaneseCounting',
  37: 'chineseCounting',
  38: 'chineseLegalSimplified',
  39: 'chineseCounting',
  255: 'none',
};
const RECORD_BYTES = { list: 28, level: 28, use: 16, override: 8 };

export const setting = (name: string, value: string | number | undefined): XmlElement[] =>
  value === undefined ? [] : [element(name, { val: String(value) })];

export function paragraphSettings(properties: Properties): XmlElement[] {
  const numbering = [
    ...setting('ilvl', properties.get(PARAGRAPH.level)),
    ...setting('numId', properties.get(PARAGRAPH.list)),
  ];
  return [element('numPr', {}, numbering), ...setting('outlineLvl', properties.get(PARAGRAPH.outline))];
}

function stylesIn(sheet: Buffer): XmlElement[] {
  if (sheet.length === 0) return [];
  const [count, fixedBytes] = [sheet.readUInt16LE(2), sheet.readUInt16LE(4)];
  const styles: XmlElement[] = [];
  for (let id = 0, at = 2 + sheet.readUInt16LE(0); id < count; id += 1, at += 2 + sheet.readUInt16LE(at)) {
    const style = sheet.subarray(at + 2, at + 2 + sheet.readUInt16LE(at));
    if (style.length === 0 || (style.readUInt16LE(2) & 15) !== PARAGRAPH_STYLE) continue;
    const own = style.subarray(fixedBytes + 4 + 2 * style.readUInt16LE(fixedBytes));
    const properties = propertiesIn(own.subarray(4, own.length < 2 ? 0 : 2 + own.readUInt16LE(0)));
    if (id >= 1 && id <= HEADINGS) properties.set(PARAGRAPH.outline, id - 1);
    const settings = [
      ...setting('basedOn', style.readUInt16LE(2) >> 4),
      element('pPr', {}, paragraphSettings(properties)),
    ];
    styles.push(element('style', { styleId: String(id) }, settings));
  }
  return styles;
}

/** One level of a list, and where the next begins. */
function levelAt(bytes: Buffer, at: number, depth: number): [XmlElement, number] {
  const textAt = at + RECORD_BYTES.level + bytes.readUInt8(at + 24) + bytes.readUInt8(at + 25);
  const end = textAt + 2 + 2 * bytes.readUInt16LE(textAt);
  // The codes 0 to 8 stand for the numbers of those levels.
  const pattern = [...bytes.toString('utf16le', textAt + 2, end)].map((letter) =>
    letter < '\t' ? `%${letter.charCodeAt(0) + 1}` : letter,
  );
  const settings = [
    ...setting('start', bytes.readInt32LE(at)),
    ...setting('numFmt', FORMATS[bytes.readUInt8(at + 4)]),
    ...setting('isLgl', (bytes.readUInt8(at + 5) >> 2) & 1),
    ...setting('lvlText', pattern.join('')),
  ];
  return [element('lvl', { ilvl: String(depth) }, settings), end];
}

function patternsIn(lists: Buffer): XmlElement[] {
  const count = lists.length > 0 ? lists.readUInt16LE(0) : 0;
  let next = 2 + count * RECORD_BYTES.list;
  return Array.from({ length: count }, (_, index) => {
    const at = 2 + index * RECORD_BYTES.list;
    const levels = Array.from({ length: lists.readUInt8(at + 26) & 1 ? 1 : 9 }, (_, depth) => {
      const [level, end] = levelAt(lists, next, depth);
      next = end;
      return level;
    });
    return element('abstractNum', { abstractNumId: String(lists.readInt32LE(at)) }, levels);
  });
}

function listsIn(uses: Buffer): XmlElement[] {
  const count = uses.length > 0 ? uses.readUInt32LE(0) : 0;
  let next = 4 + count * RECORD_BYTES.use;
  return Array.from({ length: count }, (_, index) => {
    const at = 4 + index * RECORD_BYTES.use;
    next += 4;
    const overrides = Array.from({ length: uses.readUInt8(at + 12) }, () => {
      const [start, flags] = [uses.readInt32LE(next), uses.readUInt8(next + 4)];
      next += RECORD_BYTES.override;
      const [level, end] = flags & 0x20 ? levelAt(uses, next, flags & 15) : [undefined, next];
      const restart = setting('startOverride', flags & 0x10 ? (level ? uses.readInt32LE(next) : start) : undefined);
      next = end;
      return element('lvlOverride', { ilvl: String(flags & 15) }, level ? [...restart, level] : restart);
    });
    return element('num', { numId: String(index + 1) }, [
      ...setting('abstractNumId', uses.readInt32LE(at)),
      ...overrides,
    ]);
  });
}

/** A DOC file's styles and lists, as a DOCX file would give them. */
export function stylesOf(file: DocFile): WordStyles {
  const numbering = [...patternsIn(file.structure('lists', true)), ...listsIn(file.structure('listUses', true))];
  return new WordStyles(element('styles', {}, stylesIn(file.structure('styles'))), element('numbering', {}, numbering));
}
