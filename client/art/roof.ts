import { noise } from './chance.ts';
import type { Ramp } from './palette.ts';
import { Pixels, range } from './pixels.ts';

const RIDGE_TOP = 3;
const UPTURN = 6;
const FINIAL = '.443. 43.3. 43... 4332. 43332 33322';

/** A hipped roof of glazed tiles, with a ridge, guardian beasts and eaves that turn up at the corners. */
export function roof(width: number, height: number, glaze: Ramp, inset = 16): Pixels {
  const [dark, shade, base, light] = glaze;
  const picture = new Pixels(width, height);
  const slopeTop = RIDGE_TOP + 3;
  const tipY = height - 3 - UPTURN;
  const fromEnd = (x: number): number => Math.min(x, width - 1 - x);
  const eaveAt = (x: number): number => height - 3 - Math.round(UPTURN * Math.max(0, 1 - fromEnd(x) / 20) ** 2.2);
  const hipAt = (x: number): number => {
    const along = Math.max(0, 1 - fromEnd(x) / inset);
    const dip = 3.2 * Math.sin(along * Math.PI);
    return Math.round(slopeTop - 2 + (tipY - slopeTop) * along ** 0.8 + dip);
  };

  for (const x of range(0, width)) {
    const eave = eaveAt(x);
    const rib = (x + 4 - ((width / 2) % 4)) % 4;
    for (const y of range(Math.max(slopeTop, hipAt(x)), eave)) {
      const down = (y - slopeTop) / (height - slopeTop);
      const joint = (eave - y + (rib > 1 ? 2 : 0)) % 4 === 0 ? -2 : 0;
      const weathering = noise(x >> 2, (eave - y) >> 2, width) < 0.16 ? -2 : 0;
      const ink = rib === 0 && down > 0.2 ? light : rib < 2 ? base : shade;
      picture.dot(x, y, ink, Math.round(down * 4) - 3 + joint + weathering + (rib === 3 ? -3 : 1));
    }
    picture.dot(x, eave, rib < 2 ? light : shade).dot(x, eave + 1, rib < 2 ? shade : dark);
    if (fromEnd(x) > 2) picture.dot(x, eave + 2, rib < 2 ? 'J' : 'm', -3);
    if (fromEnd(x) >= inset) continue;
    const hip = Math.min(hipAt(x), eave - 1);
    picture.dot(x, hip - 1, light).dot(x, hip, base);
    if (hip + 1 < eave) picture.dot(x, hip + 1, dark);
    if ([4, 7].includes(fromEnd(x))) picture.rect(x, hip - 3, 1, 2, base);
  }

  const ridge = width - inset * 2;
  picture.rect(inset, RIDGE_TOP, ridge, 1, light).rect(inset, RIDGE_TOP + 1, ridge, 1, base);
  picture.rect(inset, RIDGE_TOP + 2, ridge, 1, shade).rect(inset, slopeTop, ridge, 1, dark);
  for (const x of range(inset + 7, width - inset - 5, 6)) picture.dot(x, RIDGE_TOP + 1, shade);
  const finial = Pixels.of(FINIAL, glaze);
  picture.stamp(finial.flipped(), inset - 1, 0).stamp(finial, width - inset - 4, 0);
  return picture.outlined();
}

/** The beam under an eave, painted in lapis and jade panels with gold between. */
export function paintedBeam(width: number): Pixels {
  const beam = new Pixels(width, 5);
  const panel = 'G1111111111111 G21y12GyG21y12 G1111111111111';
  for (const x of range(0, width, 14)) beam.grid(x, 1, panel, x % 28 ? ['j', 'J'] : ['b', 'B']);
  return beam.rect(0, 0, width, 1, 'm').rect(0, 4, width, 1, 'g');
}

/** The tiles on top of a wall that runs from left to right. */
export function coping(width: number, [dark, shade, base, light]: Ramp): Pixels {
  const tiles = new Pixels(width, 10);
  for (const x of range(0, width, 4))
    tiles.grid(x, 0, '1111 4444 2222 1111 3321 4321 4322 4422 2211 1111', [dark, shade, base, light]);
  return tiles;
}
