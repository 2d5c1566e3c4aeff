import { toCanvas } from './canvas.ts';
import { drawFigure } from './figure/draw.ts';
import { lookOf } from './figure/looks.ts';
import { Pixels } from './pixels.ts';

const SIZE = 24;
const urls = new Map<string, string>();

/**
 * Head and shoulders as a 24 x 24 PNG data URL with a clear background. Show it at 24, 48 or 72 px with
 * `image-rendering: pixelated`. `look` seeds the look of a clerk or an appointee; `emperor` is the user.
 */
export function portraitUrl(officialId: string, look?: string): string {
  const key = `${officialId} ${look}`;
  let url = urls.get(key);
  if (!url) {
    url = toCanvas(new Pixels(SIZE, SIZE).stamp(drawFigure(lookOf(officialId, look), {}), -6, -5)).toDataURL();
    urls.set(key, url);
  }
  return url;
}
