import { type Dyes, Pixels } from '../pixels.ts';
import { CANGUE, GARMENTS, HELD, OPEN_BOOK, SLEEVE, TORSO, WRITING_BRUSH } from './bodies.ts';
import { FEATURES, HATS, type Hat, HEAD } from './heads.ts';
import type { Look } from './looks.ts';

/** The size of every frame of a figure, and the point in it on which the figure stands. */
export const CELL = { width: 36, height: 40, footX: 18, footY: 37 };

/** One frame of a figure, as choices for each layer. */
export interface Stance {
  view?: keyof typeof HEAD;
  arms?: 'hanging' | 'folded' | 'write' | 'hammer' | 'read' | 'cangue' | 'raised' | 'chin' | 'limp';
  /** Which frame of the arms' own motion. */
  beat?: number;
  /** The foot that leads: -1, 0 or 1. */
  stride?: number;
  eyes?: 'open' | 'shut' | 'down' | 'crossed';
  /** How far the head sinks into the shoulders, and the whole body toward the floor. */
  nod?: number;
  crouch?: number;
}

const LEFT = 11;
const HEAD_TOP = 12;
const SHOULDERS = 22;
const FLOOR = 36;

const dyesOf = (look: Look): Dyes => [...look.robe, look.trim, look.hair, ...look.skin];

export function drawFigure(look: Look, stance: Stance): Pixels {
  const { view = 'front', stride = 0, nod = 0, crouch = 0 } = stance;
  const dyes = dyesOf(look);
  const body = new Pixels(CELL.width - 2, FLOOR);
  const shoulders = SHOULDERS + crouch - Math.abs(stride);
  if (view === 'side') body.grid(LEFT + 4 - stride * 3, 34, 'kkk ppp').grid(LEFT + 5 + stride * 3, 34, 'aak ppp');
  else body.grid(LEFT + 2, stride > 0 ? 32 : 34, 'aak ppS').grid(LEFT + 7, stride < 0 ? 32 : 34, 'aak ppS');
  if (stride) body.rect(view === 'side' ? LEFT + 3 : LEFT + (stride > 0 ? 7 : 2), 33, view === 'side' ? 6 : 3, 1, 'k');
  body.grid(LEFT, shoulders, view === 'front' ? GARMENTS[look.garment] : TORSO[view], dyes);
  if (crouch) body.grid(LEFT - 2, FLOOR - 3, '.43333323322222. 4333332333222222 5555555555555555', dyes);
  const head = (): Pixels => drawHead(body, look, stance, shoulders - SHOULDERS + HEAD_TOP + nod);
  // Hands that hold something up pass in front of the beard; all others pass behind it.
  const handsInFront = view === 'front' && stance.arms !== undefined && stance.arms !== 'hanging';
  if (handsInFront && nod < 2) head();
  drawArms(body, look, stance, shoulders);
  if (!handsInFront || nod >= 2) head();
  return new Pixels(CELL.width, CELL.height).stamp(body.outlined(undefined, -9), 0, 0);
}

function drawHead(body: Pixels, look: Look, { view = 'front', eyes = 'open' }: Stance, top: number): Pixels {
  const dyes = dyesOf(look);
  body.grid(LEFT, top, HEAD[view], dyes);
  if (view !== 'back') {
    const feature = Pixels.of(FEATURES[look.feature], dyes);
    if (view === 'front') body.stamp(feature, LEFT, top + 4);
    else body.stamp(new Pixels(7, feature.height).stamp(feature, 0, 0), LEFT + 6, top + 4);
    for (const x of view === 'front' ? [LEFT + 3, LEFT + 8] : [LEFT + 9]) {
      if (eyes === 'open') body.rect(x, top + 5, 1, 2, 'k');
      else if (eyes === 'down') body.rect(x, top + 6, 1, 1, 'k');
      else if (eyes === 'shut') body.rect(x === LEFT + 3 ? x - 1 : x, top + 6, 2, 1, 'e');
      else body.grid(x - 1, top + 4, 'k.k .k. k.k');
    }
  }
  const hat: Hat = HATS[look.hat];
  const crown = Pixels.of(hat.crown, dyes);
  if (hat.wing) {
    const wing = Pixels.of(hat.wing, dyes);
    const wingTop = top + 4 - wing.height;
    if (view === 'side') body.stamp(wing, LEFT + 2 - wing.width, wingTop);
    else body.stamp(wing, LEFT - wing.width, wingTop).stamp(wing.flipped(), LEFT + 12, wingTop);
  }
  const crownTop = top + 3 + (hat.drop ?? 0) - crown.height;
  // Seen from the side, whatever hangs below the brow would cover the face.
  const shown = new Pixels(crown.width, crown.height - (view === 'side' ? (hat.drop ?? 0) : 0)).stamp(crown, 0, 0);
  return body.stamp(shown, LEFT + 6 - crown.width / 2, crownTop);
}

