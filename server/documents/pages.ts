import { type Canvas, loadImage } from '@napi-rs/canvas';
import { type NodeCanvasFactory, openDocxDocument, openPptxPresentation } from '@silurus/ooxml/node';
import { fact } from '../../shared/facts/index.ts';
import { CourtError } from '../errors.ts';
import { Archive } from './archive.ts';
import { createCanvas, PAGE_PIXELS, type Page } from './canvas.ts';
import { openContainer } from './container.ts';
import { documentKind } from './formats.ts';
import { refusalOf, Unreadable } from './unreadable.ts';

const factory = {
  createCanvas,
  loadImage: (bytes: ArrayBuffer | Uint8Array) => loadImage(Buffer.from(new Uint8Array(bytes))),
} as NodeCanvasFactory;

const widthFor = (width: number, height: number): number => Math.round(Math.sqrt((PAGE_PIXELS * width) / height));

function requireWithin(number: number, count: number, what: string): void {
  if (number > count) throw new CourtError('bad_input', fact('pastLastPage', { n: count, what }));
}

async function wordPage(bytes: Uint8Array, number: number): Promise<Page> {
  const document = await openDocxDocument(bytes, { factory, cjkFallback: 'sc' });
  try {
    requireWithin(number, document.pageCount, 'pages');
    const { widthPt, heightPt } = document.pageSize(number - 1);
    const canvas = await document.renderPage(number - 1, { width: widthFor(widthPt, heightPt), dpr: 1 });
    return { picture: await (canvas as Canvas).encode('png'), count: document.pageCount };
  } finally {
    await document.close();
  }
}

async function slide(bytes: Uint8Array, number: number): Promise<Page> {
  const deck = await openPptxPresentation(bytes, { cjkFallback: 'sc' });
  try {
    requireWithin(number, deck.slideCount, 'slides');
    const width = widthFor(deck.slideWidth, deck.slideHeight);
    const canvas = createCanvas(width, Math.round((width * deck.slideHeight) / deck.slideWidth));
    let at = 0;
    for await (const one of deck.slides()) {
      if (++at < number) continue;
      await deck.renderSlide(canvas, one, { width, dpr: 1, factory });
      break;
    }
    return { picture: await canvas.encode('png'), count: deck.slideCount };
  } finally {
    await deck.close();
  }
}

async function sheet(bytes: Uint8Array, number: number): Promise<Page> {
  const sheets = await (await import('./sheets/workbook.ts')).readWorkbook(bytes);
  requireWithin(number, sheets.length, 'sheets');
  const [{ sheetPdf }, { renderPage }] = await Promise.all([import('./sheets/picture.ts'), import('./pdf/render.ts')]);
  return { ...(await renderPage(sheetPdf(sheets[number - 1] as (typeof sheets)[number]), 1)), count: sheets.length };
}

async function drawn(bytes: Uint8Array, name: string, number: number): Promise<Page> {
  const kind = documentKind(name);
  if (kind === 'pdf') return (await import('./pdf/render.ts')).renderPage(bytes, number);
  if (kind === 'workbook') return sheet(bytes, number);
  // This also refuses what is locked, or would expand too far.
  if (!((await openContainer(bytes)) instanceof Archive)) throw new Unreadable('otherFormat');
  return kind === 'slides' ? slide(bytes, number) : wordPage(bytes, number);
}

/** A page, a slide or a sheet, counted from 1, as a PNG. */
export function pageOf(bytes: Uint8Array, name: string, number: number): Promise<Page> {
  return drawn(bytes, name, number).catch((error) => {
    throw refusalOf(error, name);
  });
}
