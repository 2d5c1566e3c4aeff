import { Archive } from '../../archive.ts';
import { aside, blocksText, Gallery } from '../../markup.ts';
import { element, type XmlElement } from '../../xml.ts';
import { WordPart } from '../word.ts';
import { DocFile, type Letter, type Properties, STYLE } from './file.ts';
import { paragraphSettings, setting, stylesOf } from './styles.ts';

const RUN = {
  deleted: 0x0800,
  inserted: 0x0801,
  insertedBy: 0x4804,
  deletedBy: 0x4863,
  struck: 0x0837,
  struckTwice: 0x2a53,
  hidden: 0x083c,
  script: 0x2a48,
};
/** A row's end whose properties are too many for their page has only a pointer to them. */
const PARAGRAPH = { inTable: 0x2416, endsRow: 0x2417, pointer: 0x6646 };
const [CELL_END, FIELD_START, FIELD_RESULT, FIELD_END] = ['\x07', '\x13', '\x14', '\x15'];
const OBJECT = '[A picture or equation is left out.]';
const SPECIAL: Record<string, string> = {
  '\x01': OBJECT,
  '\x02': '[note]',
  '\x08': '[A drawing is left out.]',
  '\t': '\t',
  '\v': '\n',
  '\x1e': '-',
};
/** In their order in the text, each with the place of its length in the header. */
const STORIES = [
  ['', 0x4c],
  ['Footnotes', 0x50],
  ['Headers and footers', 0x54],
  ['Comments', 0x5c],
  ['Endnotes', 0x60],
  ['Text boxes', 0x64],
  ['Text boxes in headers', 0x68],
] as const;

/** A field holds its instruction, and then what it shows. */
function withoutInstructions(letters: Letter[]): Letter[] {
  const fields: boolean[] = [];
  return letters.flatMap((letter) => {
    if (letter.text === FIELD_START) fields.push(false);
    else if (letter.text === FIELD_RESULT) fields.splice(-1, 1, true);
    // A tick box or a list to choose from is all instruction.
    else if (letter.text === FIELD_END)
      return fields.pop() || fields.includes(false) ? [] : { ...letter, text: '[A field is left out.]' };
    else if (!fields.includes(false)) return letter;
    return [];
  });
}

function runOf(text: string, properties: Properties, authors: string[]): XmlElement {
  const isOn = (code: number): number => (properties.get(code) ?? 0) & 1;
  const settings = [
    ...setting('strike', isOn(RUN.struck) | isOn(RUN.struckTwice)),
    ...setting('vanish', isOn(RUN.hidden)),
    ...setting('vertAlign', [undefined, 'superscript', 'subscript'][properties.get(RUN.script) ?? 0]),
  ];
  const run = element('r', {}, [element('rPr', {}, settings), element('t', {}, [text])]);
  const author = (code: number): string | undefined => authors[properties.get(code) ?? 0];
  if (isOn(RUN.deleted)) return element('del', { author: author(RUN.deletedBy) }, [run]);
  return isOn(RUN.inserted) ? element('ins', { author: author(RUN.insertedBy) }, [run]) : run;
}

/** The paragraphs and tables that a DOCX file would hold. */
function bodyOf(letters: Letter[], authors: string[]): XmlElement {
  const blocks: XmlElement[] = [];
  const [runs, cell, row]: [XmlElement[], XmlElement[], XmlElement[]] = [[], [], []];
  let text = '';
  for (const [index, { text: letter, run, paragraph }] of letters.entries()) {
    const isEnd = letter === '\r' || letter === CELL_END || letter === '\f';
    text += letter < ' ' ? (SPECIAL[letter] ?? '') : letter;
    if (text && (isEnd || letters[index + 1]?.run !== run)) {
      runs.push(runOf(text, run, authors));
      text = '';
    }
    if (!isEnd) continue;
    if (letter === CELL_END && (paragraph.get(PARAGRAPH.endsRow) || paragraph.has(PARAGRAPH.pointer))) {
      if (blocks.at(-1)?.name !== 'tbl') blocks.push(element('tbl'));
      blocks.at(-1)?.children.push(element('tr', {}, row.splice(0)));
      continue;
    }
    const gone = (run.get(RUN.deleted) ?? 0) & 1 ? [element('rPr', {}, [element('del')])] : [];
    const settings = element('pPr', {}, [
      ...setting('pStyle', paragraph.get(STYLE)),
      ...paragraphSettings(paragraph),
      ...gone,
    ]);
    const isInTable = letter === CELL_END || paragraph.get(PARAGRAPH.inTable);
    (isInTable ? cell : blocks).push(element('p', {}, [settings, ...runs.splice(0)]));
    if (letter === CELL_END) row.push(element('tc', {}, cell.splice(0)));
  }
  return element('body', {}, [...blocks, ...row, ...cell, element('p', {}, runs)]);
}

export function docText(bytes: Uint8Array): string {
  const file = new DocFile(bytes);
  const [letters, authors] = [file.letters(), file.authors()];
  const part = new WordPart({ archive: new Archive(), path: '', gallery: new Gallery() }, stylesOf(file));
  let end = 0;
  const stories = STORIES.map(([label, lengthAt]) => {
    const start = end;
    end += file.main.readUInt32LE(lengthAt);
    const text = part.text(bodyOf(withoutInstructions(letters.slice(start, end)), authors));
    return label ? aside(label, text) : text;
  });
  const hasTable = letters.some(({ text }) => text === CELL_END);
  return blocksText([
    ...stories,
    hasTable
      ? '[In a DOC file, merged cells are not read as merged, so cells after them may be in the wrong column.]'
      : '',
  ]);
}
