import { noise } from './chance.ts';
import type { Ink, Ramp } from './palette.ts';
import { Pixels, range } from './pixels.ts';

type Surface = (width: number, height: number, ink: Ink, light: number) => Pixels;

/** Courses of slabs, each a little different in tone, with now and then a chip or a crack. */
const slabs =
  (across: number, down: number, stagger: number, joint: number): Surface =>
  (width, height, ink, light) => {
    const surface = new Pixels(width, height);
    for (const y of range(0, height, down))
      for (const x of range(-(((y / down) * stagger) % across), width, across)) {
        const tone = light + Math.round(noise(x, y, width) * 1.6 - 0.8);
        surface.rect(x, y, across, down, ink, light - joint).rect(x, y, across - 1, down - 1, ink, tone);
        surface.light(x, y, across - 1, 1, 1);
        const wear = noise(y, x, 3);
        if (wear < 0.3) surface.light(x + 2 + Math.floor(wear * 3 * (across - 6)), y + (down >> 1), 3, 1, -1);
        if (wear > 0.93 && down > 6) surface.line(x + 3, y + 1, x + 6, y + 4, ink, light - joint);
      }
    return surface;
  };

const plaster: Surface = (width, height, ink, light) => {
  const wall = new Pixels(width, height).rect(0, 0, width, height, ink, light);
  wall.rect(0, height - 7, width, 7, 'w', 1).rect(0, height - 7, width, 1, 't');
  for (const x of range(2, width, 10)) wall.frame(x, height - 5, 8, 4, 'W');
  return wall;
};

export const SURFACES = {
  planks: slabs(30, 5, 11, 3),
  tiles: slabs(11, 11, 0, 3),
  flags: slabs(14, 9, 6, 3),
  brick: slabs(9, 4, 4, 4),
  paving: slabs(16, 8, 8, 2),
  plaster,
};

/** Polished jade laid in diamonds, with a gold stud where they meet. */
export function inlaidFloor(width: number, height: number): Pixels {
  const floor = new Pixels(width, height);
  for (const y of range(0, height))
    for (const x of range(0, width)) {
      const [rising, falling] = [x + y, x - y + 160];
      const joint = rising % 16 === 0 || falling % 16 === 0;
      floor.dot(x, y, 'J', joint ? -8 : ((rising >> 4) + (falling >> 4)) % 2 ? -6 : -3);
    }
  for (const y of range(0, height, 16)) for (const x of range(0, width, 16)) floor.grid(x - 1, y - 1, '.g. gGg .g.');
  return floor;
}

/** A rug with a key-pattern border. */
export function rug(width: number, height: number, [dark, shade, base]: Ramp): Pixels {
  const picture = new Pixels(width, height).rect(0, 0, width, height, shade);
  for (const y of range(6, height - 6, 4))
    for (const x of range(6 + (y % 8) / 2, width - 6, 4)) picture.dot(x, y, base, -3);
  picture
    .frame(0, 0, width, height, dark)
    .frame(1, 1, width - 2, height - 2, 'g')
    .frame(4, 4, width - 8, height - 8, 'g', -2);
  for (const x of range(3, width - 3, 4)) for (const y of [2, height - 4]) picture.rect(x, y, 2, 2, base);
  for (const y of range(6, height - 5, 4)) for (const x of [2, width - 4]) picture.rect(x, y, 2, 2, base);
  return picture;
}

export function grass(width: number, height: number): Pixels {
  const lawn = new Pixels(width, height).rect(0, 0, width, height, 'J', 2);
  for (const patch of range(0, (width * height) / 700))
    lawn.lightOval(
      noise(patch, 3) * width - 12,
      noise(patch, 4) * height - 5,
      18 + (patch % 5) * 4,
      8 + (patch % 3) * 2,
      patch % 2 ? 1 : -1,
    );
  for (const tuft of range(0, (width * height) / 40)) {
    const [x, y] = [Math.floor(noise(tuft, 1) * width), Math.floor(noise(tuft, 2) * height)];
    if (tuft % 19 === 0) lawn.dot(x, y, tuft % 2 ? 'y' : 'K');
    else
      for (const [across, down] of [
        [0, 0],
        [1, 1],
        [2, 0],
      ] as const)
        lawn.light(x + across, y + down, 1, 1, tuft % 2 ? 3 : -3);
  }
  return lawn;
}
