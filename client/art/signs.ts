import { GOLD, type Ink, LAPIS, VERMILION } from './palette.ts';
import { draft } from './papers.ts';
import { eachInOval, Pixels, range } from './pixels.ts';
import { webPage } from './props/instruments.ts';

/** Lifts a sign off the furniture behind it, with a black edge and a shadow. */
function lifted(sign: Pixels): Pixels {
  const edged = sign.outlined('k');
  const picture = new Pixels(edged.width + 4, edged.height + 1);
  for (const y of range(0, edged.height))
    for (const x of range(0, edged.width)) if (edged.at(x, y)) picture.light(x + 3, y + 1, 2, 1, -6);
  return picture.stamp(edged, 2, 0);
}

/** A 9 x 9 picture in a balloon that points down at a head. It bobs, as furniture does not. */
const balloon =
  (picture: string, rim: Ink = 'S') =>
  (frame = 0): Pixels => {
    const sign = new Pixels(15, 19).rect(2, 0, 11, 15, rim).rect(0, 2, 15, 11, rim).rect(1, 1, 13, 13, rim);
    sign
      .rect(3, 1, 9, 13, 'I')
      .rect(1, 3, 13, 9, 'I')
      .rect(2, 2, 11, 11, 'I')
      .grid(5, 15, '11111 .111. ..1..', [rim])
      .grid(3, 3, picture);
    return lifted(new Pixels(15, 19).stamp(sign, 0, frame % 2));
  };

const thought = (frame: number): Pixels => {
  const cloud = new Pixels(17, 14)
    .oval(0, 2, 9, 8, 'I')
    .oval(4, 0, 9, 11, 'I')
    .oval(8, 2, 9, 8, 'I')
    .rect(5, 12, 2, 2, 'I');
  for (const dot of [0, 1, 2]) cloud.rect(3 + dot * 4, dot === frame % 3 ? 4 : 5, 2, 2, 'b');
  return lifted(cloud);
};

/** The emperor's seal, which throbs while it is awaited. */
function seal(frame: number): Pixels {
  const face = new Pixels(17, 20)
    .grid(6, 16, 'IIIII .III. ..I..')
    .oval(0, 0, 17, 17, 'I')
    .oval(1, 1, 15, 15, frame % 2 ? 'o' : 'R');
  face.rect(7, 3, 3, 7, 'I').rect(7, 12, 3, 2, 'I');
  const swell = frame % 2 ? 0 : 2;
  const halo = new Pixels(25, 26).oval(swell, swell, 25 - swell * 2, 25 - swell * 2, frame % 2 ? 'y' : 'o');
  return halo.stamp(lifted(face), 1, 3);
}

const CROSS = 'RR.....RR RRR...RRR .RRR.RRR. ..RRRRR.. ...RRR... ..RRRRR.. .RRR.RRR. RRR...RRR RR.....RR';

/** A cross, with stars that circle the head below it. */
function daze(frame: number): Pixels {
  const picture = new Pixels(31, 29).stamp(balloon(CROSS, 'R')(), 5, 0);
  const star = Pixels.of('.y. yIy .y.').outlined();
  for (const lead of [0, 3]) {
    const angle = ((frame + lead) * Math.PI) / 3 + 0.4;
    picture.stamp(star, Math.round(17 + 8 * Math.cos(angle)), Math.round(21 + 2 * Math.sin(angle)));
  }
  return picture;
}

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

const edict = (): Pixels => Pixels.of(SCROLL.replaceAll('I', 'y').replaceAll('p', 'G').replaceAll('s', 'r'), VERMILION);

/** The edict itself, coming down on whoever now holds it. */
function handedEdict(frame: number): Pixels {
  const arrow = Pixels.of('...III... ...III... IIIIIIIII .IIIIIII. ..IIIII.. ...III... ....I....').outlined('R', 0);
  return lifted(new Pixels(25, 20).stamp(edict().outlined('I', 0), 0, 0).stamp(arrow, 7, 10 + (frame % 2)));
}

