import { hash } from 'node:crypto';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { messageOf } from '../errors.ts';
import { extensionOf } from './formats.ts';
import { type Passage, sectionsOf } from './passages.ts';

const MAX_REMEMBERED_LENGTH = 50_000_000;

async function pdfPassages(bytes: Uint8Array): Promise<Passage[]> {
  const { getDocument } = await import('pdfjs-dist/legacy/build/pdf.mjs');
  // Without these maps, Chinese text in a font that is not embedded would be dropped without a word.
  const cMapUrl = `${dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'))}/cmaps/`;
  const task = getDocument({ data: new Uint8Array(bytes), cMapUrl, isEvalSupported: false });
  const pages: string[] = [];
  try {
    const pdf = await task.promise;
    for (let number = 1; number <= pdf.numPages; number += 1) {
      const { items } = await (await pdf.getPage(number)).getTextContent();
      pages.push(items.map((item) => ('str' in item ? item.str + (item.hasEOL ? '\n' : '') : '')).join(''));
    }
  } finally {
    await task.destroy();
  }
  if (pages.every((page) => page.trim() === ''))
    throw new Error('it holds no text. A scan has to go through OCR first');
  return pages.map((text, index) => ({ place: `page ${index + 1}`, text }));
}

async function wordPassages(bytes: Uint8Array): Promise<Passage[]> {
  const [{ default: mammoth }, { htmlText }] = await Promise.all([import('mammoth'), import('./html.ts')]);
  const convertImage = mammoth.images.imgElement(async () => ({ src: '' }));
  const styleMap = ["p[style-name='Title'] => h1:fresh"];
  const { value } = await mammoth.convertToHtml({ buffer: Buffer.from(bytes) }, { convertImage, styleMap });
  return sectionsOf(htmlText(value));
}

async function sheetPassages(bytes: Uint8Array): Promise<Passage[]> {
  const { csvOf, workbookGrids } = await import('./tables/grid.ts');
  return (await workbookGrids(bytes)).map(({ name, rows }) => ({ place: `sheet ${name}`, text: csvOf(rows) }));
}

/** By hash, the one used last at the end. Officials read a long document page by page, and search the same ones again. */
const unpacked = new Map<string, { passages: Passage[]; length: number }>();

function remember(key: string, passages: Passage[]): void {
  unpacked.delete(key);
  unpacked.set(key, { passages, length: passages.reduce((sum, { text }) => sum + text.length, 0) });
  let total = 0;
  for (const { length } of unpacked.values()) total += length;
  for (const [oldest, { length }] of unpacked) {
    if (total <= MAX_REMEMBERED_LENGTH) return;
    unpacked.delete(oldest);
    total -= length;
  }
}

export async function unpack(bytes: Uint8Array, name: string): Promise<Passage[]> {
  const extension = extensionOf(name);
  const read = extension === 'pdf' ? pdfPassages : extension === 'docx' ? wordPassages : sheetPassages;
  const key = `${hash('sha256', bytes)}.${extension}`;
  const passages =
    unpacked.get(key)?.passages ??
    (await read(bytes).catch((error) => {
      throw new Error(`${name} cannot be read as ${extension.toUpperCase()}: ${messageOf(error)}`);
    }));
  remember(key, passages);
  return passages;
}
