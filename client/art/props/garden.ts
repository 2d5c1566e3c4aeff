import { noise } from '../chance.ts';
import { JADE, type Ramp, STONE } from '../palette.ts';
import { eachInOval, Pixels, range } from '../pixels.ts';
import { type Prop, scatter } from './prop.ts';

type Oval = readonly [x: number, y: number, width: number, height: number];

/** A mass of leaves or blossom, built of small tufts so that its edge and its shading are ragged. */
export function foliage(picture: Pixels, [x, y, width, height]: Oval, [dark, shade, base, light]: Ramp): Pixels {
  picture.oval(x + 1, y + 2, width - 1, height - 1, shade, -2);
  eachInOval(x, y, width, height, (atX, atY, across, down) => {
    if (atY % 2 || (atX + (atY % 4)) % 3) return;
    const sun = -across * 0.4 - down * 0.8 + noise(atX, atY) * 0.6;
    const ink = sun > 0.55 ? light : sun > -0.1 ? base : sun > -0.55 ? shade : dark;
    const glow = sun > 0.25 && sun <= 0.55 ? 3 : 0;
    picture.rect(atX - 1, atY, 3, 2, ink, glow).dot(atX, atY - 1, ink, glow);
  });
  return picture;
}

function limb(picture: Pixels, path: readonly (readonly [number, number])[], girth: number): void {
  path.slice(1).forEach(([x, y], index) => {
    const [fromX, fromY] = path[index] ?? [x, y];
    for (const across of range(0, girth)) picture.line(fromX + across, fromY, x + across, y, across ? 'w' : 'W');
  });
}

function plumTree(): Pixels {
  const tree = new Pixels(56, 54);
  limb(
    tree,
    [
      [24, 53],
      [26, 45],
      [23, 37],
      [27, 24],
    ],
    5,
  );
  limb(
    tree,
    [
      [24, 39],
      [14, 31],
      [10, 24],
    ],
    3,
  );
  limb(
    tree,
    [
      [27, 36],
      [38, 30],
      [43, 22],
    ],
    3,
  );
  tree.grid(21, 52, '..WWwwwww.. WWww.wwwwee');
  const petals: Ramp = ['X', 'P', 'P', 'K'];
  for (const mass of [
    [15, 2, 24, 15],
    [3, 11, 21, 14],
    [31, 9, 22, 15],
    [17, 14, 22, 13],
    [2, 23, 14, 8],
    [38, 22, 15, 9],
  ] as const)
    foliage(tree, mass, petals);
  for (const spot of range(0, 40)) {
    const [x, y] = [Math.floor(noise(spot, 5) * 54), Math.floor(noise(spot, 6) * 30)];
    if (tree.at(x, y) && tree.at(x + 1, y)) tree.dot(x, y, spot % 3 ? 'I' : 'R');
  }
  return tree.outlined();
}

function pine(): Pixels {
  const tree = new Pixels(52, 56);
  limb(
    tree,
    [
      [26, 55],
      [28, 46],
      [22, 35],
      [26, 22],
      [24, 10],
    ],
    4,
  );
  limb(
    tree,
    [
      [23, 36],
      [10, 31],
    ],
    2,
  );
  limb(
    tree,
    [
      [26, 28],
      [39, 25],
    ],
    2,
  );
  limb(
    tree,
    [
      [28, 44],
      [40, 39],
    ],
    2,
  );
  for (const mass of [
    [31, 33, 18, 8],
    [2, 24, 22, 9],
    [27, 18, 23, 9],
    [6, 12, 22, 9],
    [16, 2, 22, 11],
  ] as const)
    foliage(tree, mass, JADE);
  return tree.grid(23, 54, '..WWwwww.. WWww.wwwee').outlined();
}

function bamboo(): Pixels {
  const grove = new Pixels(26, 42);
  for (const [x, top] of [
    [7, 9],
    [12, 1],
    [17, 13],
  ] as const) {
    grove
      .rect(x + 2, top + 2, 1, 40, 'f')
      .rect(x, top, 1, 42, 'l')
      .rect(x + 1, top, 1, 42, 'l', -4);
    for (const y of range(top + 3, 42, 7)) grove.rect(x, y, 2, 1, 'j');
    for (const y of range(top, top + 16, 7))
      grove.grid(x - 6, y, '..lll......lll ll.jjl..lljj.. ...lj....lj... ..lj......lj..');
  }
  return grove;
}

function bush(flower: string): Pixels {
  const picture = foliage(new Pixels(18, 13), [2, 2, 14, 9], JADE);
  return scatter(picture, Pixels.of(flower), [2, 4], [8, 1], [12, 5], [6, 6]).outlined();
}

export const GARDEN_PROPS = {
  plumTree: { depth: 5, base: 12, draw: plumTree },
  pine: { depth: 5, base: 12, draw: pine },
  bamboo: { depth: 5, draw: bamboo },
  peonies: { depth: 4, draw: () => bush('.K. KRP .P.') },
  chrysanthemums: { depth: 4, draw: () => bush('.y. yoG .G.') },
  rock: {
    depth: 5,
    draw: () =>
      new Pixels(16, 18)
        .ball(4, 0, 8, 9, STONE)
        .ball(6, 5, 10, 9, STONE)
        .ball(0, 8, 11, 10, STONE)
        .ball(8, 12, 8, 6, STONE)
        .grid(7, 4, 'a a')
        .grid(4, 12, 'aa .a')
        .grid(1, 16, 'JJ.lJ jJJJj')
        .outlined(),
  },
} satisfies Record<string, Prop>;
