import { CLERK } from '../../shared/officials.ts';
import { lookOf } from '../art/figure/looks.ts';
import type { Point } from '../art/plan.ts';
import type { CourtState } from '../store/court.ts';
import { Actor, type Cue } from './actor.ts';
import type { Atlas } from './atlas.ts';
import { Puppet } from './puppet.ts';
import { assignSpots, OUTSIDE_GATE, type Spot, THRONE } from './spots.ts';

/** Everyone on stage: an actor for each figure, those on their way out of the gate, and the emperor. */
export class Cast {
  readonly actors = new Map<string, Actor>();
  private leaving: Actor[] = [];
  private spots = new Map<string, Spot>();
  private readonly atlas: Atlas;
  private readonly emperor: Puppet;

  constructor(atlas: Atlas) {
    this.atlas = atlas;
    this.emperor = new Puppet(atlas, lookOf('emperor'));
  }

  get everyone(): Actor[] {
    return [...this.actors.values(), ...this.leaving];
  }

  direct({ stage, roster }: CourtState, cue: Cue, ceremony: boolean): void {
    this.spots = assignSpots(stage.figures, this.spots, ceremony);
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
      actor.direct(figure, spot, cue);
    }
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

  /** The frontmost figure whose body or sign is at a point. */
  at({ x, y }: Point): Actor | undefined {
    return [...this.actors.values()]
      .filter(({ walker, head, pose, conduct }) => {
        const reach = pose === 'fallen' ? 17 : 12;
        return Math.abs(walker.x - x) <= reach && y <= walker.y + 8 && y >= head.y - (conduct.sign ? 20 : 0);
      })
      .sort((a, b) => b.walker.y - a.walker.y)[0];
  }
}
