import { cycle } from '../chance.ts';
import { BLOSSOM, JADE, LAPIS, PLUM, type Ramp, STONE, VERMILION } from '../palette.ts';
import { Pixels, range } from '../pixels.ts';
import { type Prop, scatter } from './prop.ts';

/** A bare table, with `headroom` clear rows above it for what stands on it. */
export function table(width: number, headroom: number, cloth?: Ramp): Pixels {
  const picture = new Pixels(width, headroom + 13);
  picture.rect(1, headroom + 7, width - 2, 3, 'w').rect(0, headroom, width, 7, 'W', 1);
  picture
    .rect(0, headroom, width, 1, 't')
    .rect(0, headroom + 6, width, 1, 't')
    .rect(0, headroom + 7, width, 1, 'e');
  for (const x of [1, width - 4]) picture.grid(x, headroom + 8, 'Www Ww. Ww. Ww. Www');
  if (!cloth) return picture;
  picture.rect(5, headroom, width - 10, 7, cloth[2]).rect(5, headroom + 7, width - 10, 5, cloth[1]);
  picture.rect(5, headroom + 6, width - 10, 1, cloth[3]).rect(5, headroom + 11, width - 10, 1, 'g');
  return picture.grid(width / 2 - 2, headroom + 8, '.GG. G..G .GG.');
}

export const BOOK_PILE = '.BBBBb .ppppS RRRRr. ppppS. JJJJJj pppppS';
export const INGOT = 'y.yy.G yyGGGg .Gggg.';

const desk = (cloth: Ramp | undefined, width = 30): Prop => ({
  depth: 8,
  draw: () =>
    table(width, 2, cloth)
      .grid(width / 2 - 5, 3, 'IIIIIIIIIp IsIsIsIIIp IsIsIIIIIp IIIsIIIRIp')
      .grid(1, 0, BOOK_PILE)
      .grid(width - 5, 0, 't.W t.W cBb cBb ... akk kkk')
      .outlined(),
});

export function pillar(height: number): Pixels {
  const picture = new Pixels(8, height);
  for (const y of range(0, height)) picture.grid(1, y, 'RoRRrr');
  for (const y of [2, height - 8]) picture.grid(1, y, 'GyGGgg');
  return picture.grid(0, height - 4, '.pIppSS. pIppSSSs SpSSSSss .ssssss.');
}

function lantern(frame: number): Pixels {
  const glow = cycle(['y', 'G', 'y', 'I'] as const, frame);
  const grid = '...gg... ..GyGg.. .RoooRr. Ro111oRr Ro111oRr RRo1oRrr .RRRRrr. ..GGgg..';
  return new Pixels(10, 14).stamp(Pixels.of(grid, [glow]).outlined(), 0, 0).grid(4 + (frame >> 1), 10, 'G R R r');
}

function pot(crown: Pixels): Pixels {
  const picture = new Pixels(crown.width, crown.height + 8).stamp(crown, 0, 0);
  const porcelain = '.IIIIpp. ..IBpS.. .IBIBpS. IBIIIBpS IIBBBppS .IIIppS. ..BBbb.. .IIIppS.';
  return picture.grid(crown.width / 2 - 4, crown.height, porcelain).outlined();
}

export const FURNITURE = {
  greenDesk: desk(JADE),
  redDesk: desk(VERMILION),
  blueDesk: desk(LAPIS),
  plumDesk: desk(PLUM),
  plainDesk: { ...desk(undefined, 26), flame: 16 },
  pillar: { depth: 4, draw: () => pillar(44).stamp(Pixels.of('GyyGGGgg bBcBBBbn .jJJjjf.'), 0, 0).outlined() },
  lantern: { loop: [4, 260], flame: 9, draw: lantern },
  lampStand: {
    depth: 3,
    loop: [4, 220],
    flame: 19,
    draw: (frame) =>
      Pixels.of(
        `...Gg... .rRRRrr. rRRRRrrr .r1IIyr. .r1I1Gr. .ry11Gr. .rGyGGr. .rrrrrr. G..Ww..G R..Ww..R
         ${'...Ww... '.repeat(9)} ..WWww.. .WWWwww.`,
        [cycle(['y', 'I', 'y', 'G'] as const, frame)],
      ).outlined(),
  },
  plumVase: {
    depth: 4,
    base: 8,
    draw: () => {
      const sprig = new Pixels(14, 12).line(7, 11, 4, 5, 'W').line(7, 11, 9, 4, 'W');
      const blossom = Pixels.of('.44. 4I43 4R33 .33.', BLOSSOM);
      return pot(scatter(sprig, blossom, [0, 2], [4, 0], [8, 1], [9, 5], [2, 5], [5, 3]));
    },
  },
  bonsai: {
    depth: 4,
    base: 8,
    draw: () =>
      pot(
        new Pixels(16, 12)
          .grid(6, 4, '..Ww .Ww. Ww.. Ww.. .Ww. .Ww. .Ww. WWww')
          .ball(5, 0, 9, 5, JADE)
          .ball(0, 4, 8, 4, JADE)
          .ball(10, 6, 6, 3, JADE),
      ),
  },
  scrollJar: {
    depth: 4,
    draw: () =>
      new Pixels(10, 15)
        .grid(1, 0, '...W.... W..Ip..W Ip.Ip.Ip Ip.RrIp. .IpIpIp. .RrIpBb. .IpIpIp.')
        .ball(0, 6, 10, 9, LAPIS)
        .rect(1, 6, 8, 1, 'I')
        .grid(2, 9, '.I..I. I.II.I')
        .outlined(),
  },
  window: {
    draw: () => {
      const frame = new Pixels(21, 15).bevel(0, 0, 21, 15, VERMILION).rect(2, 2, 17, 11, 'y', 4);
      for (const x of [2, 11])
        frame.grid(
          x,
          2,
          '.r....r. rrrrrrrr .r....r. .r.rr.r. .r.rr.r. rrr..rrr .r.rr.r. .r.rr.r. .r....r. rrrrrrrr .r....r.',
        );
      return frame.rect(10, 1, 1, 13, 'm').outlined();
    },
  },
  stoneLantern: {
    depth: 4,
    base: 8,
    loop: [2, 330],
    flame: 12,
    draw: (frame) =>
      Pixels.of(
        `....43.... ...4432... 4.443322.2 4433332222 ..111111.. ..35I552.. ..355G52.. ..3G5GG2.. .44333222.
         ...1111... ....43.... ....43.... ....43.... ...4332... .44333222. .33322221.`,
        [...STONE, frame ? 'y' : 'G'],
      ).outlined(),
  },
} satisfies Record<string, Prop>;
