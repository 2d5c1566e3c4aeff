import { noise } from '../chance.ts';
import { SLATE } from '../palette.ts';
import { Pixels, range } from '../pixels.ts';
import type { Prop } from './prop.ts';

const BARS_HEIGHT = 40;

function bars(width: number): Pixels {
  const picture = new Pixels(width, BARS_HEIGHT);
  for (const x of range(1, width, 8))
    picture.rect(x, 1, 1, BARS_HEIGHT - 1, 'a').light(x + 1, 3, 1, BARS_HEIGHT - 5, -5);
  for (const y of [0, BARS_HEIGHT - 3])
    picture
      .rect(0, y, width, 1, 'S')
      .rect(0, y + 1, width, 1, 'a')
      .rect(0, y + 2, width, 1, 'k');
  return picture;
}

function door(): Pixels {
  const picture = bars(22)
    .frame(0, 0, 22, BARS_HEIGHT, 'm')
    .frame(1, 1, 20, BARS_HEIGHT - 2, 'R')
    .frame(2, 2, 18, BARS_HEIGHT - 4, 'r');
  picture.rect(2, 22, 18, 2, 'r').rect(2, 22, 18, 1, 'R');
  return picture.stamp(Pixels.of('.SSS. .S.S. yGGGg yGkGg GGkgg').outlined(), 0, 19);
}

function straw(): Pixels {
  const bed = new Pixels(28, 11).oval(2, 2, 24, 8, 'g', -2);
  for (const stalk of range(0, 34)) {
    const [x, y] = [Math.floor(noise(stalk) * 22), 1 + Math.floor(noise(stalk, 1) * 8)];
    bed.line(x, y, x + 4, y + (stalk % 3) - 1, stalk % 4 ? 'G' : 'y', -2);
  }
  return bed;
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
