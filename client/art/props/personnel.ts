import { cycle } from '../chance.ts';
import { GARMENTS } from '../figure/bodies.ts';
import { HATS, type Hat } from '../figure/heads.ts';
import { JADE, LAPIS, PLUM, VERMILION, WOOD } from '../palette.ts';
import { Pixels, range } from '../pixels.ts';
import { table } from './furniture.ts';
import type { Prop } from './prop.ts';

/** Who reports to whom: a portrait over a row of portraits, joined by red cord. */
function rankChart(): Pixels {
  const chart = new Pixels(45, 21).rect(0, 0, 45, 21, 'p').frame(0, 0, 45, 21, 'W');
  const portrait = '.aaa. aaaaa .HHH. .HHH. 33332 33332';
  chart.rect(6, 10, 33, 1, 'R').rect(22, 8, 1, 2, 'R').grid(20, 2, portrait, PLUM);
  for (const index of range(0, 5))
    chart.rect(6 + index * 8, 10, 1, 3, 'R').grid(4 + index * 8, 13, portrait, cycle([JADE, VERMILION, LAPIS], index));
  return chart.outlined();
}

function namePlaques(): Pixels {
  const board = new Pixels(23, 19).bevel(0, 0, 23, 19, WOOD).rect(1, 1, 21, 17, 'w');
  for (const x of range(2, 20, 4))
    for (const y of [2, 10])
      board.grid(x, y, '111 111 iki iii iki iki iiH', [cycle(['J', 'R', 'J', 'B'] as const, x / 4 + y)]);
  return board.outlined();
}

function hatStand({ crown, wing = '.' }: Hat): Pixels {
  const stand = new Pixels(24, 19).rect(11, 7, 2, 10, 't').rect(8, 17, 8, 2, 'W');
  const side = Pixels.of(wing, LAPIS);
  return stand
    .grid(6, 0, crown, [...LAPIS, 'G'])
    .stamp(side, 6 - side.width, 4)
    .stamp(side.flipped(), 18, 4)
    .outlined();
}

export const PERSONNEL_PROPS = {
  rankChart: { draw: rankChart },
  namePlaques: { draw: namePlaques },
  hatStand: { depth: 3, base: 10, draw: () => hatStand(HATS.roundWings) },
  robeRack: {
    depth: 3,
    draw: () =>
      new Pixels(26, 25)
        .rect(2, 1, 1, 22, 'W')
        .rect(23, 1, 1, 22, 'W')
        .rect(0, 23, 5, 2, 'W')
        .rect(21, 23, 5, 2, 'W')
        .rect(0, 2, 26, 1, 'G')
        .bevel(3, 2, 20, 7, VERMILION)
        .rect(3, 2, 1, 7, 'G')
        .rect(22, 2, 1, 7, 'G')
        .grid(7, 8, GARMENTS.robe, [...VERMILION, 'G'])
        .grid(7, 2, GARMENTS.robe, [...VERMILION, 'G'])
        .rect(7, 13, 12, 1, 'R')
        .outlined(),
  },
  sealTable: {
    depth: 8,
    draw: () => {
      const seal = '..43.. .4332. ..32.. 443332 433322 RRRrrr';
      return table(24, 4)
        .stamp(Pixels.of(seal, JADE).outlined(), 1, 1)
        .stamp(Pixels.of(seal, ['d', 'g', 'G', 'y']).outlined(), 9, 0)
        .grid(18, 6, '.III. IRRRp .ppp.')
        .outlined();
    },
  },
} satisfies Record<string, Prop>;
