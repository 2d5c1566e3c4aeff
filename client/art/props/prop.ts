import type { Pixels } from '../pixels.ts';

/** Something that stands in the palace. It is placed by the middle of its bottom edge. */
export interface Prop {
  draw: (frame: number) => Pixels;
  /** How many frames it loops through, and the milliseconds for each. */
  loop?: readonly [frames: number, pace: number];
  /** How deep a strip of floor it covers, which it shades and nobody can cross. Without one, it hangs. */
  depth?: number;
  /** How wide that strip is, if narrower than the picture. */
  base?: number;
  /** A light this far above the bottom edge, which shines at night. */
  flame?: number;
}

/** Stamps the motif at each of the places, in their order. */
export const scatter = (picture: Pixels, motif: Pixels, ...places: [x: number, y: number][]): Pixels =>
  places.reduce((onto, [x, y]) => onto.stamp(motif, x, y), picture);
