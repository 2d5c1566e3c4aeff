import { type Ink, LAPIS, VERMILION } from './palette.ts';
import { eachInOval, Pixels } from './pixels.ts';

/** A 9 x 9 picture in a balloon that points down at a head. */
const balloon =
  (picture: string, paper: Ink = 'I') =>
  (): Pixels =>
    new Pixels(13, 15)
      .rect(1, 0, 11, 13, paper)
      .rect(0, 1, 13, 11, paper)
      .light(1, 12, 11, 1, -3)
      .grid(5, 13, '111 .1.', [paper])
      .grid(2, 2, picture)
      .outlined('k');

const thought = (frame: number): Pixels => {
  const cloud = new Pixels(17, 14)
    .oval(0, 2, 9, 8, 'I')
    .oval(4, 0, 9, 11, 'I')
    .oval(8, 2, 9, 8, 'I')
    .rect(5, 12, 2, 2, 'I');
  for (const dot of [0, 1, 2]) cloud.rect(3 + dot * 4, dot === frame % 3 ? 4 : 5, 2, 2, 'b');
  return cloud.outlined('k');
};

const snore = (frame: number): Pixels => {
  const letters = new Pixels(19, 17).stamp(Pixels.of('IIII ..I. .I.. IIII').outlined('n'), 3, 11 - (frame % 2));
  return letters.stamp(Pixels.of('IIIIII ....I. ...I.. ..I... .I.... IIIIII').outlined('n'), 9, 3 + (frame % 2));
};

/** The emperor's seal, which throbs while it is awaited. */
const seal = (frame: number): Pixels => {
  const face = new Pixels(13, 13)
    .rect(0, 0, 13, 13, frame % 2 ? 'o' : 'R')
    .frame(1, 1, 11, 11, 'I')
    .rect(5, 3, 3, 4, 'I')
    .rect(5, 8, 3, 2, 'I');
  const picture = new Pixels(21, 18).stamp(face.outlined('m'), 3, 3);
  return frame % 2 ? picture.frame(2, 2, 17, 17, 'y').grid(0, 0, 'y. .y').grid(19, 0, '.y y.') : picture;
};

const CROSS = 'RR.....RR RRR...RRR .RRR.RRR. ..RRRRR.. ...RRR... ..RRRRR.. .RRR.RRR. RRR...RRR RR.....RR';

/** A cross, with stars that circle the head below it. */
function daze(frame: number): Pixels {
  const picture = new Pixels(31, 25).stamp(balloon(CROSS)(), 8, 0);
  const star = Pixels.of('.y. yIy .y.').outlined();
  for (const lead of [0, 3]) {
    const angle = ((frame + lead) * Math.PI) / 3 + 0.4;
    picture.stamp(star, Math.round(17 + 8 * Math.cos(angle)), Math.round(17 + 2 * Math.sin(angle)));
  }
  return picture;
}

/** What floats over a head. */
export const SIGNS = {
  thought,
  snore,
  seal,
  cross: daze,
  hourglass: balloon('.WWWWWWW. ..BcccB.. ..BGGGB.. ...BGB... ....G.... ...BcB... ..BcGcB.. ..BGGGB.. .WWWWWWW.'),
  paused: balloon('......... .bbb.bbb. .bbb.bbb. .bbb.bbb. .bbb.bbb. .bbb.bbb. .bbb.bbb. .bbb.bbb.'),
  brush: balloon('.......rR ......rRr .....rRr. ....rRr.. ...gGr... ..aag.... .aak..... .kk...... k..kkkkkk', 'y'),
  book: balloon('......... bbbb.bbbb bIIIbIIIb bssIbIssb bIIIbIIIb bssIbIssb bIIIbIIIb bbbbbbbbb ....b....', 'y'),
  lens: balloon('..bbb.... .bIccb... bIccccb.. bcccccb.. bcccccb.. .bcccb... ..bbbWW.. ......WW. .......WW', 'y'),
  command: balloon('aaaaaaaaa kkkkkkkkk klkkkkkkk kklkkkkkk kkklkkkkk kklkkkkkk klkklllkk kkkkkkkkk', 'y'),
  chart: balloon('.......JJ .......JJ ....RR.JJ ....RR.JJ .BB.RR.JJ .BB.RR.JJ .BB.RR.JJ .BB.RR.JJ kkkkkkkkk', 'y'),
  bin: balloon('...aaa... aaaaaaaaa ......... .aaaaaaa. .aSaSaSa. .aSaSaSa. .aSaSaSa. .aSaSaSa. ..aaaaa..', 'y'),
  globe: balloon('..bbbbb.. .bJJBBBb. bJJJBBJBb bBJBBJJJb bBBBBJJJb bBJJBBJBb bBJJBBBBb .bBJBBBb. ..bbbbb..', 'y'),
  cog: balloon('...aaa... .a.aaa.a. ..aaaaa.. aaaa.aaaa aaa...aaa aaaa.aaaa ..aaaaa.. .a.aaa.a. ...aaa...', 'y'),
} satisfies Record<string, (frame: number) => Pixels>;

export type SignName = keyof typeof SIGNS;

const SCROLL = `
  .y..................y.
  4321111111111111111432
  432IIIIIIIIIIIIIIII432
  432IsIssIsIssIsIIIp432
  432IsIIsIsIIsIsIIIp432
  432IIIssIIIssIsIIIp432
  432IsIIsIsIIsIIIRRp432
  432IsIssIsIIIIIIRRp432
  432pppppppppppppppp432
  4321111111111111111432
  .G..................G.`;

/** What passes between people, and what marks them. */
export const MARKS = {
  scroll: () => Pixels.of(SCROLL, LAPIS).outlined('k'),
  edict: () =>
    Pixels.of(SCROLL.replaceAll('I', 'y').replaceAll('p', 'G').replaceAll('s', 'r'), VERMILION).outlined('k'),
  rework: () => Pixels.of(SCROLL.replaceAll('s', 'I'), VERMILION).grid(6, 1, CROSS).outlined('k'),
  rejected: () =>
    new Pixels(19, 19)
      .rect(0, 0, 19, 19, 'I')
      .frame(0, 0, 19, 19, 'R')
      .frame(1, 1, 17, 17, 'R')
      .grid(5, 5, CROSS)
      .outlined('m'),
  approved: () =>
    new Pixels(17, 17)
      .oval(0, 0, 17, 17, 'J')
      .grid(4, 5, '.......II ......III II...III. III.III.. .IIIII... ..III.... ...I.....')
      .outlined(),
  tally: () =>
    Pixels.of('...R... .JJJJJ. lJJJJJj lyyyyGj lykkkGj lyyyyGj lykkyGj lyyyyGj lykkkGj lyyyyGj .jjjjj.').outlined('k'),
  ring: () => {
    const ring = new Pixels(28, 12);
    eachInOval(0, 0, 28, 12, (x, y, across, down) => Math.hypot(across, down) > 0.78 && ring.dot(x, y, 'y'));
    return ring.outlined();
  },
} satisfies Record<string, () => Pixels>;

export type MarkName = keyof typeof MARKS;
