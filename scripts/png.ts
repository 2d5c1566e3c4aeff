import sharp from 'sharp';
import type { Pixels } from '../client/art/pixels.ts';

export async function savePng(picture: Pixels, zoom: number, path: string): Promise<void> {
  const { width, height } = picture;
  await sharp(picture.toRgba(), { raw: { width, height, channels: 4 } })
    .resize(width * zoom, height * zoom, { kernel: 'nearest' })
    .png()
    .toFile(path);
}
