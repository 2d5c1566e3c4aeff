// The binary format of Word 97 to 2003. Names and offsets are those of Microsoft's [MS-DOC].

import { CFB } from '@e965/xlsx';
import { fact } from '../../../../shared/facts/index.ts';
import { ToldError } from '../../../errors.ts';
import { decoded } from '../../decode.ts';
import { Unreadable } from '../../unreadable.ts';

/** Where the header gives the place and length of each structure. */
const STRUCTURES = {
  styles: 0xa2,
  runs: 0xfa,
  paragraphs: 0x102,
  pieces: 0x1a2,
  authors: 0x232,
  lists: 0x2e2,
  listUses: 0x2ea,
};
const WORD_97 = 0xc1;
const PAGE_BYTES = 512;
/** By the top three bits of a property's code. Zero where the operand gives its own length. */
const OPERAND_BYTES = [1, 1, 2, 4, 2, 2, 0, 3];
const TABLE_DEFINITION = 0xd608;

/** Operands by the code of their property. */
export type Properties = Map<number, number>;
/** A paragraph's style, kept among its properties. */
export const STYLE = 0x4600;

interface Stretch {
  /** Its end within the stream. */
  end: number;
  properties: Properties;
}

export interface Letter {
  text: string;
  run: Properties;
  paragraph: Properties;
}

export function propertiesIn(bytes: Buffer): Properties {
  const properties: Properties = new Map();
  for (let at = 0; at + 2 < bytes.length; ) {
    const code = bytes.readUInt16LE(at);
    const fixed = OPERAND_BYTES[code >> 13] as number;
    if (fixed && at + 2 + fixed <= bytes.length) properties.set(code, bytes.readUIntLE(at + 2, fixed));
    at += 2 + (fixed || 1 + (code === TABLE_DEFINITION ? bytes.readUInt16LE(at + 2) : bytes.readUInt8(at + 2)));
  }
  return properties;
}

function propertiesAt(stretches: Stretch[], offset: number): Properties {
  let [low, high] = [0, stretches.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((stretches[middle] as Stretch).end <= offset) low = middle + 1;
    else high = middle;
  }
  return stretches[low]?.properties ?? new Map();
}

export class DocFile {
  readonly main: Buffer;
  private readonly table: Buffer;

  constructor(bytes: Uint8Array) {
    const file = CFB.read(Buffer.from(bytes), { type: 'buffer' });
    const stream = (name: string): Buffer => Buffer.from(CFB.find(file, `/${name}`)?.content ?? []);
    this.main = stream('WordDocument');
    if (this.main.length === 0 || this.main.readUInt16LE(2) < WORD_97) throw new Unreadable('otherFormat');
    this.table = stream(this.main.readUInt8(11) & 2 ? '1Table' : '0Table');
  }

  /** Some run on past their stated length, which `open` allows. */
  structure(name: keyof typeof STRUCTURES, open = false): Buffer {
    const [start, length] = [this.main.readUInt32LE(STRUCTURES[name]), this.main.readUInt32LE(STRUCTURES[name] + 4)];
    return this.table.subarray(start, open && length > 0 ? undefined : start + length);
  }

  private stretches(kind: 'runs' | 'paragraphs'): Stretch[] {
    const index = this.structure(kind);
    const pages = Math.max(0, (index.length - 4) / 8);
    return Array.from({ length: pages }).flatMap((_, number) => {
      const start = (index.readUInt32LE(4 * (pages + 1 + number)) & 0x3fffff) * PAGE_BYTES;
      const page = this.main.subarray(start, start + PAGE_BYTES);
      const count = page.readUInt8(PAGE_BYTES - 1);
      return Array.from({ length: count }, (_, entry): Stretch => {
        const end = page.readUInt32LE(4 * (entry + 1));
        const at = 2 * page.readUInt8(4 * (count + 1) + entry * (kind === 'runs' ? 1 : 13));
        if (at === 0) return { end, properties: new Map() };
        const size = page.readUInt8(at);
        if (kind === 'runs') return { end, properties: propertiesIn(page.subarray(at + 1, at + 1 + size)) };
        const [from, length] = size ? [at + 1, 2 * size - 1] : [at + 2, 2 * page.readUInt8(at + 1)];
        return {
          end,
          properties: propertiesIn(page.subarray(from + 2, from + length)).set(STYLE, page.readUInt16LE(from)),
        };
      });
    });
  }

  /** The body, then the notes, headers, comments and text boxes. The text lies in pieces of one or two bytes a letter. */
  letters(): Letter[] {
    const [runs, paragraphs] = [this.stretches('runs'), this.stretches('paragraphs')];
    let pieces = this.structure('pieces');
    while (pieces[0] === 1) pieces = pieces.subarray(3 + pieces.readUInt16LE(1));
    const count = (pieces.readUInt32LE(1) - 4) / 12;
    return Array.from({ length: count }).flatMap((_, piece) => {
      const length = pieces.readUInt32LE(9 + 4 * piece) - pieces.readUInt32LE(5 + 4 * piece);
      const place = pieces.readUInt32LE(5 + 4 * (count + 1) + 8 * piece + 2);
      const [start, width] = place & 0x40000000 ? [(place & 0x3fffffff) / 2, 1] : [place, 2];
      const bytes = this.main.subarray(start, start + length * width);
      if (bytes.length !== length * width) throw new ToldError(fact('partCutShort'));
      const text = width === 2 ? bytes.toString('utf16le') : decoded(bytes, 'windows-1252');
      return text.split('').map((letter, at) => ({
        text: letter,
        run: propertiesAt(runs, start + at * width),
        paragraph: propertiesAt(paragraphs, start + at * width),
      }));
    });
  }

  /** Those who made tracked changes. */
  authors(): string[] {
    const names = this.structure('authors');
    const authors: string[] = [];
    for (let at = 6; at + 2 <= names.length; at += 2 + 2 * names.readUInt16LE(at))
      authors.push(names.toString('utf16le', at + 2, at + 2 + 2 * names.readUInt16LE(at)));
    return authors;
  }
}
