import { hash } from 'node:crypto';
import { copyFile, mkdtemp, rm } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import type { Line, Worker } from 'tesseract.js';
import { type Piece, pageText } from './pdf/layout.ts';

const LANGUAGES = ['eng', 'chi_sim'];
/** Tesseract misreads small letters, and is slow on large pictures. */
const PIXELS = { least: 1_500_000, most: 6_000_000 };
/** Out of 100. Below the first, another way up is tried; below the second, what was found is noise. */
const CONFIDENCE = { good: 60, least: 35 };

/** Sauvola's. With one threshold for the whole picture, a shadow on a photo swallows the words in it. */
const LOCAL_THRESHOLD = '2';
/** Out of 255. A darker picture has light letters, which that threshold does not find. */
const DARK = 90;

let engine: Promise<Worker> | undefined;
const recognised = new LRUCache<string, string>({ maxSize: 5_000_000, sizeCalculation: (text) => text.length + 1 });

async function startEngine(): Promise<Worker> {
  const { createWorker, OEM, PSM } = await import('tesseract.js');
  // It takes all its languages from one folder, and each comes in a package of its own.
  const langPath = await mkdtemp(join(tmpdir(), 'vermilion-ocr-'));
  try {
    for (const language of LANGUAGES) {
      const file = `${language}.traineddata.gz`;
      await copyFile(
        createRequire(import.meta.url).resolve(`@tesseract.js-data/${language}/4.0.0_best_int/${file}`),
        join(langPath, file),
      );
    }
    // Without a handler, it throws a failed job's error where nothing can catch it.
    const worker = await createWorker(LANGUAGES, OEM.LSTM_ONLY, { langPath, cacheMethod: 'none', errorHandler() {} });
    // Columns are told apart afterwards, from where the words stand.
    await worker.setParameters({ tessedit_pageseg_mode: PSM.SINGLE_BLOCK, thresholding_method: LOCAL_THRESHOLD });
    return worker;
  } finally {
    await rm(langPath, { recursive: true, force: true });
  }
}

function piecesOf({ words, bbox: { y0, y1 } }: Line): Piece[] {
  const isChinese = (text = ''): boolean => /\p{sc=Han}/u.test(text);
  // Tesseract's box hugs the ink, where a font's own has room above and below.
  const room = (y1 - y0) / (words.some(({ text }) => isChinese(text)) ? 10 : 4);
  return words.map(({ text, bbox }, index) => {
    const before = words[index - 1];
    // It places Chinese characters only roughly, so a small gap between two is none.
    const touches = before && isChinese(before.text) && isChinese(text) && bbox.x0 - before.bbox.x1 < 2 * (y1 - y0);
    return { text, left: touches ? before.bbox.x1 : bbox.x0, right: bbox.x1, top: y0 - room, bottom: y1 + room };
  });
}

async function attempt(picture: Uint8Array, angle: number): Promise<{ words: Piece[]; confidence: number }> {
  const { default: sharp } = await import('sharp');
  const { width, height } = (await sharp(picture).metadata()).autoOrient;
  const scale = Math.min(
    3,
    Math.sqrt(Math.min(Math.max(width * height, PIXELS.least), PIXELS.most) / (width * height)),
  );
  const side = Math.round(Math.max(width, height) * scale);
  const grey = sharp(picture)
    .autoOrient()
    .rotate(angle)
    .resize(side, side, { fit: 'inside' })
    .flatten({ background: 'white' })
    .greyscale();
  const [mean = 255] = await grey.clone().resize(1, 1, { fit: 'fill' }).raw().toBuffer();
  if (mean < DARK) grey.negate({ alpha: false });
  engine ??= startEngine();
  const { data } = await (await engine).recognize(
    await grey.png({ compressionLevel: 1 }).toBuffer(),
    { rotateAuto: true },
    { blocks: true },
  );
  const lines = (data.blocks ?? []).flatMap(({ paragraphs }) => paragraphs.flatMap((paragraph) => paragraph.lines));
  return { words: lines.flatMap(piecesOf), confidence: data.confidence };
}

/** The words in a picture, in English and Chinese, under a line that says how they were read. */
export async function recognise(picture: Uint8Array): Promise<string> {
  let best = await attempt(picture, 0);
  for (const angle of [90, 270, 180]) {
    if (best.confidence >= CONFIDENCE.good || best.words.length === 0) break;
    const turned = await attempt(picture, angle);
    if (turned.words.length > 0 && turned.confidence > Math.max(best.confidence, CONFIDENCE.good)) best = turned;
  }
  if (best.words.length === 0 || best.confidence < CONFIDENCE.least) return '[OCR found no text that it could read.]';
  return `[Read by OCR, which can mistake letters and figures:]\n${pageText(best.words)}`;
}

/** The OCR of one document, for as long as there is time. What it has read is not read again. */
export class Scanner {
  /** How many scans there was no time for. */
  unread = 0;
  private readonly deadline: number;
  private readonly hashes = new WeakMap<Uint8Array, string>();

  constructor(timeMs: number) {
    this.deadline = Date.now() + timeMs;
  }

  async read(file: Uint8Array, page: number, draw: () => Promise<Uint8Array>): Promise<string> {
    if (!this.hashes.has(file)) this.hashes.set(file, hash('sha256', file));
    const key = `${this.hashes.get(file)} ${page}`;
    const known = recognised.get(key);
    if (known) return known;
    if (Date.now() >= this.deadline) {
      this.unread += 1;
      return '[A scan that OCR has not reached yet. Reading the file again goes on from here.]';
    }
    const text = await recognise(await draw());
    recognised.set(key, text);
    return text;
  }
}
