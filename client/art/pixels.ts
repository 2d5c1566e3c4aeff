import { type Ink, isInk, outlineOf, type Ramp, rgba } from './palette.ts';

/** Inks for the digits of a grid: the first stands for `1`, the second for `2`, and so on. */
export type Dyes = readonly Ink[];

const inkOf = (code: number | undefined): Ink | undefined => (code ? (String.fromCharCode(code) as Ink) : undefined);

/** The colour of each ink in each light, once it has been worked out. */
const COLOURS = new Uint32Array(1 << 15);

/** A picture in which each pixel is a palette letter and a level of light. It needs no DOM. */
export class Pixels {
  private readonly inks: Uint8Array;
  private readonly lights: Int8Array;
  readonly width: number;
  readonly height: number;

  /** Drawing is offset by this much, which leaves room to the left of and above (0, 0). */
  readonly margin: number;

  constructor(width: number, height: number, margin = 0) {
    this.width = width + margin * 2;
    this.height = height + margin * 2;
    this.margin = margin;
    this.inks = new Uint8Array(this.width * this.height);
    this.lights = new Int8Array(this.width * this.height);
  }

  /** Reads rows of palette letters parted by white space. A dot is clear. */
  static of(grid: string, dyes: Dyes = []): Pixels {
    const rows = grid.trim().split(/\s+/);
    const picture = new Pixels(Math.max(...rows.map((row) => row.length)), rows.length);
    rows.forEach((row, y) => {
      [...row].forEach((letter, x) => {
        if (letter === '.') return;
        const ink = isInk(letter) ? letter : dyes[Number(letter) - 1];
        if (!ink) throw new Error(`"${letter}" in the row "${row}" is neither an ink nor a dye`);
        picture.dot(x, y, ink);
      });
    });
    return picture;
  }

  private index(x: number, y: number): number {
    const column = Math.floor(x) + this.margin;
    const row = Math.floor(y) + this.margin;
    return column < 0 || row < 0 || column >= this.width || row >= this.height ? -1 : row * this.width + column;
  }

  at(x: number, y: number): Ink | undefined {
    const index = this.index(x, y);
    return index < 0 ? undefined : inkOf(this.inks[index]);
  }

  dot(x: number, y: number, ink: Ink, light = 0): this {
    const index = this.index(x, y);
    if (index < 0) return this;
    this.inks[index] = ink.charCodeAt(0);
    this.lights[index] = light;
    return this;
  }

  rect(x: number, y: number, width: number, height: number, ink: Ink, light = 0): this {
    for (let row = y; row < y + height; row++) for (let at = x; at < x + width; at++) this.dot(at, row, ink, light);
    return this;
  }

  frame(x: number, y: number, width: number, height: number, ink: Ink, light = 0): this {
    this.rect(x, y, width, 1, ink, light).rect(x, y + height - 1, width, 1, ink, light);
    return this.rect(x, y, 1, height, ink, light).rect(x + width - 1, y, 1, height, ink, light);
  }

  /** A block lit from the upper left. */
  bevel(x: number, y: number, width: number, height: number, [, shade, base, light]: Ramp): this {
    this.rect(x, y, width, height, shade).rect(x, y, width - 1, height - 1, light);
    return this.rect(x + 1, y + 1, width - 2, height - 2, base);
  }

