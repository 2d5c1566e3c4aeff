import type { Pixels } from './pixels.ts';

export function toCanvas(picture: Pixels): HTMLCanvasElement {
  const canvas = document.createElement('canvas');
  canvas.width = picture.width;
  canvas.height = picture.height;
  // Keeps the canvas in main memory, where making a data URL of it does not wait for a GPU.
  const context = canvas.getContext('2d', { willReadFrequently: true });
  context?.putImageData(new ImageData(picture.toRgba(), picture.width), 0, 0);
  return canvas;
}
