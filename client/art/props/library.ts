import { noise, pick } from '../chance.ts';
import { GOLD, JADE, LAPIS, MARBLE, VERMILION, WOOD } from '../palette.ts';
import { Pixels, range } from '../pixels.ts';
import { BOOK_PILE } from './furniture.ts';
import type { Prop } from './prop.ts';

const CASES = 4;
const SHELVES = 3;
const BOOKS_PER_SHELF = 11;
const PLACES = CASES * SHELVES * BOOKS_PER_SHELF;
/** The classics, which are there before the vault holds anything, so that an empty library still looks like one. */
const CLASSICS = 60;

/** One more book for each of the first memories, then ever fewer: the shelves are full at about ten thousand. */
export const booksFor = (memories: number): number =>
  Math.min(PLACES, CLASSICS + Math.min(memories, Math.ceil(10.4 * Math.log(1 + memories / 10))));

export function bookcases(books: number): Pixels {
  const picture = new Pixels(CASES * 26, 30);
  for (const bookcase of range(0, CASES)) {
    const left = bookcase * 26;
    picture.bevel(left, 0, 26, 30, WOOD);
    for (const shelf of range(0, SHELVES)) {
      const bottom = 27 - shelf * 9;
      picture.rect(left + 2, bottom - 7, 22, 7, 'e').rect(left + 2, bottom, 22, 1, 't');
      const row = bookcase * SHELVES + shelf;
      for (const place of range(0, BOOKS_PER_SHELF)) {
        if (place * CASES * SHELVES + ((row * 5) % (CASES * SHELVES)) >= books) break;
        const [, shade, base] = pick([LAPIS, VERMILION, JADE, GOLD, MARBLE, LAPIS], noise(row, place));
        const height = noise(place, row, 2) < 0.6 ? 6 : 5;
        const x = row % 2 ? left + 2 + place * 2 : left + 22 - place * 2;
        picture
          .rect(x, bottom - height, 1, height, base, 2)
          .rect(x + 1, bottom - height, 1, height, shade)
          .dot(x, bottom - height + 1, 'y');
      }
    }
  }
  return picture.outlined();
}

export const LIBRARY_PROPS = {
  bookcases: { depth: 5, draw: () => bookcases(booksFor(0)) },
  bookStack: {
    depth: 4,
    draw: () => new Pixels(13, 12).grid(0, 0, BOOK_PILE).grid(1, 6, BOOK_PILE).grid(7, 6, BOOK_PILE).outlined(),
  },
} satisfies Record<string, Prop>;
