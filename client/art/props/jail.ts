import { noise } from '../chance.ts';
import { SLATE, VERMILION } from '../palette.ts';
import { Pixels, range } from '../pixels.ts';
import type { Prop } from './prop.ts';

const BARS_HEIGHT = 40;

/** The bars stand far enough apart for a face to show between two. */
function bars(width: number): Pixels {
  const picture = new Pixels(width, BARS_HEIGHT);
  for (const y of [0, BARS_HEIGHT - 4])
    picture
      .rect(0, y, width, 4, 'e')
      .rect(0, y + 1, width, 2, 'w')
      .rect(0, y, width, 1, 'W');
  for (const x of range(0, width, 11)) {
    picture.rect(x, 3, 1, BARS_HEIGHT - 6, 'S').rect(x + 1, 3, 1, BARS_HEIGHT - 6, 'k');
    for (const y of [1, BARS_HEIGHT - 3]) picture.grid(x, y, 'pS Ss');
  }
  return picture;
}

function door(): Pixels {
  const picture = new Pixels(22, BARS_HEIGHT).frame(0, 0, 22, BARS_HEIGHT, 'm');
  for (const x of range(6, 18, 4)) picture.rect(x, 1, 1, 24, 'S').rect(x + 1, 1, 1, 24, 'k');
  picture
    .frame(1, 1, 20, BARS_HEIGHT - 2, 'R')
    .frame(2, 2, 18, BARS_HEIGHT - 4, 'r')
    .bevel(2, 22, 18, 16, VERMILION);
  for (const x of range(5, 18, 4)) for (const y of [27, 32]) picture.grid(x, y, 'y r');
  return picture.stamp(Pixels.of('.SSS. .S.S. yGGGg yGkGg GGkgg').outlined(), 0, 17);
}

function straw(): Pixels {
  const bed = new Pixels(28, 11).oval(2, 2, 24, 8, 'g', -2);
  for (const stalk of range(0, 34)) {
    const [x, y] = [Math.floor(noise(stalk) * 22), 1 + Math.floor(noise(stalk, 1) * 8)];
    bed.line(x, y, x + 4, y + (stalk % 3) - 1, stalk % 4 ? 'G' : 'y', -2);
  }
  return bed;
}

/** Torchlight that fills the cell while someone waits in it. */
export function jailLight(): Pixels {
  return new Pixels(112, 64).light(0, 0, 112, 64, 4).lightOval(0, 14, 112, 48, 3).lightOval(10, 24, 92, 34, 3);
}

export const JAIL_PROPS = {
  longBars: { depth: 3, draw: () => bars(86) },
  shortBars: { depth: 3, draw: () => bars(5) },
  jailDoor: { draw: door },
  straw: { draw: straw },
  torch: {
    loop: [3, 130],
    flame: 10,
    draw: (frame) =>
      new Pixels(7, 15)
        .stamp(Pixels.of('SSSsa .Ww.. .Ww.. .sa.. .Ww..').outlined(), 0, 7)
        .grid(
          1,
          1,
          [
            '..o.. .oo.. .oGo. oGyo. oGyGo oyIyo .yIy.',
            '...o. ..oo. .oGo. .oyGo oGyGo oyIyo .yIy.',
            '..... .o.o. .oGo. oGyGo oyyGo oyIyo .yIy.',
          ][frame] ?? '',
        ),
  },
  barredWindow: {
    draw: () => {
      const picture = new Pixels(15, 11).bevel(0, 0, 15, 11, SLATE).rect(2, 2, 11, 7, 'c');
      for (const x of range(4, 12, 3)) picture.rect(x, 2, 1, 7, 'k');
      return picture.outlined();
    },
  },
  shackles: {
    draw: () =>
      Pixels.of('...SSS... ..S.a.S.. ..s...s.. .S.....S. .s.....s. .S.....S. .s.....s. SSS...SSS S.s...S.s sss...sss'),
  },
} satisfies Record<string, Prop>;
