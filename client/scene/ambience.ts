import Phaser from 'phaser';
import { toCanvas } from '../art/canvas.ts';
import { cycle, noise } from '../art/chance.ts';
import { type CatPose, cat, koi, petal, puff } from '../art/creatures.ts';
import { duskLight } from '../art/dusk.ts';
import { OUTSKIRTS } from '../art/outskirts.ts';
import { hex } from '../art/palette.ts';
import { range } from '../art/pixels.ts';
import { AXIS } from '../art/plan.ts';
import type { Atlas } from './atlas.ts';
import { DEPTH } from './depths.ts';

type Image = Phaser.GameObjects.Image;

const DUSK_MS = 2500;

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

/** Koi, petals, smoke, the cat and the dusk. All but the dusk follow from the time alone, so they stop when it does. */
export class Ambience {
  private readonly scene: Phaser.Scene;
  private readonly atlas: Atlas;
  private readonly koi: Image[];
  private readonly petals: Image[];
  private readonly smoke: Image[];
  private lamplight?: Image;
  private readonly cat: Image;
  private readonly veil: Phaser.GameObjects.Rectangle;
  private dusk = 0;

  constructor(scene: Phaser.Scene, atlas: Atlas) {
    this.scene = scene;
    this.atlas = atlas;
    this.koi = KOI.map(() => atlas.image(DEPTH.floor));
    this.petals = range(0, 14).map(() => atlas.image(DEPTH.air));
    this.smoke = range(0, 7).map(() => atlas.image(229));
    this.cat = atlas.image(316);
    this.veil = scene.add.rectangle(0, 0, 1, 1, hex('n')).setOrigin(0).setScrollFactor(0).setDepth(DEPTH.woods);
  }

  /** Without `elapsed`, dusk falls or lifts at once. */
  update(time: number, elapsed: number, open: boolean): void {
    this.swim(time);
    this.drift(time);
    this.prowl(time, open);
    this.dusk = Phaser.Math.Clamp(this.dusk + (open ? -1 : 1) * (elapsed ? elapsed / DUSK_MS : 1), 0, 1);
    const { width, height } = this.scene.cameras.main;
    this.veil.setScale(width, height).setAlpha(this.dusk * 0.6);
    if (this.dusk > 0) this.lamplight ??= this.lightLamps();
    this.lamplight?.setAlpha(this.dusk);
  }

  private lightLamps(): Image {
    this.scene.textures.addCanvas('dusk', toCanvas(duskLight()));
    const image = this.scene.add.image(-OUTSKIRTS, -OUTSKIRTS, 'dusk').setOrigin(0).setDepth(DEPTH.dusk);
    // Phaser's probe for this mode is still running when the game starts, so it would paint dusk over everything.
    (this.scene.renderer as Phaser.Renderer.Canvas.CanvasRenderer).blendModes[Phaser.BlendModes.MULTIPLY] = 'multiply';
    return image.setBlendMode(Phaser.BlendModes.MULTIPLY);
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

  private prowl(time: number, open: boolean): void {
    const leg = open ? time / CAT_LEG_MS : 2;
    const [pose, from, to] = cycle(CAT_ROUND, leg);
    const frame = Math.floor(time / (pose === 'walk' ? 220 : 800)) % 2;
    this.atlas.show(this.cat, `cat ${pose} ${frame}`, () => cat(pose, frame));
    this.cat.setPosition(Math.round(from + (to - from) * (leg % 1)), 316).setFlipX(to < from);
  }
}
