import { VERMILION } from '../palette.ts';
import { Pixels, range } from '../pixels.ts';
import { table } from './furniture.ts';

import type { Prop } from './prop.ts';

const SMALL_BELL = '..g.. .yGg. .yGg. .yGg. yGGgg ..d..';
const LARGE_BELL = '...gg... ..yGGg.. .yGGGgg. .ygGgGd. .yGGGgg. .yGGGgg. yyGGGggg Gggggddd ...dd...';

function bellRack(): Pixels {
  const rack = new Pixels(44, 29);
  for (const x of [2, 40])
    rack
      .rect(x, 2, 2, 25, 'r')
      .rect(x, 2, 1, 25, 'R')
      .grid(x - 2, 26, '.yGGg. yGGggg gggddd');
  for (const y of [2, 13])
    rack
      .rect(0, y, 44, 2, 'r')
      .rect(0, y, 44, 1, 'R')
      .grid(0, y - 2, 'y. yG Gg gg')
      .grid(42, y - 2, '.G GG Gg gg');
  for (const x of range(6, 36, 7)) rack.grid(x - 1, 4, SMALL_BELL);
  for (const x of range(7, 36, 11)) rack.grid(x, 15, LARGE_BELL);
  return rack.outlined();
}

function hangingScroll(picture: string): Pixels {
  const scroll = new Pixels(11, 19).rect(1, 0, 9, 19, 'c', -2).rect(2, 2, 7, 15, 'I');
  return scroll.rect(0, 0, 11, 1, 'W').rect(0, 18, 11, 1, 'W').grid(3, 3, picture).outlined();
}

export const RITES_PROPS = {
  bellRack: { depth: 4, draw: bellRack },
  calligraphy: {
    draw: () => hangingScroll('..a.. aaaaa ..a.. .a.a. a...a ..... a.aaa ..a.a a.aaa a.a.. aaaaa ..... ....R'),
  },
  inkPainting: {
    draw: () => hangingScroll('...RR ...RR ..... .s... .sS.. sSS.s sSSsS SS.sS ...SS .j... jJj.. .w.cc ccc..'),
  },
  gong: {
    depth: 3,
    draw: () =>
      new Pixels(19, 22)
        .frame(1, 1, 17, 22, 'R')
        .rect(0, 0, 19, 2, 'r')
        .rect(7, 2, 1, 3, 'p')
        .rect(11, 2, 1, 3, 'p')
        .oval(3, 4, 13, 13, 'g')
        .oval(4, 5, 11, 11, 'G')
        .oval(7, 8, 5, 5, 'g')
        .oval(7, 8, 4, 4, 'y')
        .bevel(0, 19, 4, 3, VERMILION)
        .bevel(15, 19, 4, 3, VERMILION)
        .outlined(),
  },
  zither: {
    depth: 8,
    draw: () => {
      const picture = table(26, 1).rect(1, 0, 24, 7, 'm').rect(1, 0, 24, 1, 'r');
      for (const y of [1, 3, 5]) picture.rect(3, y, 20, 1, 'H').dot(7 + y * 2, y, 'I');
      return picture.rect(3, 0, 1, 7, 'G').rect(22, 0, 1, 7, 'G').outlined();
    },
  },
} satisfies Record<string, Prop>;
