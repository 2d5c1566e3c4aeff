import type Phaser from 'phaser';
import { dove } from '../art/creatures.ts';
import { offering, paperKindOf } from '../art/papers.ts';
import { range } from '../art/pixels.ts';
import { type Area, AXIS, type Point, placeOf } from '../art/plan.ts';
import { stillOf } from '../art/props/index.ts';
import { serverPagoda, webScreen } from '../art/props/instruments.ts';
import { SIGNS } from '../art/signs.ts';
import type { Delivery } from '../store/delivery.ts';
import type { Actor } from './actor.ts';
import type { Atlas } from './atlas.ts';
import type { Cast } from './cast.ts';
import { clipped } from './clipping.ts';
import { DEPTH } from './depths.ts';
import { along, eased, FLIGHT_MS } from './dispatches.ts';
import type { Display } from './display.ts';
import type { Legend } from './labels.ts';
import { areaAt, overlap } from './layout.ts';
import { LEAST_TARGET } from './targets.ts';
import { t } from './words.ts';

type Image = Phaser.GameObjects.Image;

const MOST_FILES = 3;
const FILE_PITCH = 21;
const BEFORE_THRONE: Point = { x: AXIS, y: 110 };
/** Further down the carpet, which leaves the files and their name in view. */
const DRAFT_PLACE: Point = { x: AXIS, y: 156 };
const DOVE_LAP_MS = 3400;

const [SCREEN, PAGODA] = [placeOf('webScreen'), placeOf('serverPagoda')];
export const SCREEN_AREA = areaAt(SCREEN, stillOf('webScreen'));
export const PAGODA_AREA = areaAt(PAGODA, stillOf('serverPagoda'));
export const DRAFT_AREA = areaAt(DRAFT_PLACE, SIGNS.petition(0));
const SIGNAL_PLACE: Point = { x: PAGODA.x, y: PAGODA_AREA.y + 2 };
const SIGNAL_AREA = areaAt(SIGNAL_PLACE, SIGNS.signal(0));

export const fileName = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** The files for which there is room before the throne, and where each stands. Where they would be too narrow to tap, one stands for all. */
export function laidOut(delivery: Delivery | undefined, scale: number): { path: string; at: Point; area: Area }[] {
  const room = FILE_PITCH * scale >= LEAST_TARGET ? MOST_FILES : 1;
  return (delivery?.paths.slice(0, room) ?? []).map((path, index, { length }) => {
    const at = { x: Math.round(AXIS + (index - (length - 1) / 2) * FILE_PITCH), y: BEFORE_THRONE.y };
    return { path, at, area: areaAt(at, { width: FILE_PITCH, height: 24 }) };
  });
}

const others = (count: number): string => (count > 1 ? ` +${count - 1}` : '');

function legendsOf({ delivery, drafts, servers }: Display, draftLaid: boolean): Legend[] {
  const [[path, ...paths], [server]] = [delivery?.paths ?? [], servers];
  const legends: Legend[] = [];
  if (path) {
    const name = clipped(fileName(path), 20) + others(paths.length + 1);
    legends.push({ kind: 'file', name, caption: '', at: BEFORE_THRONE });
  }
  if (draftLaid)
    legends.push({ kind: 'draft', name: t('draft'), caption: t('toSeal') + others(drafts.length), at: DRAFT_PLACE });
  if (server) {
    const name = clipped(server.command || t('server')) + others(servers.length);
    legends.push({ kind: 'server', name, caption: t('serving'), at: PAGODA });
  }
  return legends;
}

/** Draws the display: files and a draft before the throne, the lit screen and pagoda, and the doves of a search. */
export class Exhibits {
  /** What is lit or laid out just now. */
  areas: Area[] = [];
  private readonly files: Image[];
  private readonly draft: Image;
  private readonly doves: Image[];
  private readonly screen: Image;
  private readonly pagoda: Image;
  private readonly signal: Image;
  private display: Display = { drafts: [], servers: [] };
  /** The files are on their way from the hands of whoever brought them. */
  private arrival?: { from: Point; age: number };

  constructor(
    private readonly atlas: Atlas,
    private readonly cast: Cast,
  ) {
    this.files = range(0, MOST_FILES).map(() => atlas.image());
    this.draft = atlas.image().setPosition(DRAFT_PLACE.x, DRAFT_PLACE.y);
    this.doves = range(0, 3).map(() => atlas.image(DEPTH.threads));
    this.screen = atlas.image().setPosition(SCREEN.x, SCREEN.y);
    this.pagoda = atlas.image().setPosition(PAGODA.x, PAGODA.y);
    this.signal = atlas.image(DEPTH.signs).setPosition(SIGNAL_PLACE.x, SIGNAL_PLACE.y);
  }

  get moving(): boolean {
    return this.arrival !== undefined;
  }

  get legends(): Legend[] {
    return legendsOf(this.display, this.draft.visible);
  }

  /** The signs among what is on display. They cannot move aside, as those over a head do. */
  get signs(): Area[] {
    return [...(this.draft.visible ? [DRAFT_AREA] : []), ...(this.signal.visible ? [SIGNAL_AREA] : [])];
  }

  /** `finished` are the edicts that have ended in plain sight since the last frame. */
  show(display: Display, finished: readonly string[]): void {
    const { edictId = '', from = '' } = display.delivery ?? {};
    const bearer = finished.includes(edictId) ? this.cast.find(from) : undefined;
    if (bearer) this.arrival = { from: { x: bearer.x, y: bearer.y }, age: 0 };
    this.display = display;
  }

  /** With reduced motion, `time` and `elapsed` stay at 0. */
  update(time: number, elapsed: number, scale: number): void {
    const { atlas, display } = this;
    const actors = [...this.cast.actors.values()];
    const frame = Math.floor(time / 320) % 6;
    const browsing = display.browsing !== undefined || actors.some(({ acted }) => acted.workplace === 'screen');
    const serving = display.servers.length > 0;
    const laid = display.drafts.length > actors.filter(({ carrying }) => carrying).length;
    if (this.draft.setVisible(laid).visible) atlas.show(this.draft, `petition ${frame}`, () => SIGNS.petition(frame));
    if (this.screen.setVisible(browsing).visible) atlas.show(this.screen, `screen ${frame}`, () => webScreen(frame));
    if (this.pagoda.setVisible(serving).visible) atlas.show(this.pagoda, `pagoda ${frame}`, () => serverPagoda(frame));
    if (this.signal.setVisible(serving).visible) atlas.show(this.signal, `signal ${frame}`, () => SIGNS.signal(frame));
    this.shine(this.draft, DRAFT_AREA);
    this.shine(this.screen, SCREEN_AREA);
    this.shine(this.pagoda, PAGODA_AREA);
    this.areas = [
      ...this.layFiles(frame, elapsed, scale),
      ...(browsing ? [SCREEN_AREA] : []),
      ...(serving ? [PAGODA_AREA] : []),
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

  private layFiles(frame: number, elapsed: number, scale: number): Area[] {
    if (this.arrival) this.arrival.age += elapsed || FLIGHT_MS;
    if (this.arrival && this.arrival.age >= FLIGHT_MS) this.arrival = undefined;
    const { arrival } = this;
    const laid = laidOut(this.display.delivery, scale);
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
