import { cycle, noise } from '../chance.ts';
import { SLATE, VERMILION } from '../palette.ts';
import { Pixels, range } from '../pixels.ts';
import { table } from './furniture.ts';
import type { Prop } from './prop.ts';

function scales(frame: number): Pixels {
  const tilt = cycle([0, 1, 0, -1], frame);
  const picture = new Pixels(33, 31).rect(15, 2, 2, 25, 'G').rect(17, 4, 1, 23, 'g');
  picture.grid(14, 0, '..y.. .yRG. yGGGg').grid(10, 26, '....yGGgg.... ..yyGGGGggg.. yyGGGGGGGgggg ggggggggddddd');
  picture.line(5, 5 - tilt, 27, 5 + tilt, 'y').line(5, 6 - tilt, 27, 6 + tilt, 'g');
  for (const [x, y] of [
    [0, 17 - tilt],
    [22, 17 + tilt],
  ] as const)
    picture.grid(x, y, 'yyyyyGGGGGg .yGGGGGggg. ...Ggggg...');
  const outlined = picture.outlined();
  for (const [x, y] of [
    [6, 17 - tilt],
    [28, 17 + tilt],
  ] as const)
    outlined.line(x, y - 9, x - 4, y, 'y').line(x, y - 9, x + 4, y, 'G');
  return outlined;
}

/** The law, cut on a pair of round-headed stones. */
function lawTablets(): Pixels {
  const tablets = new Pixels(29, 25).bevel(0, 21, 29, 4, SLATE);
  for (const x of [1, 15]) {
    tablets
      .oval(x, 0, 13, 12, 'p')
      .rect(x, 6, 13, 15, 'p')
      .rect(x + 12, 5, 1, 16, 'S')
      .rect(x, 5, 1, 16, 'I')
      .rect(x + 5, 3, 3, 2, 'R');
    for (const y of range(7, 19, 3)) tablets.dot(x + 2, y, 'r').rect(x + 4, y, 4 + Math.floor(noise(x, y) * 4), 1, 's');
  }
  return tablets.outlined();
}

function sunAndSea(): Pixels {
  const mural = new Pixels(36, 19).rect(0, 0, 36, 19, 'c').oval(13, 2, 10, 10, 'R').oval(14, 3, 5, 4, 'o');
  for (const y of [10, 14])
    for (const x of range(y - 14, 36, 8)) mural.grid(x, y, '..IIII.. .IBBBBI. IBbbbbBI BbBBBBbB bbbbbbbb');
  return mural.grid(3, 3, '.II.. IIIII').grid(27, 5, '..II. IIIII').frame(0, 0, 36, 19, 'G').outlined();
}

export const JUSTICE_PROPS = {
  scales: { depth: 4, base: 16, loop: [4, 700], draw: scales },
  lawTablets: { depth: 4, draw: lawTablets },
  sunAndSea: { draw: sunAndSea },
  judgesBench: {
    depth: 8,
    draw: () =>
      table(36, 4, VERMILION)
        .grid(13, 5, 'IIIIIIIIp IsIsIsIIp IsIsIIRIp IIIIIIIIp')
        .stamp(Pixels.of('tWw...... GGg...... tWwtttttt tWwWWWWWW GGg...... tWw......').outlined(), 0, 1)
        .grid(29, 0, 'R.I.R R.I.R R.I.R aaaak asGak aaaak aaaak')
        .outlined(),
  },
  staffRack: {
    depth: 3,
    draw: () => {
      const rack = new Pixels(14, 24).rect(0, 12, 14, 2, 'W').rect(0, 22, 14, 2, 'W');
      for (const x of range(2, 12, 4)) rack.rect(x, 0, 2, 11, 'a').rect(x, 11, 2, 11, 'R').rect(x, 0, 1, 11, 's');
      return rack.outlined();
    },
  },
} satisfies Record<string, Prop>;
