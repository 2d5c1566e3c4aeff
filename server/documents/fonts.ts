import { createRequire } from 'node:module';

const { resolve } = createRequire(import.meta.url);

/** The fonts that ship with the program, so that pages come out alike on every machine. */
export const FONT_FILES = {
  /** With the measures of Arial. */
  latin: ['Regular', 'Bold', 'Italic', 'BoldItalic'].map((face) =>
    resolve(`pdfjs-dist/standard_fonts/LiberationSans-${face}.ttf`),
  ),
  chinese: ['400Regular', '700Bold'].map((face) =>
    resolve(`@expo-google-fonts/noto-sans-sc/${face}/NotoSansSC_${face}.ttf`),
  ),
};
