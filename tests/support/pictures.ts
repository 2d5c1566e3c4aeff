import sharp from 'sharp';

export const picture = (
  background: string,
  { width = 40, height = 30, format = 'png' as 'png' | 'jpeg' | 'tiff' } = {},
) =>
  sharp({ create: { width, height, channels: 3, background } })
    .toFormat(format)
    .toBuffer();
