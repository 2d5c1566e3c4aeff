import type { Area } from '../art/plan.ts';

const GAP = 2;

export const overlap = (a: Area, b: Area): boolean =>
  a.x < b.x + b.width + GAP && b.x < a.x + a.width + GAP && a.y < b.y + b.height + GAP && b.y < a.y + a.height + GAP;

/** Hands out room on the screen, first come first served, so that no two labels ever cover each other. */
export class Layout {
  private readonly taken: Area[] = [];
  private readonly width: number;
  private readonly height: number;

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
  }

  reserve(area: Area): void {
    this.taken.push(area);
  }

  /** The first of `wishes` that is free once moved inside the screen, or nothing. */
  place(wishes: readonly Area[]): Area | undefined {
    for (const wish of wishes) {
      const x = Math.round(Math.max(GAP, Math.min(wish.x, this.width - wish.width - GAP)));
      const area = { ...wish, x, y: Math.round(Math.max(GAP, Math.min(wish.y, this.height - wish.height - GAP))) };
      if (this.taken.some((other) => overlap(area, other))) continue;
      this.taken.push(area);
      return area;
    }
    return undefined;
  }
}
