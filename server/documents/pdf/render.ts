import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { createCanvas, GlobalFonts } from '@napi-rs/canvas';
import { getDocument, VerbosityLevel } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { CourtError } from '../../errors.ts';
import { Unreadable } from '../unreadable.ts';

const PDFJS = dirname(createRequire(import.meta.url).resolve('pdfjs-dist/package.json'));
/** A4 at about 140 dots an inch, where small print can still be read. */
const PIXELS = 1_900_000;

/** What Linux, macOS and Windows have for Chinese. */
const CHINESE_FONTS = [
  'Noto Sans CJK SC',
  'Source Han Sans SC',
  'WenQuanYi Micro Hei',
  'WenQuanYi Zen Hei',
  'PingFang SC',
  'Hiragino Sans GB',
  'Songti SC',
  'Microsoft YaHei',
  'SimSun',
];

// PDF.js asks for a generic family where a file does not embed its font, and the canvas has no fallback of its own.
const chinese = CHINESE_FONTS.find((family) => GlobalFonts.has(family));
if (chinese) for (const generic of ['serif', 'sans-serif', 'monospace']) GlobalFonts.setAlias(chinese, generic);

/**
 * A page, counted from 1, as a PNG of about so many pixels. PDF.js draws it, because PDFium in WebAssembly cannot
 * reach the system's fonts, which many Chinese files rely on.
 */
export async function renderPage(bytes: Uint8Array, number: number, pixels: number = PIXELS): Promise<Buffer> {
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
    if (number > pdf.numPages) throw new CourtError('bad_input', `It has only ${pdf.numPages} pages.`);
    const page = await pdf.getPage(number);
    const { width, height } = page.getViewport({ scale: 1 });
    const viewport = page.getViewport({ scale: Math.sqrt(pixels / (width * height)) });
    const canvas = createCanvas(Math.ceil(viewport.width), Math.ceil(viewport.height));
    await page.render({ canvas: canvas as unknown as HTMLCanvasElement, viewport }).promise;
    return await canvas.encode('png');
  } finally {
    await task.destroy();
  }
}
