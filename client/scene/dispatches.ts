import type Phaser from 'phaser';
import { hex, type Ink } from '../art/palette.ts';
import { range } from '../art/pixels.ts';
import type { Area, Point } from '../art/plan.ts';
import { MARKS, SIGNS } from '../art/signs.ts';
import type { Atlas } from './atlas.ts';
import type { Cast } from './cast.ts';
import { DEPTH } from './depths.ts';
import type { Errand } from './errands.ts';
import { areaAt } from './layout.ts';

export const FLIGHT_MS = 1100;
const TRAIL_MS = 260;
const STAMP_MS = 1400;
/** More than this is a web in which no thread can be followed. */
const MOST_THREADS = 12;
const HANDS = 12;
const ARROW_REACH = range(-7, 8);
const PICTURES = { ...MARKS, ...SIGNS };

interface Flight {
  image: Phaser.GameObjects.Image;
  from?: Point;
  to: Point;
  age: number;
  rises: boolean;
}

interface Yarn {
  ink: Ink;
  size: number;
  /** From one dot to the next. */
  gap: number;
}

/** Toward whoever is waited for, and whoever has been handed the edict. */
const BEADS: Yarn = { ink: 'y', size: 1, gap: 5 };
const RIBBON: Yarn = { ink: 'o', size: 2, gap: 2 };

export const eased = (part: number): number => part * part * (3 - 2 * part);

/** The point `part` of the way along an arc. */
export function along(from: Point, to: Point, part: number, rise: number): Point {
  return {
    x: Math.round(from.x + (to.x - from.x) * part),
    y: Math.round(from.y + (to.y - from.y) * part - rise * 4 * part * (1 - part)),
  };
}

const handsOf = ({ x, y }: Point): Point => ({ x, y: y - HANDS });

/** What passes between figures: scrolls, stamps, and the threads from those who wait. */
export class Dispatches {
  private readonly pen: Phaser.GameObjects.Graphics;
  private flights: Flight[] = [];

  constructor(
    scene: Phaser.Scene,
    private readonly atlas: Atlas,
    private readonly cast: Cast,
  ) {
    this.pen = scene.add.graphics().setDepth(DEPTH.threads);
  }

  get flying(): boolean {
    return this.flights.length > 0;
  }

  /** The stamps and receipts, which stay long enough in one place for a label to hide them. */
  get areas(): Area[] {
    return this.flights.filter(({ from }) => !from).map(({ image }) => areaAt(image, image.frame));
  }

  send({ mark, from, to, chore }: Errand): void {
    const [start, end] = [from ? this.cast.find(from) : undefined, this.cast.find(to)];
    if (!end || start === end || (from && !start)) return;
    const image = this.atlas.show(this.atlas.image(DEPTH.scrolls), mark, () => PICTURES[mark](0));
    // A stamp stays where it fell; a scroll follows whoever it is for.
    this.flights.push({
      image,
      from: start && { x: start.x, y: start.y },
      to: start || chore ? end : { x: end.x, y: end.y },
      age: 0,
      rises: chore !== undefined,
    });
  }

  clear(): void {
    for (const { image } of this.flights.splice(0)) image.destroy();
  }

  update(time: number, elapsed: number): void {
    this.pen.clear();
    const { actors } = this.cast;
    const busy = [...actors.values()].map(({ figure }) => figure).filter(({ duties }) => duties.length > 0);
    const threads = [
      ...busy.flatMap(({ id, duties: [duty] }) =>
        duty?.handedBy ? { from: duty.handedBy, to: id, yarn: RIBBON } : [],
      ),
      ...busy.flatMap(({ id, duties }) =>
        [...new Set(duties.flatMap((duty) => duty.waitingFor))].map((to) => ({ from: id, to, yarn: BEADS })),
      ),
    ];
    for (const { from, to, yarn } of threads.slice(0, MOST_THREADS)) {
      const [start, end] = [actors.get(from), actors.get(to)];
      if (start && end && start !== end) this.thread(handsOf(start.walker), handsOf(end.walker), yarn, time);
    }
    this.flights = this.flights.filter((flight) => {
      flight.age += elapsed;
      const going = flight.from ? this.fly(flight, flight.from) : this.stamp(flight);
      if (!going) flight.image.destroy();
      return going;
    });
  }

  /** Dots that creep from one pair of hands toward another, and end in an arrowhead just short of them. */
  private thread(from: Point, to: Point, { ink, size, gap }: Yarn, time: number): void {
    const length = Math.hypot(to.x - from.x, to.y - from.y);
    const at = (run: number): Point => along(from, to, run / length, length / 7);
    const end = length - 12;
    const dots = range(11 + ((time / 160) % gap), end - 7, gap).map(at);
    const [tip, behind] = [at(end), at(end - 8)];
    const heading = Math.atan2(tip.y - behind.y, tip.x - behind.x);
    const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
    for (const y of ARROW_REACH)
      for (const x of ARROW_REACH) {
        const back = -x * cos - y * sin;
        const aside = Math.abs(x * sin - y * cos);
        if (back < 6.5 && aside <= back * 0.45 + 0.2) dots.push({ x: tip.x + x, y: tip.y + y });
      }
    this.pen.fillStyle(hex('e'));
    for (const { x, y } of dots) this.pen.fillRect(x - 1, y, size + 2, size).fillRect(x, y - 1, size, size + 2);
    this.pen.fillStyle(hex(ink));
    for (const { x, y } of dots) this.pen.fillRect(x, y, size, size);
  }

  private fly({ image, to, age }: Flight, from: Point): boolean {
    const at = (ago: number): Point => along(handsOf(from), handsOf(to), eased(Math.max(0, age - ago) / FLIGHT_MS), 30);
    image.setPosition(at(0).x, at(0).y);
    for (let ago = 30; ago < TRAIL_MS; ago += 22) {
      const { x, y } = at(ago);
      const size = Math.ceil(4 * (1 - ago / TRAIL_MS));
      this.pen.fillStyle(hex(size % 2 ? 'y' : 'I')).fillRect(x, y - 7 + (ago % 3), size, size);
    }
    return age < FLIGHT_MS;
  }

  /** A stamp comes down on the figure; a receipt floats up beside them. */
  private stamp({ image, to, age, rises }: Flight): boolean {
    const height = rises ? (12 * age) / STAMP_MS : Math.max(0, 1 - age / 160) ** 2 * 26;
    image
      .setPosition(Math.round(to.x + (rises ? 17 : 0)), Math.round(to.y - 8 - height))
      .setAlpha(Math.min(1, (STAMP_MS - age) / 300));
    return age < STAMP_MS;
  }
}
