import { CLERK, isOffice, type Office } from '../../shared/officials.ts';
import type { Figure } from '../../shared/presence.ts';
import { range } from '../art/pixels.ts';
import { AXIS, inPavilion, PALACE, type PavilionId, type Point } from '../art/plan.ts';
import { type Conduct, conductOf, type Workplace } from './conduct.ts';
import { isWalkable } from './paths.ts';

/** A place for one figure. */
export interface Spot extends Point {
  /** How far to each side there is room to pace. */
  pace?: number;
  /** How far the furniture in front reaches below the feet; the name goes under that. */
  front?: number;
}

const behindDesk = (point: Point): Spot => ({ ...point, front: 10 });
const office = (id: PavilionId, deskY = 66): { home: Spot; desk: Spot } => ({
  home: { ...inPavilion(id, 94, 76), pace: 8 },
  desk: behindDesk(inPavilion(id, 54, deskY)),
});

export const OFFICE_SPOTS: Record<Office, { home: Spot; desk: Spot }> = {
  chancellor: { home: { x: 202, y: 144, pace: 10 }, desk: behindDesk({ x: 180, y: 111 }) },
  censor: { home: { x: 310, y: 144, pace: 10 }, desk: behindDesk({ x: 332, y: 111 }) },
  revenue: office('revenue'),
  works: office('works'),
  rites: office('rites'),
  war: office('war', 68),
  justice: office('justice'),
  personnel: office('personnel'),
  historian: office('library', 68),
};

export const THRONE: Point = { x: AXIS, y: 81 };
export const OUTSIDE_GATE: Point = { x: AXIS, y: PALACE.height + 28 };
/** Where an official stands to lay a draft before the throne. */
export const HALL_DOOR: Point = { x: AXIS, y: 168 };
/** Far enough apart for a seal over each head. */
export const CELLS: readonly Spot[] = [84, 51, 18].map((x) => ({ ...inPavilion('jail', x, 70), front: 5 }));
export const CLERK_DESKS = [206, 306, 168, 344].map((x) => behindDesk({ x, y: 227 }));

const WORKPLACES: Record<Workplace, readonly Spot[]> = {
  desk: [],
  library: [inPavilion('library', 28, 66), inPavilion('library', 76, 59)],
  anvil: [{ ...inPavilion('works', 27, 73), front: 5 }],
  dovecote: [{ x: 294, y: 310 }],
  screen: [{ x: 134, y: 196 }],
};

/** Three rows before the throne, for the ceremony. */
const RANKS: Spot[] = [122, 141, 160].flatMap((y) => [0, -19, 19].map((across) => ({ x: AXIS + across, y })));

/** Standing room with space for a sign and a name, on both sides of the palace. */
const ROOMY: Spot[] = [
  ...[
    [234, 244],
    [134, 252],
    [134, 140],
    [134, 90],
  ].flatMap(([x = 0, y = 0]) => [
    { x, y },
    { x: PALACE.width - x, y },
  ]),
  { x: 378, y: 196 },
  { x: AXIS, y: 288 },
  { x: AXIS, y: 188 },
  { x: 134, y: 316 },
];
const JAIL_QUEUE: Spot[] = [338, 296].map((y) => ({ x: 378, y }));

/** Whatever floor is left, from the courtyard outward, except where the throne or the gatehouse is near. */
function crowdedSpots(): Spot[] {
  const offices = Object.values(OFFICE_SPOTS).flatMap(({ home, desk }) => [home, desk]);
  const spots = [offices, ...Object.values(WORKPLACES), CLERK_DESKS, CELLS, RANKS, ROOMY, JAIL_QUEUE].flat();
  const named = spots.length;
  const fromCourtyard = ({ x, y }: Point): number => Math.hypot(x - AXIS, y - 230);
  const floor = range(64, 340, 4)
    .flatMap((y) => range(132, 384, 4).map((x) => ({ x, y })))
    .filter(({ x, y }) => isWalkable({ x, y }) && ((y > 120 && y < 304) || Math.abs(x - AXIS) > 60))
    .sort((a, b) => fromCourtyard(a) - fromCourtyard(b));
  for (const { x, y } of floor)
    if (spots.every((spot) => Math.abs(spot.x - x) >= 16 + (spot.pace ?? 0) || Math.abs(spot.y - y) >= 12))
      spots.push({ x, y });
  return spots.slice(named);
}

const CROWDED = crowdedSpots();

export interface Occasion {
  ceremony?: boolean;
  /** Work that is over, and is still being acted out. */
  chores?: ReadonlyMap<string, Conduct>;
}

/** The spots that suit a figure now, in groups from best to worst. */
function choicesOf(figure: Figure, { ceremony, chores }: Occasion): (readonly Spot[])[] {
  if (figure.state === 'WAITING_FOR_HUMAN') return [CELLS, JAIL_QUEUE, ROOMY, CROWDED];
  const { workplace } = chores?.get(figure.id) ?? conductOf(figure);
  const shared = workplace ? WORKPLACES[workplace] : [];
  if (isOffice(figure.id)) {
    const { home, desk } = OFFICE_SPOTS[figure.id];
    if (ceremony && figure.duties.length === 0) return [RANKS, [home]];
    return workplace ? [shared, [desk]] : [[home]];
  }
  // Someone who falls behind a desk could not be seen.
  const atDesk = figure.state !== 'ERROR' && (workplace || figure.official === CLERK);
  return [shared, atDesk ? CLERK_DESKS : [], ROOMY, CROWDED];
}

/**
 * Gives each figure a spot of its own. Whoever holds one that still suits keeps it, unless a better kind is free.
 * When the palace is full, the rest get none and stay outside the gate.
 */
export function assignSpots(
  figures: readonly Figure[],
  before: ReadonlyMap<string, Spot>,
  occasion: Occasion = {},
): Map<string, Spot> {
  const wishes = figures.map((figure) => ({ id: figure.id, groups: choicesOf(figure, occasion) }));
  const spots = new Map<string, Spot>();
  for (const { id, groups } of wishes) {
    const held = before.get(id);
    if (held && groups.some((group) => group.includes(held))) spots.set(id, held);
  }
  const taken = new Set(spots.values());
  for (const { id, groups } of wishes) {
    const held = spots.get(id);
    for (const group of groups) {
      if (held && group.includes(held)) break;
      const free = group.find((spot) => !taken.has(spot));
      if (!free) continue;
      if (held) taken.delete(held);
      taken.add(free);
      spots.set(id, free);
      break;
    }
  }
  return spots;
}
