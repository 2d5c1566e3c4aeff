import { aside } from '../markup.ts';
import type { Scanner } from '../ocr.ts';
import type { Passage } from '../passages.ts';
import { pageText } from './layout.ts';
import { type PdfPage, readPdf } from './pdfium.ts';

/** A4 at 250 dots an inch. */
const OCR_PIXELS = 6_000_000;
/** A scan often carries a little real text, such as a stamp or a page number. */
const SCAN = { pictured: 0.25, letters: 300 };
/** Smaller pictures are logos and ornaments. */
const NOTABLE_SHARE = 0.02;

function isScan({ words, pictured, isEmpty, isGarbled }: PdfPage): boolean {
  const letters = words.reduce((sum, { text }) => sum + text.length, 0);
  return isGarbled || (letters === 0 && !isEmpty) || (pictured > SCAN.pictured && letters < SCAN.letters);
}

export async function pdfPassages(bytes: Uint8Array, scanner: Scanner): Promise<Passage[]> {
  const { pages, attached } = readPdf(bytes);
  const passages: Passage[] = [];
  for (const [index, page] of pages.entries()) {
    const draw = async (): Promise<Uint8Array> =>
      (await (await import('./render.ts')).renderPage(bytes, index + 1, OCR_PIXELS)).picture;
    const unreadBefore = scanner.unread;
    const lines = [
      pageText([...(page.isGarbled ? [] : page.words), ...page.fields]),
      isScan(page)
        ? await scanner.read(bytes, index, draw)
        : page.pictured > NOTABLE_SHARE
          ? '[This page has pictures.]'
          : '',
      ...page.comments,
      index === 0 ? aside('Attached files, left out', attached.join(', ')) : '',
    ];
    const text = lines.filter(Boolean).join('\n') || '[This page is blank.]';
    passages.push({ place: `page ${index + 1}`, text, unread: scanner.unread > unreadBefore });
  }
  return passages;
}
