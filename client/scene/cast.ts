import { CLERK } from '../../shared/officials.ts';
import { lookOf } from '../art/figure/looks.ts';
import type { Point } from '../art/plan.ts';
import type { CourtState } from '../store/court.ts';
import { Actor, type Cue } from './actor.ts';
import type { Atlas } from './atlas.ts';
import type { Conduct } from './conduct.ts';
import { contains } from './layout.ts';
import { Puppet } from './puppet.ts';
import { assignSpots, OUTSIDE_GATE, type Spot, THRONE } from './spots.ts';
import { grown } from './targets.ts';

/** Most tools finish before anyone could reach a desk. The feet still go there for this long; sign and label do not wait. */
const CHORE_MS = 3600;

/** Everyone on stage: an actor for each figure, those on their way out of the gate, and the emperor. */
export class Cast {
  readonly actors = new Map<string, Actor>();
  private leaving: Actor[] = [];
  private readonly chores = new Map<string, Conduct & { left: number }>();
  private spots = new Map<string, Spot>();
  private readonly emperor: Puppet;

  constructor(private readonly atlas: Atlas) {
    this.emperor = new Puppet(atlas, lookOf('emperor'));
  }

  get everyone(): Actor[] {
    return [...this.actors.values(), ...this.leaving];
  }

  direct({ stage, roster }: CourtState, cue: Cue, ceremony: boolean): void {
    const free = new Set(
      stage.figures.filter(({ state }) => state === 'THINKING' || state === 'IDLE').map(({ id }) => id),
    );
    for (const id of this.chores.keys()) if (cue === 'jump' || !free.has(id)) this.chores.delete(id);
    this.spots = assignSpots(stage.figures, this.spots, { ceremony, chores: this.chores });
    for (const [id, actor] of this.actors) {
      if (this.spots.has(id)) continue;
      this.actors.delete(id);
      this.leaving.push(actor);
    }
    for (const actor of this.leaving) actor.direct({ ...actor.figure, state: 'IDLE', duties: [] }, OUTSIDE_GATE, cue);
    for (const figure of stage.figures) {
      const spot = this.spots.get(figure.id);
      if (!spot) continue;
      let actor = this.actors.get(figure.id);
      if (!actor) {
        const seed = figure.official === CLERK ? figure.id : roster.find(({ id }) => id === figure.official)?.look;
        actor = new Actor(this.atlas, figure, lookOf(figure.official, seed), OUTSIDE_GATE);
        this.actors.set(figure.id, actor);
      }
      actor.chore = this.chores.get(figure.id);
      actor.direct(figure, spot, cue);
    }
  }

  actOut(id: string, conduct: Conduct): void {
    this.chores.set(id, { ...conduct, left: CHORE_MS });
  }

  /** Tells whether any chore has ended, after which the cast needs directing. */
  endChores(elapsed: number): boolean {
    const before = this.chores.size;
    for (const [id, chore] of this.chores) {
      chore.left -= elapsed;
      if (chore.left <= 0) this.chores.delete(id);
    }
    return this.chores.size < before;
  }

  update(time: number, elapsed: number, ceremony: boolean): void {
    this.emperor.strike('enthroned', THRONE, time);
    for (const actor of this.actors.values()) actor.update(time, elapsed, ceremony && actor.figure.duties.length === 0);
    for (const actor of this.leaving) {
      actor.update(time, elapsed, false);
      if (!actor.travelling) actor.destroy();
    }
    this.leaving = this.leaving.filter((actor) => actor.travelling);
  }

  /** Where a figure's feet are, or the emperor's. The point moves with them. */
  find(id: string): Point | undefined {
    return id === 'emperor' ? THRONE : this.everyone.find(({ figure }) => figure.id === id)?.walker;
  }

  holderOf(spot: Spot): Actor | undefined {
    return [...this.actors.values()].find((actor) => actor.spot === spot);
  }

  /** The frontmost figure whose body or sign is at a point. None is smaller than `side`. */
  at(point: Point, side: number): Actor | undefined {
    return [...this.actors.values()]
      .filter(({ walker, head, pose, conduct }) => {
        const [width, top] = [pose === 'fallen' ? 34 : 24, head.y - (conduct.sign ? 22 : 0)];
        return contains(grown({ x: walker.x - width / 2, y: top, width, height: walker.y + 8 - top }, side), point);
      })
      .sort((a, b) => b.walker.y - a.walker.y)[0];
  }
}
