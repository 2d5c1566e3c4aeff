import type { Area, Point } from '../art/plan.ts';

const GAP = 2;

export const overlap = (a: Area, b: Area): boolean =>
  a.x < b.x + b.width + GAP && b.x < a.x + a.width + GAP && a.y < b.y + b.height + GAP && b.y < a.y + a.height + GAP;

export const contains = ({ x, y, width, height }: Area, point: Point): boolean =>
  point.x >= x && point.x < x + width && point.y >= y && point.y < y + height;

/** What a picture covers that is placed by the middle of its bottom edge. */
export const areaAt = ({ x, y }: Point, { width, height }: Pick<Area, 'width' | 'height'>): Area => ({
  x: x - (width >> 1),
  y: y - height,
  width,
  height,
});

/** Hands out room on the screen, first come first served, so that no two labels ever cover each other. */
export class Layout {
  private readonly taken: Area[];
  private readonly width: number;
  private readonly height: number;

  constructor({ width, height }: Pick<Area, 'width' | 'height'>, taken: readonly Area[]) {
    this.width = width;
    this.height = height;
    this.taken = [...taken];
  }

  /** The first of `wishes` that is free once moved inside the screen, or nothing. It may take the room of `replaced`. */
  place(wishes: readonly Area[], replaced?: Area): Area | undefined {
    for (const wish of wishes) {
      const x = Math.round(Math.max(GAP, Math.min(wish.x, this.width - wish.width - GAP)));
      const area = { ...wish, x, y: Math.round(Math.max(GAP, Math.min(wish.y, this.height - wish.height - GAP))) };
      if (this.taken.some((other) => other !== replaced && overlap(area, other))) continue;
      this.taken.push(area);
      return area;
    }
    return undefined;
  }
}
