import type Phaser from 'phaser';
import { CELL } from '../art/figure/draw.ts';
import type { Look } from '../art/figure/looks.ts';
import { drawPose, POSES, type PoseName } from '../art/figure/poses.ts';
import type { Point } from '../art/plan.ts';
import type { Atlas } from './atlas.ts';

/** The picture of one person. */
export class Puppet {
  readonly image: Phaser.GameObjects.Image;
  private readonly key: string;

  constructor(
    private readonly atlas: Atlas,
    private readonly look: Look,
  ) {
    this.key = Object.values(look).flat().join('');
    this.image = atlas.image();
  }

  strike(pose: PoseName, { x, y }: Point, time: number): void {
    const { stances, pace } = POSES[pose];
    const frame = Math.floor(time / pace) % stances.length;
    this.atlas.show(this.image, `${this.key} ${pose} ${firstAlike(pose)[frame]}`, () =>
      drawPose(this.look, pose, frame),
    );
    this.image.setPosition(Math.round(x), Math.round(y) + CELL.height - CELL.footY);
    if (this.image.depth !== y) this.image.setDepth(y);
  }
}

const alike = new Map<PoseName, number[]>();

/** For each frame of a pose, the first one that looks the same, so that it is painted only once. */
function firstAlike(pose: PoseName): number[] {
  let frames = alike.get(pose);
  if (!frames) {
    const stances = POSES[pose].stances.map((stance) => JSON.stringify(stance));
    frames = stances.map((stance) => stances.indexOf(stance));
    alike.set(pose, frames);
  }
  return frames;
}
