import { noise } from '../chance.ts';
import { GOLD, VERMILION, WOOD } from '../palette.ts';
import { Pixels, range } from '../pixels.ts';
import { BOOK_PILE, INGOT, table } from './furniture.ts';
import { type Prop, scatter } from './prop.ts';

function abacus(): Pixels {
  const picture = new Pixels(35, 19).bevel(0, 0, 35, 19, WOOD).rect(2, 2, 31, 15, 'e').rect(2, 7, 31, 1, 't');
  for (const x of range(3, 32, 5)) {
    const counted = Math.floor(noise(x) * 4);
    picture.rect(x + 1, 2, 1, 15, 't').grid(x, counted % 2 ? 2 : 5, 'ooRr RRrr');
    for (const bead of range(0, 3)) picture.grid(x, 8 + bead * 2 + (bead < counted ? 0 : 3), 'yyGg Gggd');
  }
  return picture.outlined();
}

function coinHeap(frame: number): Pixels {
  const heap = new Pixels(28, 18);
  for (const y of range(0, 16, 2)) {
    const reach = Math.min(12, 2 + y * 0.85);
    for (const x of range(Math.round(12 - reach), 13 + reach, 3))
      heap.grid(x, y + Math.round(noise(x, y)), x > 14 + y / 4 ? 'GGg ggd' : noise(y, x) < 0.5 ? 'yyG Ggg' : 'yGG ggd');
  }
  const glint = [
    [9, 4],
    [17, 9],
    [5, 11],
  ][frame];
  return (glint ? heap.grid(glint[0] ?? 0, glint[1] ?? 0, '.I. III .I.') : heap).outlined();
}

function chest(): Pixels {
  const picture = new Pixels(20, 20)
    .bevel(1, 0, 18, 9, VERMILION)
    .rect(3, 2, 14, 6, 'm')
    .bevel(0, 10, 20, 10, VERMILION);
  picture.rect(1, 8, 18, 3, 'g');
  scatter(picture, Pixels.of(INGOT), [7, 4], [3, 6], [11, 6], [1, 8], [7, 8], [13, 8]);
  return picture
    .rect(0, 11, 20, 1, 'y')
    .rect(3, 12, 1, 8, 'G')
    .rect(16, 12, 1, 8, 'G')
    .grid(8, 12, 'yGGg GkkG .Gg.')
    .outlined();
}

export const REVENUE_PROPS = {
  abacus: { draw: abacus },
  coinHeap: { depth: 7, loop: [6, 280], draw: coinHeap },
  chest: { depth: 7, draw: chest },
  greatCoin: {
    draw: () =>
      new Pixels(17, 17)
        .oval(0, 0, 17, 17, 'g')
        .ball(0, 0, 16, 16, GOLD)
        .frame(5, 5, 7, 7, 'g')
        .rect(6, 6, 5, 5, 'e')
        .rect(7, 2, 3, 2, 'g')
        .rect(7, 13, 3, 2, 'g')
        .rect(2, 7, 2, 3, 'g')
        .rect(13, 7, 2, 3, 'g')
        .outlined(),
  },
  ingotTable: {
    depth: 8,
    draw: () => {
      const picture = table(24, 5).grid(17, 4, BOOK_PILE);
      return scatter(picture, Pixels.of(INGOT).outlined(), [5, 1], [1, 5], [9, 5]).outlined();
    },
  },
  moneyBag: {
    depth: 4,
    draw: () =>
      new Pixels(11, 12)
        .ball(0, 3, 11, 9, ['w', 't', 'H', 'i'])
        .grid(3, 0, 'HiHHt .HHt. .RRr.')
        .grid(4, 6, 'gGg GdG gGg')
        .outlined(),
  },
} satisfies Record<string, Prop>;
