import Phaser from 'phaser';
import { toCanvas } from '../art/canvas.ts';
import { LOW_SUN, NIGHT_SKY, nightLight } from '../art/night.ts';
import { OUTSKIRTS } from '../art/outskirts.ts';
import type { Area } from '../art/plan.ts';
import { hourOf, type Light, lightAt } from './daylight.ts';
import { DEPTH } from './depths.ts';

const NIGHTFALL_MS = 2500;

/**
 * The light of the user's hour. An adjourned court has night, whatever the clock says. Sun, sky and lamps are mixed into
 * one veil when the minute or the view changes, so that a frame only has to lay it on.
 */
export class Lighting {
  /** From 0 to 1. */
  night = 0;
  private readonly texture: Phaser.Textures.CanvasTexture;
  private readonly veil: Phaser.GameObjects.Image;
  private lamplight?: HTMLCanvasElement;
  private hour?: number;
  /** The light and the view for which the veil was mixed. */
  private mixedFor = '';

  constructor(scene: Phaser.Scene) {
    // Phaser's probe for this mode is still running when the game starts, so it would paint the light over everything.
    (scene.renderer as Phaser.Renderer.Canvas.CanvasRenderer).blendModes[Phaser.BlendModes.MULTIPLY] = 'multiply';
    this.texture = scene.textures.createCanvas('light', 1, 1) as Phaser.Textures.CanvasTexture;
    this.veil = scene.add.image(0, 0, 'light').setOrigin(0).setDepth(DEPTH.light).setBlendMode('MULTIPLY');
  }

  /** The clock has moved on since the last frame. */
  get stale(): boolean {
    return this.hour !== hourOf(new Date());
  }

  /** Without `elapsed`, night falls or lifts at once. */
  update(elapsed: number, open: boolean, view: Area): void {
    this.hour = hourOf(new Date());
    const { night, glow } = lightAt(this.hour);
    const step = elapsed ? elapsed / NIGHTFALL_MS : 1;
    this.night += Phaser.Math.Clamp((open ? night : 1) - this.night, -step, step);
    const light = { night: this.night, glow: Math.min(glow, 1 - this.night) };
    const wanted = JSON.stringify([light, view]);
    if (wanted === this.mixedFor) return;
    this.mixedFor = wanted;
    this.veil.setPosition(view.x, view.y).setVisible(light.night + light.glow > 0);
    if (this.veil.visible) this.mix(light, view);
  }

  private mix({ night, glow }: Light, { x, y, width, height }: Area): void {
    const { context } = this.texture.setSize(width, height);
    const wash = (fillStyle: string, globalAlpha: number, mode: GlobalCompositeOperation = 'source-over'): void =>
      Object.assign(context, { fillStyle, globalAlpha, globalCompositeOperation: mode }).fillRect(0, 0, width, height);
    wash(NIGHT_SKY, 1);
    if (night > 0) {
      this.lamplight ??= toCanvas(nightLight());
      context.drawImage(this.lamplight, -OUTSKIRTS - x, -OUTSKIRTS - y);
    }
    wash('white', 1 - night);
    wash(LOW_SUN, glow, 'multiply');
  }
}
