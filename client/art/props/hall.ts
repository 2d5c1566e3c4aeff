import { GOLD, MARBLE, type Ramp, STONE } from '../palette.ts';
import { Pixels, range } from '../pixels.ts';
import { BOOK_PILE, table } from './furniture.ts';
import { type Prop, scatter } from './prop.ts';

const DRAGON_HEAD = `
  4..4........
  .4..4.......
  2.34443.....
  .334I1344.4.
  23333333444.
  .2332I.I.I..
  2.23333.....
  ...2.22.....`;

/** A dragon that flies to the right. */
export function dragon(scales: Ramp): Pixels {
  const [, shade, base, light] = scales;
  const picture = new Pixels(42, 20);
  const spine = (x: number): number => Math.round(9 + 4.2 * Math.sin(x / 3.1 + 1.2));
  for (const x of range(2, 31)) {
    const girth = x < 7 ? 2 : 4;
    picture.rect(x, spine(x), 2, girth, base).rect(x, spine(x) + girth, 1, 1, shade);
    if (x % 2) picture.dot(x, spine(x) - 1, light).dot(x, spine(x) + 1, light);
  }
  scatter(picture, Pixels.of('..3.. ..3.. .333. 4.4.4', scales), [6, 13], [24, 14]);
  return picture.grid(0, 11, '4.4 .4. 44. .4.', scales).grid(29, 1, DRAGON_HEAD, scales);
}

function throne(): Pixels {
  const half = new Pixels(32, 46);
  for (const [x, top, width] of [
    [0, 13, 9],
    [8, 8, 11],
    [18, 4, 16],
  ] as const) {
    half.bevel(x, top, width, 40 - top, GOLD).rect(x + 2, top + 3, width - 4, 30 - top, 'r');
    half.frame(x + 2, top + 3, width - 4, 30 - top, 'd').rect(x + 2, 35, width - 4, 3, 'g');
    for (const y of range(top + 5, 29, 6)) half.grid(x + 3, y, width > 9 ? '.GG.. G..G. G.GG. .g..g' : '.G. G.G .gg');
    for (const at of range(x, x + width - 2, 4)) half.grid(at, top - 2, '.yG. yGGg');
  }
  half.oval(20, 8, 24, 24, 'g').oval(21, 9, 22, 22, 'y').oval(22, 10, 20, 20, 'B').oval(24, 12, 16, 16, 'c');
  half.grid(27, 0, '...yy ..yoR .yGRR yGGGG');
  half.bevel(17, 29, 18, 16, GOLD).rect(20, 28, 12, 12, 'r').rect(20, 37, 12, 4, 'R').rect(19, 42, 13, 2, 'g');
  for (const x of range(20, 32, 3)) half.dot(x, 42, 'y');
  half.stamp(Pixels.of('.yy.. yGkG. GGGGg .gGg. .yGg. .yGg. .yGg. .yGg. yGGgg').outlined(), 14, 26);
  return half.mirrored().outlined();
}

function ceremonialFan(): Pixels {
  const fan = new Pixels(15, 38).rect(7, 14, 1, 22, 'G').grid(4, 35, '..yGg.. .yGGgg. yGGGggg').oval(0, 0, 15, 16, 'J');
  for (const [x, y] of [
    [1, 9],
    [1, 4],
    [4, 1],
    [10, 1],
    [13, 4],
    [13, 9],
    [7, 0],
  ] as const)
    fan.line(7, 14, x, y, 'l').grid(x, y + 1, 'y b');
  return fan.grid(5, 12, '.yGg. yGRGg .Ggg.').outlined();
}

function pennant(frame: number): Pixels {
  const flag = new Pixels(11, 34).rect(5, 2, 1, 29, 'w').grid(4, 0, '.y. yGg').grid(2, 31, '.pppSS. ppSSSss SSsssss');
  for (const y of range(4, 22)) {
    const x = 2 + Math.round((Math.sin(y / 4 - (frame * Math.PI) / 2) * (y - 4)) / 14);
    flag.grid(x, y, y > 19 ? 'G.G.G.G' : y % 6 < 2 && y > 5 ? 'GRyyGrg' : y % 6 === 2 ? 'GRRyRrg' : 'GRRRRrg');
  }
  return flag.rect(1, 3, 9, 1, 'G').outlined();
}

const CRANE = `
  ...RR.....
  .ggIkI....
  g...II....
  .....a....
  ....aa....
  ....a.....
  ...Ip.....
  ...IIIIp..
  ...IIIppp.
  ....IpppSa
  .....pSSaa
  .....g.g.a
  .....g.g..
  .....g.g..
  ...yGGGgg.
  ...GGgggd.`;

const LION = `
  ...23.23.23...
  ..2332332332..
  .232444444231.
  .324114411421.
  2324I1441I4221
  .324441144321.
  2324111111421.
  .2241IRRI1321.
  ..2244444321..
  ..RRRRyGRrr.32
  ..4432Gg443132
  ..443211443221
  .yG4321144321.
  yGGg321443321.
  .gg4421444221.`;

function lion(): Pixels {
  const picture = new Pixels(16, 23)
    .bevel(0, 14, 16, 9, MARBLE)
    .rect(0, 17, 16, 1, 's')
    .grid(4, 19, 'SS.SS.SS S..SS..S');
  return picture.grid(1, 0, LION, STONE).outlined();
}

const INCENSE_BURNER = `
  .........43.........
  ........4332........
  .4.....443322.....2.
  .43..4443333222..32.
  ..4433333333333222..
  ......41o1o1o2......
  ......41y1y1y2......
  43.44443333333222.32
  3.3.122222222111.2.2
  .334443333333322222.
  ...44323232323221...
  ...43333333333221...
  ....333333332221....
  .....2222222111.....
  ....43...32...32....
  ....43...21...32....
  ...443........322...`;

function balustrade(width: number): Pixels {
  const rail = new Pixels(width, 11).rect(0, 3, width, 2, 'I').rect(0, 5, width, 1, 'S');
  rail.rect(0, 7, width, 3, 'p').rect(0, 10, width, 1, 'S');
  for (const x of range(0, width, 12)) {
    rail.grid(x, 0, `.I. IIp .S. ${'IpS '.repeat(8)}`).rect(x + 7, 6, 1, 1, 'p');
    rail.rect(x + 5, 8, 5, 1, 'S');
  }
  return rail.outlined('s');
}

export const HALL_PROPS = {
  throne: { draw: throne },
  ceremonialFan: { draw: ceremonialFan },
  dragonMural: {
    draw: () =>
      new Pixels(48, 26)
        .bevel(0, 0, 48, 26, GOLD)
        .rect(2, 2, 44, 22, 'b')
        .frame(2, 2, 44, 22, 'n')
        .grid(5, 4, '.BB.. BccBB')
        .grid(37, 18, '..BB. BBccB')
        .stamp(dragon(GOLD), 3, 3)
        .outlined(),
  },
  pennant: { depth: 2, base: 6, loop: [4, 260], draw: pennant },
  memorialTable: {
    depth: 8,
    draw: () => {
      const picture = table(30, 3, GOLD).grid(22, 1, BOOK_PILE);
      return scatter(picture, Pixels.of('WIIRIIW WpprppW').outlined(), [2, 5], [11, 5], [6, 2]).outlined();
    },
  },
  crane: { depth: 3, draw: () => Pixels.of(CRANE).outlined() },
  lion: { depth: 7, draw: lion },
  incenseBurner: { depth: 5, draw: () => Pixels.of(INCENSE_BURNER, GOLD).outlined() },
  balustrade: { draw: () => balustrade(87) },
} satisfies Record<string, Prop>;
