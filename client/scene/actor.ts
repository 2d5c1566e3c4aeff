import type Phaser from 'phaser';
import type { Figure } from '../../shared/presence.ts';
import { noise, seedOf } from '../art/chance.ts';
import type { Look } from '../art/figure/looks.ts';
import type { PoseName } from '../art/figure/poses.ts';
import type { Area, Point } from '../art/plan.ts';
import { MARKS, SIGNS, type SignName } from '../art/signs.ts';
import type { Atlas } from './atlas.ts';
import { type Conduct, conductOf } from './conduct.ts';
import { DEPTH } from './depths.ts';
import type { Size } from './floater.ts';
import { areaAt } from './layout.ts';
import { Puppet } from './puppet.ts';
import { HALL_DOOR, type Spot } from './spots.ts';
import { Walker } from './walker.ts';

const STUMBLE_MS = 400;
const PONDER_MS = 1300;
const BOW_MS = 1000;
const SIGN_PACE_MS = 420;
const HEIGHTS: Partial<Record<PoseName, number>> = { fallen: 11, kneel: 29, sleep: 24 };

/** How to reach a new spot: on foot, at once (`cut`), or at once with every walk under way cut short too (`jump`). */
export type Cue = 'walk' | 'cut' | 'jump';

/** A figure on stage. Its sign changes with its state at once; its feet catch up. */
export class Actor {
  readonly walker: Walker;
  figure: Figure;
  conduct: Conduct;
  spot: Spot;
  pose: PoseName = 'idle';
  /** Where room has been found for the sign in this frame. */
  signAt?: Point;
  ringed = false;
  /** Work that is over, and is still being acted out. */
  chore?: Conduct;
  /** On the way to the throne with a draft, before going to the jail. */
  carrying = false;
  private readonly puppet: Puppet;
  private readonly sign: Phaser.GameObjects.Image;
  private readonly ring: Phaser.GameObjects.Image;
  /** Keeps people from breathing in step. */
  private readonly phase: number;
  /** Milliseconds since the last step or change of state. */
  private stillFor = 0;
  private bowFor = 0;
  private pacing = false;

  constructor(
    private readonly atlas: Atlas,
    figure: Figure,
    look: Look,
    start: Spot,
  ) {
    this.figure = figure;
    this.conduct = conductOf(figure);
    this.spot = start;
    this.walker = new Walker(start);
    this.puppet = new Puppet(atlas, look);
    this.sign = atlas.image(DEPTH.signs);
    this.ring = atlas.show(atlas.image(DEPTH.floor), 'ring', MARKS.ring);
    this.phase = noise(seedOf(figure.id)) * 8000;
  }

  /** On the way to another spot, as against pacing about this one. */
  get travelling(): boolean {
    return this.walker.walking && !this.pacing;
  }

  get head(): Point {
    return { x: Math.round(this.walker.x), y: Math.round(this.walker.y) - (HEIGHTS[this.pose] ?? 32) };
  }

  get body(): Area {
    const [{ x, y }, feet] = [this.head, Math.round(this.walker.y) + 3];
    return areaAt({ x, y: feet }, { width: this.pose === 'fallen' ? 36 : 26, height: feet - y });
  }

  /** What the hands are doing, which can lag behind the state. */
  get acted(): Conduct {
    return this.chore ?? this.conduct;
  }

  private get signName(): SignName | undefined {
    return this.carrying ? 'petition' : this.conduct.sign;
  }

  /** Nothing if there is no sign to show. */
  get signSize(): Size | undefined {
    return this.conduct.sign && this.pose !== 'bowUp' ? this.sign.frame : undefined;
  }

  direct(figure: Figure, spot: Spot, cue: Cue): void {
    if (figure.state !== this.figure.state) this.stillFor = 0;
    const laidAlready = this.figure.duties[0]?.drafted && !this.carrying;
    this.figure = figure;
    this.conduct = conductOf(figure);
    if (cue === 'jump' || (cue === 'cut' && spot !== this.spot)) {
      this.walker.jumpTo(spot);
      this.stillFor = STUMBLE_MS;
      this.carrying = false;
    } else if (spot !== this.spot) {
      this.carrying = Boolean(figure.duties[0]?.drafted) && !laidAlready;
      this.walker.walkTo(this.carrying ? HALL_DOOR : spot);
      this.pacing = false;
    } else if (this.pacing && figure.state !== 'THINKING') {
      // Only the spot itself has room to fall clear of the furniture.
      this.walker.jumpTo(figure.state === 'ERROR' ? spot : this.walker);
    }
    this.spot = spot;
  }

  bow(): void {
    this.bowFor = BOW_MS;
  }

  /** With reduced motion, `time` and `elapsed` stay at 0. */
  update(time: number, elapsed: number, inRank: boolean): void {
    const { walker, spot } = this;
    walker.advance(elapsed);
    if (this.carrying && !walker.walking) {
      this.carrying = false;
      walker.walkTo(spot);
    }
    this.stillFor = walker.walking ? 0 : this.stillFor + elapsed;
    this.bowFor = Math.max(0, this.bowFor - elapsed);
    if (this.figure.state === 'THINKING' && spot.pace && this.stillFor > PONDER_MS + this.phase / 10) {
      walker.amble({ x: spot.x + (walker.x > spot.x ? -spot.pace : spot.pace), y: spot.y });
      this.pacing = true;
    }

    this.pose = this.choosePose(inRank);
    this.puppet.strike(this.pose, walker, time && (inRank ? time : time + this.phase));
    this.ring.setVisible(this.ringed).setPosition(Math.round(walker.x), Math.round(walker.y) + 6);
    const sign = this.signName;
    const frame = Math.floor(time / SIGN_PACE_MS) % 6;
    if (sign) this.atlas.show(this.sign, `${sign} ${frame}`, () => SIGNS[sign](frame));
    this.signAt = undefined;
  }

  showSign(): void {
    this.sign.setVisible(this.signAt !== undefined).setPosition(this.signAt?.x, this.signAt?.y);
  }

  private choosePose(inRank: boolean): PoseName {
    if (this.walker.walking) return this.walker.gait;
    if (inRank) return 'bowUp';
    const { pose } = this.acted;
    if (pose === 'fallen' && this.stillFor < STUMBLE_MS) return 'stumble';
    return pose === 'idle' && this.bowFor > 0 ? 'bow' : pose;
  }

  destroy(): void {
    for (const image of [this.puppet.image, this.sign, this.ring]) image.destroy();
  }
}
