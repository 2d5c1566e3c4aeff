import { noise } from '../chance.ts';
import { GOLD, type Ramp, STONE } from '../palette.ts';
import { eachInOval, Pixels, range } from '../pixels.ts';
import { table } from './furniture.ts';
import { type Prop, scatter } from './prop.ts';

/** `turn` is the part of one tooth by which it has turned. */
function gear(size: number, teeth: number, turn: number, [, shade, base, light]: Ramp): Pixels {
  const picture = new Pixels(size, size);
  eachInOval(0, 0, size, size, (x, y, across, down) => {
    const radius = Math.hypot(across, down);
    const tooth = Math.sin(Math.atan2(down, across) * teeth + turn * 2 * Math.PI) > -0.1;
    if (radius < 0.2 || (radius > 0.74 && !tooth)) return;
    picture.dot(x, y, radius > 0.36 && radius < 0.52 ? shade : across + down < -0.4 ? light : base);
  });
  return picture.outlined();
}

function furnace(frame: number): Pixels {
  const picture = new Pixels(26, 35).rect(8, 0, 10, 14, 'u').oval(0, 9, 26, 24, 'u').rect(0, 21, 26, 14, 'u');
  for (const y of range(0, 35))
    for (const x of range(0, 26)) {
      const course = Math.floor(y / 3);
      const mortar = y % 3 === 2 || (x + course * 3) % 6 === 0;
      if (picture.at(x, y))
        picture.dot(x, y, mortar ? 'w' : noise((x + course * 3) / 6, course) < 0.4 ? 'h' : 'u', 1 - (x >> 3));
    }
  picture.oval(4, 17, 18, 16, 'S').rect(4, 25, 18, 8, 'S').oval(6, 19, 14, 12, 'm').rect(6, 25, 14, 7, 'm');
  for (const x of range(7, 19)) {
    const height = Math.round(4 + noise(x >> 1, frame) * 5 + 2 - Math.abs(x - 12.5) / 2);
    picture
      .rect(x, 32 - height, 1, height, 'o')
      .rect(x, 34 - height, 1, height - 2, 'G')
      .rect(x, 36 - height, 1, height - 4, 'y');
  }
  return picture.bevel(2, 32, 22, 3, STONE).outlined();
}

export const WORKS_PROPS = {
  furnace: { depth: 8, loop: [4, 140], flame: 8, draw: furnace },
  gears: {
    loop: [4, 220],
    draw: (frame) =>
      new Pixels(35, 22).stamp(gear(19, 8, frame / 4, GOLD), 0, 0).stamp(gear(15, 6, -frame / 4, STONE), 17, 5),
  },
  toolBoard: {
    draw: () =>
      new Pixels(24, 16)
        .rect(0, 0, 24, 16, 'w')
        .frame(0, 0, 24, 16, 't')
        .grid(2, 2, 'pSSSs SSSss ..t.. ..t.. ..t.. ..t.. ..t.. ..t.. ..t..')
        .grid(9, 2, 'RRRR R..R RRRR pSSp pSS. pSSp pSS. pSp. pS.. pp.. p...')
        .grid(16, 2, 'G..... G..... Gd.... G..... Gd.... G..... Gd.... G.d.d. GGGGGG')
        .outlined(),
  },
  anvil: {
    depth: 6,
    draw: () =>
      Pixels.of(`........oyyo...... IppppppppppppppSSs .SSSSSSSSSSSSSSssa ...ssssssssssssaa. .......sssssaa....
        .....SSssssssaa... ....ttttttttttWW.. ....tWWWwWWWwWww.. ....tWWWwWWWwWww.. ....WWwWWWwWWwww..`).outlined(),
  },
  workbench: {
    depth: 8,
    draw: () =>
      table(32, 3)
        .rect(8, 4, 16, 5, 'B')
        .grid(9, 4, '...IIIIII..... .II......II.I. ...I.II.I..... ...I.II.I...I. ..IIIIIIII..I.')
        .stamp(gear(7, 4, 0, GOLD), 23, 1)
        .grid(1, 2, '..W... .tWtt. HHHHHt ttttWW')
        .outlined(),
  },
  timber: {
    depth: 6,
    draw: () => {
      const log = Pixels.of('.WWWW. WtttWw WWWWww .HHHH. HHttHt HHttHt .Httt.').outlined();
      return scatter(new Pixels(22, 15), log, [0, 6], [7, 6], [14, 6], [3, 0], [10, 0]);
    },
  },
} satisfies Record<string, Prop>;
