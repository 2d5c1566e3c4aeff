import type Phaser from 'phaser';
import { dove } from '../art/creatures.ts';
import { offering, paperKindOf } from '../art/papers.ts';
import { range } from '../art/pixels.ts';
import { type Area, AXIS, type Point, placeOf } from '../art/plan.ts';
import { stillOf } from '../art/props/index.ts';
import { serverPagoda, webScreen } from '../art/props/instruments.ts';
import { SIGNS } from '../art/signs.ts';
import type { Actor } from './actor.ts';
import type { Atlas } from './atlas.ts';
import type { Cast } from './cast.ts';
import { clipped } from './clipping.ts';
import { DEPTH } from './depths.ts';
import { along, eased, FLIGHT_MS } from './dispatches.ts';
import type { Delivery, Display } from './display.ts';
import type { Legend } from './labels.ts';
import { areaAt, overlap } from './layout.ts';
import { t } from './words.ts';

type Image = Phaser.GameObjects.Image;

const MOST_FILES = 3;
const FILE_PITCH = 21;
const BEFORE_THRONE: Point = { x: AXIS, y: 110 };
const DOVE_LAP_MS = 3400;

const [SCREEN, PAGODA] = [placeOf('webScreen'), placeOf('serverPagoda')];
export const SCREEN_AREA = areaAt(SCREEN, stillOf('webScreen'));
export const PAGODA_AREA = areaAt(PAGODA, stillOf('serverPagoda'));

export const fileName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** The files for which there is room before the throne, and where each stands. */
export function laidOut(delivery: Delivery | undefined): { path: string; at: Point; area: Area }[] {
  return (delivery?.paths.slice(0, MOST_FILES) ?? []).map((path, index, { length }) => {
    const at = { x: Math.round(AXIS + (index - (length - 1) / 2) * FILE_PITCH), y: BEFORE_THRONE.y };
    // A file by itself takes the clicks of its absent neighbours, which a finger needs.
    return { path, at, area: areaAt(at, { width: length === 1 ? FILE_PITCH * 2 : FILE_PITCH, height: 24 }) };
  });
}

const others = (count: number): string => (count > 1 ? ` +${count - 1}` : '');

export function legendsOf({ delivery, servers }: Display): Legend[] {
  const [[path, ...paths], [server]] = [delivery?.paths ?? [], servers];
  const legends: Legend[] = [];
  if (path) {
    const name = clipped(fileName(path), 20) + others(paths.length + 1);
    legends.push({ kind: 'file', name, caption: '', at: BEFORE_THRONE });
  }
  if (server) {
    const name = clipped(server.command || t('server')) + others(servers.length);
    legends.push({ kind: 'server', name, caption: t('serving'), at: PAGODA });
  }
  return legends;
}

/** Draws the display: files before the throne, the lit screen and pagoda, and the doves of a search. */
export class Exhibits {
  /** What is lit or laid out just now. */
  areas: Area[] = [];
  private readonly files: Image[];
  private readonly doves: Image[];
  private readonly screen: Image;
  private readonly pagoda: Image;
  private readonly signal: Image;
  private display: Display = { servers: [] };
  /** The files are on their way from the hands of whoever brought them. */
  private arrival?: { from: Point; age: number };

  constructor(
    private readonly atlas: Atlas,
    private readonly cast: Cast,
  ) {
    this.files = range(0, MOST_FILES).map(() => atlas.image());
    this.doves = range(0, 3).map(() => atlas.image(DEPTH.threads));
    this.screen = atlas.image().setPosition(SCREEN.x, SCREEN.y);
    this.pagoda = atlas.image().setPosition(PAGODA.x, PAGODA.y);
    this.signal = atlas.image(DEPTH.signs).setPosition(PAGODA.x, PAGODA_AREA.y + 2);
  }

  get moving(): boolean {
    return this.arrival !== undefined;
  }

  /** `finished` are the edicts that have ended in plain sight since the last frame. */
  show(display: Display, finished: readonly string[]): void {
    const { edictId = '', from = '' } = display.delivery ?? {};
    const bearer = finished.includes(edictId) ? this.cast.find(from) : undefined;
    if (bearer) this.arrival = { from: { x: bearer.x, y: bearer.y }, age: 0 };
    this.display = display;
  }

  /** With reduced motion, `time` and `elapsed` stay at 0. */
  update(time: number, elapsed: number): void {
    const { atlas, display } = this;
    const actors = [...this.cast.actors.values()];
    const frame = Math.floor(time / 320) % 6;
    const browsing = display.browsing !== undefined || actors.some(({ acted }) => acted.workplace === 'screen');
    const serving = display.servers.length > 0;
    if (this.screen.setVisible(browsing).visible) atlas.show(this.screen, `screen ${frame}`, () => webScreen(frame));
    if (this.pagoda.setVisible(serving).visible) atlas.show(this.pagoda, `pagoda ${frame}`, () => serverPagoda(frame));
    if (this.signal.setVisible(serving).visible) atlas.show(this.signal, `signal ${frame}`, () => SIGNS.signal(frame));
    this.shine(this.screen, SCREEN_AREA);
    this.shine(this.pagoda, PAGODA_AREA);
    this.areas = [
      ...this.layFiles(frame, elapsed),
      ...(browsing ? [SCREEN_AREA] : []),
      ...(serving ? [PAGODA_AREA, areaAt(this.signal, this.signal.frame)] : []),
    ];
    this.flyDoves(
      time,
      actors.find(({ acted, travelling }) => acted.sign === 'worldLens' && !travelling),
    );
  }

  /** Lifts a picture over the night, except while someone stands in front of it. */
  private shine(image: Image, area: Area): void {
    if (!image.visible) return;
    const foot = area.y + area.height;
    const hidden = this.cast.everyone.some(({ walker, body }) => walker.y > foot && overlap(body, area));
    const depth = hidden ? foot + 0.5 : DEPTH.shining;
    if (image.depth !== depth) image.setDepth(depth);
  }

  private layFiles(frame: number, elapsed: number): Area[] {
    if (this.arrival) this.arrival.age += elapsed || FLIGHT_MS;
    if (this.arrival && this.arrival.age >= FLIGHT_MS) this.arrival = undefined;
    const { arrival } = this;
    const laid = laidOut(this.display.delivery);
    this.files.forEach((image, index) => {
      const file = laid[index];
      image.setVisible(file !== undefined);
      if (!file) return;
      const kind = paperKindOf(file.path);
      const { x, y } = arrival ? along(arrival.from, file.at, eased(arrival.age / FLIGHT_MS), 30) : file.at;
      this.atlas.show(image, `offering ${kind} ${frame}`, () => offering(kind, frame)).setPosition(x, y);
      this.shine(image, file.area);
    });
    return laid.map(({ area }) => area);
  }

  private flyDoves(time: number, searcher: Actor | undefined): void {
    this.doves.forEach((image, index) => {
      image.setVisible(searcher !== undefined);
      if (!searcher) return;
      const angle = (time / DOVE_LAP_MS + index / this.doves.length) * 2 * Math.PI;
      const beat = Math.floor(time / 160 + index) % 2;
      const { x, y } = searcher.head;
      this.atlas.show(image, `dove ${beat}`, () => dove(beat)).setFlipX(Math.sin(angle) > 0);
      image.setPosition(Math.round(x + 28 * Math.cos(angle)), Math.round(y - 4 + 14 * Math.sin(angle)));
    });
  }
}
