import type { Area } from '../art/plan.ts';

/** In CSS pixels: what every target gets, and what it gets where no other needs the room. */
export const LEAST_TARGET = 24;
export const FINGER_TARGET = 40;

/** An area grown about its middle, so that neither side is shorter than `side`. */
export function grown({ x, y, width, height }: Area, side: number): Area {
  const [across, down] = [Math.max(0, side - width), Math.max(0, side - height)];
  return { x: x - across / 2, y: y - down / 2, width: width + across, height: height + down };
}
