import { type Area, PALACE, type Point } from '../art/plan.ts';

/** In CSS pixels to one pixel of art. */
const LARGEST_SCALE = 6;
const SMALLEST_SCALE = 0.64;
/** A container this much of a zoom step too small loses only the edges of the outer roofs. */
const SLIVER = 0.07;
/** Where the whole palace would be tiny, a zoom that crops up to this share of its height is better. */
const CROP_ALLOWED = 0.36;

/** Which part of the palace is seen, and how large. `zoom` counts device pixels, so that every pixel of art is square. */
export class Viewport {
  /** The container, in CSS pixels. */
  width = 0;
  height = 0;
  private density = 1;
  private chosenZoom?: number;
  private centre: Point = { x: PALACE.width / 2, y: 0 };

  /** Where the view was before it moved by itself. The user's own moves forget it. */
  private beforeReveal?: Point;

  resize(width: number, height: number, density: number): void {
    Object.assign(this, { width, height, density });
  }

  private get fit(): number {
    return Math.min(this.width / PALACE.width, this.height / PALACE.height) * this.density;
  }

  get zoom(): number {
    if (this.chosenZoom) return this.chosenZoom;
    const whole = Math.floor(this.fit + SLIVER);
    const fillsWidth = this.width * this.density >= 0.8 * PALACE.width * (whole + 1);
    const worthCropping = whole < 1.5 * this.density && fillsWidth && this.fit / (whole + 1) >= 1 - CROP_ALLOWED;
    return worthCropping || whole < SMALLEST_SCALE * this.density ? whole + 1 : whole;
  }

  /** CSS pixels to one pixel of art. */
  get scale(): number {
    return this.zoom / this.density;
  }

  /** The part of the palace that is seen, in whole pixels of art. */
  get view(): { x: number; y: number; width: number; height: number } {
    const [width, height] = [Math.ceil(this.width / this.scale), Math.ceil(this.height / this.scale)];
    const start = (centre: number, seen: number, whole: number): number =>
      Math.round(seen >= whole ? (whole - seen) / 2 : Math.min(Math.max(centre - seen / 2, 0), whole - seen));
    return {
      x: start(this.centre.x, width, PALACE.width),
      y: start(this.centre.y, height, PALACE.height),
      width,
      height,
    };
  }

  toPalace({ x, y }: Point): Point {
    const { view, scale } = this;
    return { x: view.x + x / scale, y: view.y + y / scale };
  }

  toScreen({ x, y }: Point): Point {
    const { view, scale } = this;
    return { x: (x - view.x) * scale, y: (y - view.y) * scale };
  }

  areaOnScreen(area: Area): Area {
    const { scale } = this;
    return { ...this.toScreen(area), width: area.width * scale, height: area.height * scale };
  }

  /** By CSS pixels. */
  pan(across: number, down: number): void {
    this.beforeReveal = undefined;
    const { scale } = this;
    const moved = (centre: number, by: number, seen: number, whole: number): number => {
      const half = Math.min(seen / scale, whole) / 2;
      const within = (value: number): number => Math.min(Math.max(value, half), whole - half);
      return within(within(centre) + by / scale);
    };
    this.centre = {
      x: moved(this.centre.x, across, this.width, PALACE.width),
      y: moved(this.centre.y, down, this.height, PALACE.height),
    };
  }

  /** Pans no further than it takes to bring an area into view. */
  bringIn(area: Area): void {
    const { x, y, width, height } = this.areaOnScreen(area);
    const beyond = (at: number, room: number): number => Math.min(0, at) + Math.max(0, at - Math.max(0, room));
    this.pan(beyond(x, this.width - width), beyond(y, this.height - height));
  }

  /** Brings in a figure standing at `point`, until `goBack`. */
  reveal({ x, y }: Point): void {
    const before = this.beforeReveal ?? this.centre;
    this.bringIn({ x: x - 15, y: y - 50, width: 30, height: 74 });
    this.beforeReveal = before;
  }

  /** Undoes `reveal`, and tells whether there was anything to undo. */
  goBack(): boolean {
    const { beforeReveal } = this;
    this.centre = beforeReveal ?? this.centre;
    this.beforeReveal = undefined;
    return beforeReveal !== undefined;
  }

  /** One step in or out, keeping what is at `anchor` where it is. */
  zoomBy(steps: number, anchor: Point = { x: this.width / 2, y: this.height / 2 }): void {
    const fixed = this.toPalace(anchor);
    this.beforeReveal = undefined;
    const stride = this.zoom + Math.min(steps, 0) >= 2 * this.density ? Math.round(this.density) || 1 : 1;
    const [least, most] = [Math.max(1, Math.floor(this.fit)), Math.round(LARGEST_SCALE * this.density)];
    this.chosenZoom = Math.max(least, Math.min(this.zoom + steps * stride, most));
    this.centre = {
      x: fixed.x + (this.width / 2 - anchor.x) / this.scale,
      y: fixed.y + (this.height / 2 - anchor.y) / this.scale,
    };
  }

  reset(): void {
    this.chosenZoom = undefined;
    this.centre = { x: PALACE.width / 2, y: 0 };
  }
}
