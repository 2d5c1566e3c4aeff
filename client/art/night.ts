import { OUTSKIRTS } from './outskirts.ts';
import { rgba } from './palette.ts';
import { eachInOval, Pixels } from './pixels.ts';
import { cornerOf, HALL, PALACE, PAVILION, PAVILIONS, PLACEMENTS } from './plan.ts';
import { PROPS } from './props/index.ts';

const SKY = ['B', 5] as const;

const colourOf = ([red, green, blue]: number[]): string => `rgb(${red} ${green} ${blue})`;

/** Like `nightLight`, these are multiplied with the picture. */
export const NIGHT_SKY = colourOf(rgba(...SKY));
export const LOW_SUN = colourOf(rgba('H', 2));

/** Blue outdoors, and warm in rooms and by lamps. */
export function nightLight(): Pixels {
  const map = new Pixels(PALACE.width, PALACE.height, OUTSKIRTS);
  map.rect(-OUTSKIRTS, -OUTSKIRTS, map.width, map.height, ...SKY);
  for (const pavilion of Object.values(PAVILIONS)) {
    const { x, y } = cornerOf(pavilion);
    map.rect(x, y + PAVILION.wallTop + 2, PAVILION.width, PAVILION.floorBottom - PAVILION.wallTop - 2, 'H', -1);
  }
  map
    .rect(HALL.x, HALL.wallTop + 2, HALL.width, HALL.floorBottom - HALL.wallTop, 'H', -1)
    .lightOval(196, 44, 120, 76, 3);
  for (const { name, x, y } of PLACEMENTS) {
    const { flame } = PROPS[name];
    if (!flame) continue;
    eachInOval(x - 34, y - flame - 26, 68, 60, (atX, atY, across, down) => {
      const dither = (atX + atY) % 2 ? 0.25 : -0.25;
      map.light(atX, atY, 1, 1, Math.max(0, Math.round((1 - Math.hypot(across, down)) ** 1.5 * 7 + dither)) * 2);
    });
  }
  return map;
}