function drawArms(body: Pixels, look: Look, stance: Stance, top: number): void {
  const { view = 'front', arms = 'hanging', beat = 0, stride = 0 } = stance;
  const dyes = dyesOf(look);
  const left = (sleeve: string, x: number, y: number): Pixels => body.grid(LEFT + x, top + y, sleeve, dyes);
  const right = (sleeve: string, x: number, y: number): Pixels => {
    const picture = Pixels.of(sleeve, [look.robe[0], look.robe[1], look.robe[1], look.robe[2], ...dyes.slice(4)]);
    return body.stamp(picture.flipped(), LEFT + 12 - x - picture.width, top + y);
  };
  const hold = (grid: string | undefined, x: number, y: number): void => {
    const thing = grid ? Pixels.of(grid) : undefined;
    if (thing) body.stamp(thing, LEFT + x - (thing.width >> 1), top + y + 3 - thing.height);
  };
  const carried = look.held && HELD[look.held];

  if (view === 'side') {
    left(SLEEVE.side, 3 - stride * 2, 1);
    hold(carried, 12, 6);
    return;
  }
  switch (arms) {
    case 'hanging':
      left(SLEEVE.hanging, -2, 1 + stride);
      right(SLEEVE.hanging, -2, 1 - stride);
      hold(carried, view === 'front' ? 14 : -3, 7 - stride);
      break;
    case 'limp':
      left(SLEEVE.raised, -4, 1 + beat);
      right(SLEEVE.hanging, -1, 1);
      break;
    case 'folded':
      left(
        view === 'front' ? SLEEVE.folded : '..43........22.. .433........222. 4333........2222 .332........221.',
        -2,
        1,
      );
      break;
    case 'chin':
      right(SLEEVE.hanging, -2, 1);
      left(SLEEVE.raised, 0, -1 + beat);
      break;
    case 'raised':
      left(SLEEVE.raised, -4, -3 - beat);
      right(SLEEVE.raised, -4, -4 + beat);
      break;
    case 'write':
      right(SLEEVE.reaching, -2, 1);
      left(SLEEVE.reaching, -4 + beat, 1 - (beat % 2));
      hold(WRITING_BRUSH, 3 + beat, 4 - (beat % 2));
      break;
    case 'hammer':
      right(SLEEVE.reaching, -2, 1);
      if (beat < 2) {
        hold(HELD.hammer, -3, -4 - beat * 2);
        left(SLEEVE.raised, -4, -2 - beat * 2);
      } else {
        left(SLEEVE.reaching, -3, 2);
        body.stamp(Pixels.of(HELD.hammer).turned(), LEFT + 2, top + 4);
        if (beat === 2) left('y.....y .y...y. ....... o.....o', 6, 2);
      }
      break;
    case 'read':
      left(SLEEVE.reaching, -3, 1);
      right(SLEEVE.reaching, -3, 1);
      left(OPEN_BOOK[beat] ?? '', 1, 1);
      break;
    case 'cangue':
      left(CANGUE, -2, 0);
      break;
  }
}
