import type { PoseName } from '../art/figure/poses.ts';
import type { Point } from '../art/plan.ts';
import { findPath } from './paths.ts';

/** Pixels a millisecond. */
const STROLL = 0.06;
/** No walk takes longer than this: the far ones are run, so that the scene keeps up with the work. */
const LONGEST_WALK_MS = 2600;

/** A point that finds its way through the palace. */
export class Walker implements Point {
  x: number;
  y: number;
  gait: PoseName = 'walkDown';
  private path: Point[] = [];
  private speed = STROLL;

  constructor({ x, y }: Point) {
    this.x = x;
    this.y = y;
  }

  get walking(): boolean {
    return this.path.length > 0;
  }

  jumpTo({ x, y }: Point): void {
    Object.assign(this, { x, y, path: [] });
  }

  walkTo(goal: Point): void {
    const path = findPath(this, goal);
    if (!path) {
      this.jumpTo(goal);
      return;
    }
    const length = path.reduce((sum, { x, y }, index) => {
      const from = path[index - 1] ?? this;
      return sum + Math.hypot(x - from.x, y - from.y);
    }, 0);
    this.path = path;
    this.speed = Math.max(STROLL, length / LONGEST_WALK_MS);
  }

  /** A few slow steps over floor that is known to be clear. */
  amble(goal: Point): void {
    this.path = [goal];
    this.speed = STROLL / 3;
  }

  advance(elapsed: number): void {
    let reach = this.speed * elapsed;
    for (let next = this.path[0]; next && reach > 0; next = this.path[0]) {
      const [across, down] = [next.x - this.x, next.y - this.y];
      const distance = Math.hypot(across, down);
      if (Math.abs(across) > Math.abs(down)) this.gait = across > 0 ? 'walkRight' : 'walkLeft';
      else if (distance > 2) this.gait = down > 0 ? 'walkDown' : 'walkUp';
      const part = distance <= reach ? 1 : reach / distance;
      this.x += across * part;
      this.y += down * part;
      reach -= distance;
      if (part === 1) this.path.shift();
    }
  }
}