/** The world under a glass, which sweeps from side to side. */
function worldLens(frame: number): Pixels {
  const lens = new Pixels(19, 19).grid(11, 11, 'gg..... gtW.... .WtW... ..WtW.. ...WtW. ....WtW .....WW');
  lens.ball(0, 0, 15, 15, GOLD).oval(2, 2, 11, 11, 'B');
  lens.grid(
    2,
    2,
    '........... ..IIl...... .IlllJ..lJ. .IllJ..llJ. ..lJ..lllJJ ...l...lJJ. ...llJ..J.. ...lJJ..... ....J....b. ......bbb..',
  );
  return lifted(new Pixels(20, 19).stamp(lens, [0, 1, 2, 2, 1, 0][frame % 6] ?? 0, 0));
}

/** A draft, with the seal that it waits for throbbing on its corner. */
function petition(frame: number): Pixels {
  const mark = new Pixels(11, 11).oval(0, 0, 11, 11, frame % 2 ? 'y' : 'I').oval(1, 1, 9, 9, frame % 2 ? 'o' : 'R');
  return lifted(new Pixels(26, 21).stamp(draft(), 2, 3).stamp(mark.grid(5, 2, 'I I I I . I'), 15, 0));
}

/** What floats over a head. */
export const SIGNS = {
  thought,
  snore: balloon('....bbbbb .......b. ......b.. .....b... ....bbbbb BBBB..... ..B...... .B....... BBBB.....'),
  seal,
  petition,
  handedEdict,
  worldLens,
  window: (frame) => lifted(new Pixels(19, 18).stamp(webPage(19, 16, frame), 0, frame % 2)),
  cross: daze,
  hourglass: balloon('.WWWWWWW. ..BcccB.. ..BGGGB.. ...BGB... ....G.... ...BcB... ..BcGcB.. ..BGGGB.. .WWWWWWW.', 'G'),
  paused: balloon('......... .bbb.bbb. .bbb.bbb. .bbb.bbb. .bbb.bbb. .bbb.bbb. .bbb.bbb. .bbb.bbb.'),
  brush: balloon('.......rR ......rRr .....rRr. ....rRr.. ...gGr... ..aag.... .aak..... .kk...... k..kkkkkk', 'J'),
  book: balloon('......... bbbb.bbbb bIIIbIIIb bssIbIssb bIIIbIIIb bssIbIssb bIIIbIIIb bbbbbbbbb ....b....', 'J'),
  lens: balloon('..bbb.... .bIccb... bIccccb.. bcccccb.. bcccccb.. .bcccb... ..bbbWW.. ......WW. .......WW', 'J'),
  command: balloon('aaaaaaaaa kkkkkkkkk klkkkkkkk kklkkkkkk kkklkkkkk kklkkkkkk klkklllkk kkkkkkkkk', 'J'),
  chart: balloon('.......JJ .......JJ ....RR.JJ ....RR.JJ .BB.RR.JJ .BB.RR.JJ .BB.RR.JJ .BB.RR.JJ kkkkkkkkk', 'J'),
  bin: balloon('...aaa... aaaaaaaaa ......... .aaaaaaa. .aSaSaSa. .aSaSaSa. .aSaSaSa. .aSaSaSa. ..aaaaa..', 'J'),
  globe: balloon('..bbbbb.. .bJJBBBb. bJJJBBJBb bBJBBJJJb bBBBBJJJb bBJJBBJBb bBJJBBBBb .bBJBBBb. ..bbbbb..', 'J'),
  signal: balloon('..jjjjj.. jj.....jj ......... ...JJJ... .JJ...JJ. ......... ....J.... ...JJJ... ....J....', 'J'),
  cog: balloon('...aaa... .a.aaa.a. ..aaaaa.. aaaa.aaaa aaa...aaa aaaa.aaaa ..aaaaa.. .a.aaa.a. ...aaa...', 'J'),
} satisfies Record<string, (frame: number) => Pixels>;

export type SignName = keyof typeof SIGNS;

/** What passes between people, and what marks them. */
export const MARKS = {
  scroll: () => Pixels.of(SCROLL, LAPIS).outlined('k'),
  edict: () => edict().outlined('k'),
  draft: () => draft().outlined('k'),
  sealed: () =>
    new Pixels(19, 19)
      .rect(0, 0, 19, 19, 'R')
      .frame(1, 1, 17, 17, 'I')
      .grid(
        4,
        4,
        '..I..I..... .IIIIIIIII. I....I..... .....I..... IIIIIIIIIII ....III.... ...I.I.I... ..I..I..I.. .I...I...I. I....I....I .....I.....',
      )
      .outlined('y', 0)
      .outlined('m'),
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
