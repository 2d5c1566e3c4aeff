import { createCanvas, GlobalFonts } from '@napi-rs/canvas';
import { FONT_FILES } from './fonts.ts';

/** A4 at about 140 dots an inch, where small print can still be read. */
export const PAGE_PIXELS = 1_900_000;

export interface Page {
  /** A PNG. */
  picture: Uint8Array;
  /** How many the document has. */
  count: number;
}

// Renderers end their lists of fonts with a generic family, and the canvas has no fallback of its own.
for (const file of FONT_FILES.chinese) GlobalFonts.registerFromPath(file, 'Noto Sans SC');
for (const generic of ['serif', 'sans-serif', 'monospace']) GlobalFonts.setAlias('Noto Sans SC', generic);
for (const file of FONT_FILES.latin) GlobalFonts.registerFromPath(file, 'Arial');

export { createCanvas };
