import Phaser from 'phaser';
import { toCanvas } from '../art/canvas.ts';
import { LOW_SUN, NIGHT_SKY, nightLight } from '../art/night.ts';
import { OUTSKIRTS } from '../art/outskirts.ts';
import { hourOf, lightAt } from './daylight.ts';
import { DEPTH } from './depths.ts';

const NIGHTFALL_MS = 2500;

/** The light of the user's hour. An adjourned court has night, whatever the clock says. */
export class Lighting {
  /** From 0 to 1. */
  night = 0;
  private readonly sun: Phaser.GameObjects.Rectangle;
  private readonly overWoods: Phaser.GameObjects.Rectangle;
  private lamplight?: Phaser.GameObjects.Image;
  private hour?: number;

  constructor(private readonly scene: Phaser.Scene) {
    const tint = (colour: number, depth: number): Phaser.GameObjects.Rectangle =>
      scene.add.rectangle(0, 0, 1, 1, colour).setOrigin(0).setScrollFactor(0).setDepth(depth).setBlendMode('MULTIPLY');
    this.sun = tint(LOW_SUN, DEPTH.light);
    this.overWoods = tint(NIGHT_SKY, DEPTH.woods);
  }

  /** The clock has moved on since the last frame. */
  get stale(): boolean {
    return this.hour !== hourOf(new Date());
  }

  /** Without `elapsed`, night falls or lifts at once. */
  update(elapsed: number, open: boolean): void {
    this.hour = hourOf(new Date());
    const { night, glow } = lightAt(this.hour);
    const step = elapsed ? elapsed / NIGHTFALL_MS : 1;
    this.night += Phaser.Math.Clamp((open ? night : 1) - this.night, -step, step);
    // Phaser's probe for this mode is still running when the game starts, so it would paint the light over everything.
    (this.scene.renderer as Phaser.Renderer.Canvas.CanvasRenderer).blendModes[Phaser.BlendModes.MULTIPLY] = 'multiply';
    const { width, height, scrollX, scrollY } = this.scene.cameras.main;
    this.sun.setScale(width, height).setAlpha(Math.min(glow, 1 - this.night));
    this.overWoods.setScale(width, height).setAlpha(Math.min(scrollX, scrollY) < -OUTSKIRTS ? this.night : 0);
    if (this.night > 0) this.lamplight ??= this.lightLamps();
    this.lamplight?.setAlpha(this.night);
  }

  private lightLamps(): Phaser.GameObjects.Image {
    this.scene.textures.addCanvas('night', toCanvas(nightLight()));
    const image = this.scene.add.image(-OUTSKIRTS, -OUTSKIRTS, 'night');
    return image.setOrigin(0).setDepth(DEPTH.light).setBlendMode('MULTIPLY');
  }
}
