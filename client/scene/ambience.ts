import type Phaser from 'phaser';
import { cycle, noise } from '../art/chance.ts';
import { type CatPose, cat, firefly, koi, petal, puff } from '../art/creatures.ts';
import { range } from '../art/pixels.ts';
import { AXIS, GARDEN } from '../art/plan.ts';
import type { Atlas } from './atlas.ts';
import { DEPTH } from './depths.ts';

type Image = Phaser.GameObjects.Image;

const KOI = [
  { x: 212, y: 282, reach: 18, lap: 15_000, patches: ['o', 'I'] },
  { x: 208, y: 281, reach: 13, lap: -11_000, patches: ['I', 'R'] },
  { x: 301, y: 278, reach: 19, lap: 17_000, patches: ['G', 'y'] },
  { x: 303, y: 278, reach: 12, lap: -13_000, patches: ['o', 'I'] },
] as const;

/** The cat's round, as what it does between two points on the lawn. Each leg takes the same time. */
const CAT_ROUND: readonly (readonly [CatPose, from: number, to: number])[] = [
  ['sit', 222, 222],
  ['walk', 222, 186],
  ['sleep', 186, 186],
  ['sleep', 186, 186],
  ['walk', 186, 222],
  ['sit', 222, 222],
];
const CAT_LEG_MS = 4500;

/** Koi, petals, smoke, fireflies and the cat. They follow from the time alone, so they stop when it does. */
export class Ambience {
  private readonly koi: Image[];
  private readonly petals: Image[];
  private readonly smoke: Image[];
  private readonly fireflies: Image[];
  private readonly cat: Image;

  constructor(private readonly atlas: Atlas) {
    this.koi = KOI.map(() => atlas.image(DEPTH.floor));
    this.petals = range(0, 14).map(() => atlas.image(DEPTH.air));
    this.smoke = range(0, 7).map(() => atlas.image(229));
    this.fireflies = range(0, 12).map(() => atlas.show(atlas.image(DEPTH.shining), 'firefly', firefly));
    this.cat = atlas.image(316);
  }

  /** `night` runs from 0 to 1. */
  update(time: number, night: number): void {
    this.swim(time);
    this.drift(time);
    this.glimmer(time, night);
    this.prowl(time, night < 1);
  }

  private glimmer(time: number, night: number): void {
    this.fireflies.forEach((image, index) => {
      const turn = time / (2200 + noise(index, 5) * 1800) + index;
      const x = GARDEN.x + 12 + noise(index, 6) * (GARDEN.width - 24) + Math.sin(turn) * 9;
      const y = GARDEN.y + 12 + noise(index, 7) * 52 + Math.cos(turn * 1.7) * 5;
      image.setPosition(Math.round(x), Math.round(y)).setAlpha(night * Math.max(0, 0.4 + Math.sin(turn * 3)));
    });
  }

  private swim(time: number): void {
    KOI.forEach(({ x, y, reach, lap, patches }, index) => {
      const angle = (time / lap) * 2 * Math.PI + index * 2;
      const frame = Math.floor(time / 300 + index) % 2;
      const image = this.atlas.show(cycle(this.koi, index), `koi ${index} ${frame}`, () => koi(patches, frame));
      image.setPosition(Math.round(x + reach * Math.cos(angle)), Math.round(y + 4 + (reach / 2.6) * Math.sin(angle)));
      image.setFlipX(Math.sin(angle) * lap > 0);
    });
  }

  private drift(time: number): void {
    this.petals.forEach((image, index) => {
      const fall = (time / (5000 + noise(index) * 4000) + noise(index, 1)) % 1;
      const frame = Math.floor(time / 220 + index) % 4;
      const x = 150 + noise(index, 2) * 40 + fall * (30 + noise(index, 3) * 70) + Math.sin(fall * 14 + index) * 3;
      this.atlas
        .show(image, `petal ${frame}`, () => petal(frame))
        .setPosition(Math.round(x), Math.round(268 + noise(index, 4) * 18 + fall * 34));
    });
    this.smoke.forEach((image, index) => {
      const rise = (time / 4200 + index / this.smoke.length) % 1;
      const size = 2 + Math.floor(rise * 4);
      this.atlas.show(image, `puff ${size}`, () => puff(size)).setAlpha(0.85 * (1 - rise));
      image.setPosition(Math.round(AXIS + Math.sin(rise * 7 + time / 1500) * rise * 5), Math.round(211 - rise * 22));
    });
  }

  private prowl(time: number, awake: boolean): void {
    const leg = awake ? time / CAT_LEG_MS : 2;
    const [pose, from, to] = cycle(CAT_ROUND, leg);
    const frame = Math.floor(time / (pose === 'walk' ? 220 : 800)) % 2;
    this.atlas.show(this.cat, `cat ${pose} ${frame}`, () => cat(pose, frame));
    this.cat.setPosition(Math.round(from + (to - from) * (leg % 1)), 316).setFlipX(to < from);
  }
}