  line(x0: number, y0: number, x1: number, y1: number, ink: Ink, light = 0): this {
    const steps = Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0), 1);
    for (let step = 0; step <= steps; step++)
      this.dot(Math.round(x0 + ((x1 - x0) * step) / steps), Math.round(y0 + ((y1 - y0) * step) / steps), ink, light);
    return this;
  }

  oval(x: number, y: number, width: number, height: number, ink: Ink, light = 0): this {
    eachInOval(x, y, width, height, (atX, atY) => this.dot(atX, atY, ink, light));
    return this;
  }

  /** An oval lit from the upper left. */
  ball(x: number, y: number, width: number, height: number, [, shade, base, light]: Ramp): this {
    eachInOval(x, y, width, height, (atX, atY, across, down) => {
      const fromLight = Math.hypot(across + 0.35, down + 0.4);
      this.dot(atX, atY, fromLight < 0.36 ? light : fromLight < 1.08 ? base : shade);
    });
    return this;
  }

  /** Adds steps of sun, or of shadow if negative, to what is there. */
  light(x: number, y: number, width: number, height: number, steps: number): this {
    for (let row = y; row < y + height; row++)
      for (let at = x; at < x + width; at++) {
        const index = this.index(at, row);
        if (index >= 0) this.lights[index] = (this.lights[index] ?? 0) + steps;
      }
    return this;
  }

  lightOval(x: number, y: number, width: number, height: number, steps: number): this {
    eachInOval(x, y, width, height, (atX, atY) => this.light(atX, atY, 1, 1, steps));
    return this;
  }

  grid(x: number, y: number, grid: string, dyes?: Dyes): this {
    return this.stamp(Pixels.of(grid, dyes), x, y);
  }

  stamp(source: Pixels, x: number, y: number): this {
    return this.copy(source, (fromX, fromY) => this.index(x + fromX, y + fromY));
  }

  flipped(): Pixels {
    const flipped = new Pixels(this.width, this.height);
    return flipped.copy(this, (x, y) => flipped.index(this.width - 1 - x, y));
  }

  /** A quarter turn clockwise. */
  turned(): Pixels {
    const turned = new Pixels(this.height, this.width);
    return turned.copy(this, (x, y) => turned.index(this.height - 1 - y, x));
  }

  /** This picture beside its mirror image. */
  mirrored(): Pixels {
    return new Pixels(this.width * 2, this.height).stamp(this, 0, 0).stamp(this.flipped(), this.width, 0);
  }

  /** A copy one pixel larger on each side, with a coloured outline. */
  outlined(ink?: Ink, light = -4): Pixels {
    const outlined = new Pixels(this.width + 2, this.height + 2);
    for (let y = -1; y <= this.height; y++)
      for (let x = -1; x <= this.width; x++) {
        if (this.at(x, y)) continue;
        const touched = this.at(x, y - 1) ?? this.at(x - 1, y) ?? this.at(x + 1, y) ?? this.at(x, y + 1);
        if (touched) outlined.dot(x + 1, y + 1, ink ?? outlineOf(touched), light);
      }
    return outlined.stamp(this, 1, 1);
  }

  private copy(source: Pixels, target: (x: number, y: number) => number): this {
    for (let y = 0, from = 0; y < source.height; y++)
      for (let x = 0; x < source.width; x++, from++) {
        const ink = source.inks[from] ?? 0;
        const light = source.lights[from] ?? 0;
        const to = ink || light ? target(x, y) : -1;
        if (to < 0) continue;
        if (ink) this.inks[to] = ink;
        this.lights[to] = ink ? light : (this.lights[to] ?? 0) + light;
      }
    return this;
  }

  toRgba(): Uint8ClampedArray<ArrayBuffer> {
    const words = new Uint32Array(this.inks.length);

    for (let index = 0; index < words.length; index++) {
      const ink = this.inks[index] ?? 0;
      const light = this.lights[index] ?? 0;
      const key = (ink << 8) | (light & 255);
      if (key) COLOURS[key] ||= new Uint32Array(Uint8Array.from(rgba(inkOf(ink), light)).buffer)[0] ?? 0;
      words[index] = COLOURS[key] ?? 0;
    }
    return new Uint8ClampedArray(words.buffer);
  }
}

/** Visits each pixel of an oval, with its offset from the centre scaled to -1..1. */
export function eachInOval(
  x: number,
  y: number,
  width: number,
  height: number,
  visit: (x: number, y: number, across: number, down: number) => void,
): void {
  for (let row = 0; row < height; row++)
    for (let column = 0; column < width; column++) {
      const across = (2 * column + 1) / width - 1;
      const down = (2 * row + 1) / height - 1;
      if (across * across + down * down <= 1) visit(x + column, y + row, across, down);
    }
}

/** Every `step`th number from `from` up to, but not including, `to`. */
export function range(from: number, to: number, step = 1): number[] {
  const numbers: number[] = [];
  for (let number = from; number < to; number += step) numbers.push(number);
  return numbers;
}
