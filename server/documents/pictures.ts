import type { Part } from '../../shared/events/core.ts';
import { fact } from '../../shared/facts/index.ts';
import { CourtError, messageOf } from '../errors.ts';
import { extensionOf } from './formats.ts';

/** Within every vendor's limits. Anthropic takes 8,000 pixels a side, and several pictures must fit one request. */
const MOST = { bytes: 3.75 * 2 ** 20, side: 8000 };
/** Vendors scale a larger picture down themselves. This much is enough for OCR. */
const MAX_PIXELS = 4_000_000;
/** What every server takes. */
const SENT = ['png', 'jpeg'];

export function isPictureName(name: string): boolean {
  return ['png', 'jpeg', 'jpg', 'jfif', 'webp', 'gif', 'heic', 'heif', 'avif', 'tif', 'tiff', 'bmp'].includes(
    extensionOf(name),
  );
}

export interface FittedPicture {
  bytes: Uint8Array;
  part: Required<Omit<Part, 'hash'>>;
  /** How many pages or frames the file has, of which this is one. */
  frames: number;
}

/**
 * The picture upright, at a size and in a format that every model takes, and without the camera's data such as its
 * position. Goes by the bytes, whatever the name says. `frame` counts from 1.
 */
export async function fitPicture(given: Uint8Array, name: string, frame = 1): Promise<FittedPicture> {
  const { default: sharp } = await import('sharp');
  try {
    const picture = sharp(given, { failOn: 'error', page: frame - 1 });
    const { format, autoOrient: size, exif, pages: frames = 1 } = await picture.metadata();
    const fitted = (bytes: Uint8Array, type: string, { width, height }: typeof size): FittedPicture => ({
      bytes,
      part: { name, mediaType: `image/${type}`, bytes: bytes.length, width, height },
      frames,
    });
    const scale = Math.min(
      1,
      Math.sqrt(MAX_PIXELS / (size.width * size.height)),
      MOST.side / Math.max(size.width, size.height),
    );
    if (scale === 1 && SENT.includes(format) && !exif && given.length <= MOST.bytes) {
      // Damage shows only in decoding, and a provider's refusal of it would pass for a model that cannot see.
      await picture.resize(1, 1).raw().toBuffer();
      return fitted(given, format, size);
    }
    const side = Math.floor(Math.max(size.width, size.height) * scale);
    const upright = picture.autoOrient().resize(side, side, { fit: 'inside' }).flatten({ background: 'white' });
    const lossless = format === 'jpeg' ? undefined : await upright.clone().png().toBuffer({ resolveWithObject: true });
    const { data, info } =
      lossless && lossless.data.length <= MOST.bytes
        ? lossless
        : await upright.jpeg({ quality: 85 }).toBuffer({ resolveWithObject: true });
    return fitted(data, info.format, info);
  } catch (error) {
    throw new CourtError('bad_input', fact('notAPicture', { path: name, text: messageOf(error).split('\n')[0] }));
  }
}
