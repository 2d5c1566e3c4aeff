import { CLERK, isOffice, type Office } from '../../shared/officials.ts';
import type { Figure } from '../../shared/presence.ts';
import { range } from '../art/pixels.ts';
import { AXIS, inPavilion, PALACE, type PavilionId, type Point } from '../art/plan.ts';
import { conductOf, type Workplace } from './conduct.ts';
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

const OFFICE_SPOTS: Record<Office, { home: Spot; desk: Spot }> = {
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

export const THRONE: Point = { x: AXIS, y: 88 };
export const OUTSIDE_GATE: Point = { x: AXIS, y: PALACE.height + 28 };
export const CELLS: readonly Spot[] = [72, 50, 28].map((x) => ({ ...inPavilion('jail', x, 70), front: 5 }));
const CLERK_DESKS = [206, 306, 168, 344].map((x) => behindDesk({ x, y: 227 }));

const WORKPLACES: Record<Workplace, readonly Spot[]> = {
  desk: [],
  library: [inPavilion('library', 28, 66), inPavilion('library', 76, 59)],
  anvil: [behindDesk(inPavilion('works', 26, 76))],
  dovecote: [{ x: 294, y: 310 }],
};

/** Three rows before the throne, for the ceremony. */
const RANKS: Spot[] = [124, 146, 166].flatMap((y) => [0, -19, 19].map((across) => ({ x: AXIS + across, y })));

const NAMED: Spot[] = [
  ...Object.values(OFFICE_SPOTS).flatMap(({ home, desk }) => [home, desk]),
  ...Object.values(WORKPLACES).flat(),
  ...CLERK_DESKS,
  ...CELLS,
];

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
const nearestTo = (point: Point, spots: readonly Spot[]): Spot[] =>
  spots.toSorted((a, b) => distance(a, point) - distance(b, point));

const apart = (point: Point, spot: Spot, across: number, down: number): boolean =>
  Math.abs(spot.x - point.x) >= across + (spot.pace ?? 0) || Math.abs(spot.y - point.y) >= down;

/** Floor on which a figure can be seen and is in nobody's place. Trees and the gatehouse hide the south of the garden. */
const FREE_FLOOR = nearestTo(
  { x: AXIS, y: 240 },
  range(64, 340, 4)
    .flatMap((y) => range(132, 384, 4).map((x) => ({ x, y })))
    .filter((point) => isWalkable(point) && (point.y < 304 || Math.abs(point.x - AXIS) > 60))
    .filter((point) => [...NAMED, ...RANKS].every((spot) => apart(point, spot, 18, 14))),
);

/** Adds standing room, from the courtyard outward, wherever it is this far from the others. */
function addStandingRoom(others: readonly Spot[], across: number, down: number): Spot[] {
  const spots = [...others];
  for (const point of FREE_FLOOR) if (spots.every((spot) => apart(point, spot, across, down))) spots.push(point);
  return spots.slice(others.length);
}

/** People spread out while they can, with room for a sign and a name each, and only then close up. */
const ROOMY = addStandingRoom(NAMED, 34, 50);
const CROWDED = addStandingRoom(ROOMY, 18, 16);
const JAIL_QUEUE = nearestTo(inPavilion('jail', 130, 80), ROOMY);

/** The spots that suit a figure now, in groups from best to worst. */
function choicesOf(figure: Figure, ceremony: boolean): (readonly Spot[])[] {
  if (figure.state === 'WAITING_FOR_HUMAN') return [CELLS, JAIL_QUEUE, CROWDED];
  const { workplace } = conductOf(figure);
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
  ceremony = false,
): Map<string, Spot> {
  const wishes = figures.map((figure) => ({ id: figure.id, groups: choicesOf(figure, ceremony) }));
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
