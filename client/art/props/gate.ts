import { noise } from '../chance.ts';
import { GOLD, MARBLE } from '../palette.ts';
import { Pixels, range } from '../pixels.ts';
import { coping, paintedBeam, roof } from '../roof.ts';
import { pillar } from './furniture.ts';
import type { Prop } from './prop.ts';

function redWall(width: number, height: number): Pixels {
  const wall = new Pixels(width, height).rect(0, 0, width, height, 'R', -2).light(0, 0, width, 3, -5);
  for (const patch of range(0, width / 5))
    wall.light(Math.floor(noise(patch) * width), 3 + Math.floor(noise(patch, 1) * height), 4, 1, -1);
  wall.rect(0, height - 4, width, 4, 'S').rect(0, height - 4, width, 1, 'p');
  for (const x of range(3, width, 9)) wall.rect(x, height - 3, 1, 3, 's');
  return wall;
}

/** The opening is left clear, so that whoever passes through is seen in it. */
function gatehouse(): Pixels {
  const side = redWall(34, 30).stamp(pillar(30), 0, 0).stamp(pillar(30), 26, 0);
  const half = new Pixels(48, 30).stamp(side, 0, 0).rect(34, 0, 5, 28, 'r').rect(38, 0, 1, 28, 'm');
  for (const y of range(7, 27, 4)) half.grid(34, y, 'y.G');
  half
    .oval(11, 9, 12, 12, 'G')
    .oval(12, 10, 10, 10, 'm')
    .grid(13, 11, '..g..g.. ..g..g.. gggggggg ..g..g.. ..g..g.. gggggggg ..g..g.. ..g..g..');
  const picture = new Pixels(118, 52).stamp(half.mirrored(), 11, 22).stamp(paintedBeam(96), 11, 21);
  return picture.light(50, 26, 18, 8, -6).stamp(roof(116, 22, GOLD), 0, 0);
}

function bridgeRail(): Pixels {
  const rail = new Pixels(4, 52).bevel(0, 4, 4, 46, MARBLE);
  for (const y of range(0, 48, 11)) rail.grid(0, y, '.II. IIpS .pS. IppS IppS IppS SSss');
  return rail.outlined('s');
}

export const GATE_PROPS = {
  gatehouse: { draw: gatehouse },
  palaceWall: {
    draw: () => {
      const wall = new Pixels(84, 23).stamp(redWall(84, 14), 0, 9).stamp(coping(84, GOLD), 0, 0);
      for (const x of range(10, 70, 19)) wall.grid(x, 13, '.gGGGg. gJlyJJg gJJJjjg .ggggg.');
      return wall;
    },
  },
  bridgeRail: { draw: bridgeRail },
  dovecote: {
    depth: 3,
    base: 6,
    flame: 14,
    loop: [2, 900],
    draw: (frame) =>
      new Pixels(16, 28)
        .rect(7, 16, 2, 12, 'W')
        .rect(3, 9, 10, 7, 't')
        .rect(1, 16, 14, 1, 'W')
        .grid(6, 11, '.ee. eeee eeee eeee')
        .grid(0, 5, '.....lJJJJj..... ...llJJJJJjjj... llJJJJJJJJjjjjjj .ffffffffffffff.')
        .grid(5, 0, frame ? '...Ik. ...IIo IIIIp. .ppp.. ..o...' : '...... ...... IIIIIk .pppIo ..o...')
        .outlined(),
  },
} satisfies Record<string, Prop>;
