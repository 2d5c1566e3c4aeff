import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { getDocument, VerbosityLevel } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { fact } from '../../../shared/facts/index.ts';
import { CourtError } from '../../errors.ts';
import { createCanvas, PAGE_PIXELS, type Page } from '../canvas.ts';
import { Unreadable } from '../unreadable.ts';

const PDFJS = dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'));

/**
 * A page, counted from 1, as a PNG of about so many pixels. PDF.js draws it, because PDFium in WebAssembly cannot
 * reach other fonts than a file's own, and many Chinese files embed none.
 */
export async function renderPage(bytes: Uint8Array, number: number, pixels: number = PAGE_PIXELS): Promise<Page> {
  const task = getDocument({
    data: new Uint8Array(bytes),
    cMapUrl: `${PDFJS}/cmaps/`,
    standardFontDataUrl: `${PDFJS}/standard_fonts/`,
    wasmUrl: `${PDFJS}/wasm/`,
    isEvalSupported: false,
    verbosity: VerbosityLevel.ERRORS,
  });
  try {
    const pdf = await task.promise.catch((error) => {
      throw error.name === 'PasswordException' ? new Unreadable('locked') : error;
    });
    if (number > pdf.numPages)
      throw new CourtError('bad_input', fact('pastLastPage', { n: pdf.numPages, what: 'pages' }));
    const page = await pdf.getPage(number);
    const { width, height } = page.getViewport({ scale: 1 });
    const viewport = page.getViewport({ scale: Math.sqrt(pixels / (width * height)) });
    const canvas = createCanvas(Math.ceil(viewport.width), Math.ceil(viewport.height));
    await page.render({ canvas: canvas as unknown as HTMLCanvasElement, viewport }).promise;
    return { picture: await canvas.encode('png'), count: pdf.numPages };
  } finally {
    await task.destroy();
  }
}
