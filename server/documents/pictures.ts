import type { Part } from '../../shared/events/core.ts';
import { CourtError } from '../errors.ts';
import { MAX_PICTURE_BYTES } from '../kernel/pictures.ts';
import { extensionOf } from './formats.ts';

const SHOWN = ['png', 'jpeg', 'webp', 'gif'];

export function isPictureName(name: string): boolean {
  return [...SHOWN, 'jpg', 'jfif', 'heic', 'heif', 'avif', 'tif', 'tiff', 'bmp'].includes(extensionOf(name));
}

/** Goes by the bytes, whatever the name says. Throws `CourtError` for a picture that models do not take. */
export async function examinePicture(bytes: Uint8Array, name: string): Promise<Required<Omit<Part, 'hash'>>> {
  const refusal = (why: string): CourtError =>
    new CourtError('bad_input', `${name} cannot be shown to a model: ${why}.`);
  if (bytes.length > MAX_PICTURE_BYTES) throw refusal(`it is over ${MAX_PICTURE_BYTES / 2 ** 20} MB. Scale it down`);
  const { default: sharp } = await import('sharp');
  try {
    const picture = sharp(bytes, { failOn: 'error' });
    const { format, width, height, pages = 1 } = await picture.metadata();
    if (!SHOWN.includes(format) || pages > 1) throw new Error(pages > 1 ? 'several frames' : format);
    // Damage shows only in decoding, and a provider's refusal of it would pass for a model that cannot see.
    await picture.resize(1, 1).raw().toBuffer();
    return { name, mediaType: `image/${format}`, bytes: bytes.length, width, height };
  } catch (error) {
    throw refusal(`it is not a whole, still PNG, JPEG, WebP or GIF (${(error as Error).message.split('\n')[0]})`);
  }
}
