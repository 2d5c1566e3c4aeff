import { noise } from '../chance.ts';

import { VERMILION } from '../palette.ts';
import { Pixels, range } from '../pixels.ts';
import { table } from './furniture.ts';
import type { Prop } from './prop.ts';

const BLADES = [
  '..I.. ..I.. .IpS. .IpS. ..S.. .oRr. .R.r.',
  'I.I.I I.I.S I.p.S IppSS ..S.. ..G..',
  '..I.. ..II. ..IpS ..IpS ..IpS ..pS. .yGg.',
  '..I.. I.W.S IpSSS IpSSS I.W.S ..R..',
  '..I.. ..I.. .IpS. .IpS. ..S.. .oRr. .R.r.',
];

function weaponRack(): Pixels {
  const rack = new Pixels(35, 30);
  for (const y of [15, 25]) rack.rect(0, y, 35, 2, 'r').rect(0, y, 35, 1, 'R');
  for (const x of [0, 33]) rack.rect(x, 12, 2, 18, 'r').rect(x, 12, 2, 1, 'G');
  BLADES.forEach((blade, index) => {
    rack.rect(5 + index * 6, 5, 1, 23, 't').grid(3 + index * 6, index % 2, blade);
  });
  return rack.outlined();
}

function mapTable(): Pixels {
  const picture = new Pixels(38, 19).stamp(table(38, 0), 0, 6).rect(0, 2, 38, 5, 'W').rect(0, 2, 38, 1, 't');
  picture.rect(2, 3, 34, 9, 'H');
  for (const x of range(2, 36)) {
    picture.rect(x, Math.round(7 + 2.4 * Math.sin(x / 4)), 1, 2, 'B');
    if (noise(x, 3) < 0.25 && x < 33) picture.grid(x, Math.sin(x / 4) > 0 ? 3 : 9, '.J. JJj');
  }
  return picture.grid(4, 0, 'wRRR wRR. w... w... w...').grid(30, 1, 'wBBB wBB. w... w... w...').outlined();
}

function banner(frame: number): Pixels {
  const picture = new Pixels(19, 36).rect(1, 3, 1, 31, 't').grid(0, 0, '.I. .p. yGg').grid(0, 34, 'SSs ssa');
  for (const x of range(0, 16)) {
    const wave = Math.round(Math.sin(x / 2.5 - (frame * Math.PI) / 2) * Math.min(1, x / 4));
    const top = 4 + Math.floor(x * 0.4) + wave;
    const height = 15 - Math.floor(x * 0.85);
    picture
      .rect(2 + x, top, 1, height, 'R', wave * 2)
      .dot(2 + x, top, 'G')
      .rect(2 + x, top + height - 1, 1, 1 + (x % 2), 'G');
  }
  return picture.grid(4, 9, '.yy. yGGy yGGy .yy.').outlined();
}

export const WAR_PROPS = {
  weaponRack: { depth: 4, draw: weaponRack },
  mapTable: { depth: 10, draw: mapTable },
  banner: { depth: 2, base: 16, loop: [4, 200], draw: banner },
  warDrum: {
    depth: 4,
    draw: () => {
      const drum = new Pixels(19, 25)
        .line(5, 14, 2, 24, 'w')
        .line(6, 14, 3, 24, 'W')
        .line(13, 14, 16, 24, 'w')
        .line(12, 14, 15, 24, 'W');
      drum.rect(3, 21, 13, 1, 'W').ball(0, 0, 19, 19, VERMILION).oval(3, 3, 13, 13, 'H').oval(4, 4, 10, 10, 'i');
      for (const stud of range(0, 12))
        drum.dot(9.5 + 8 * Math.cos((stud * Math.PI) / 6), 9.5 + 8 * Math.sin((stud * Math.PI) / 6), 'y');
      return drum.grid(7, 7, '.RRR. R...R R.R.R R..R. .R...').outlined();
    },
  },
  target: {
    depth: 3,
    draw: () =>
      new Pixels(17, 20)
        .line(5, 10, 2, 19, 'W')
        .line(9, 10, 12, 19, 'W')
        .oval(0, 0, 15, 15, 'g')
        .oval(1, 1, 13, 13, 'I')
        .oval(3, 3, 9, 9, 'R')
        .oval(5, 5, 5, 5, 'I')
        .oval(6, 6, 3, 3, 'R')
        .line(8, 7, 14, 4, 'w')
        .grid(14, 2, '.c. ccB .B.')
        .outlined(),
  },
  crossedSwords: {
    draw: () => {
      const sword = new Pixels(19, 17)
        .line(0, 0, 13, 13, 'I')
        .line(1, 0, 13, 12, 'S')
        .line(11, 15, 15, 11, 'G')
        .line(14, 14, 16, 16, 'r');
      return new Pixels(19, 17)
        .stamp(sword, 0, 0)
        .stamp(sword.flipped(), 0, 0)
        .ball(5, 4, 9, 10, VERMILION)
        .grid(8, 7, '.y. yGg .g.')
        .outlined();
    },
  },
} satisfies Record<string, Prop>;
