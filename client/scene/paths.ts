import { footprintOf } from '../art/ground.ts';
import {
  type Area,
  AXIS,
  HALL,
  inPavilion,
  PALACE,
  PAVILION,
  PAVILION_IDS,
  type PavilionId,
  PLACEMENTS,
  type Point,
} from '../art/plan.ts';

const CELL = 4;
const COLUMNS = PALACE.width / CELL;
/** The way goes on beyond the gate, where clerks appear. */
const ROWS = (PALACE.height + 32) / CELL;
/** Half a figure's width, kept between it and the furniture. */
const ELBOW_ROOM = 5;

function inRoom(id: PavilionId, left: number, top: number, right: number, bottom: number): Area {
  const [from, to] = [inPavilion(id, left, top), inPavilion(id, right, bottom)];
  return { x: Math.min(from.x, to.x), y: from.y, width: right - left, height: bottom - top };
}

const FLOORS: Area[] = [
  { x: 132, y: 62, width: 6, height: 294 },
  { x: 374, y: 62, width: 6, height: 294 },
  { x: 132, y: 200, width: 248, height: 46 },
  { x: AXIS - 10, y: 160, width: 20, height: 150 },
  { x: AXIS - 4, y: 300, width: 8, height: 100 },
  { x: AXIS, y: 308, width: 44, height: 6 },
  { x: HALL.x + 14, y: 108, width: HALL.width - 28, height: 52 },
  ...PAVILION_IDS.flatMap((id) => [
    inRoom(id, 10, PAVILION.floorTop + 8, 110, PAVILION.floorBottom - 1),
    inRoom(id, 100, id === 'jail' ? 79 : 72, 134, PAVILION.floorBottom - 2),
  ]),
];

const pointOf = (cell: number): Point => ({ x: (cell % COLUMNS) * CELL, y: Math.floor(cell / COLUMNS) * CELL });
const cellOf = ({ x, y }: Point): number => Math.round(y / CELL) * COLUMNS + Math.round(x / CELL);

const open = new Uint8Array(COLUMNS * ROWS);
function mark(area: Area, slack: number, value: number): void {
  for (let y = Math.ceil(area.y / CELL) * CELL; y <= area.y + area.height; y += CELL)
    for (let x = Math.ceil((area.x - slack) / CELL) * CELL; x <= area.x + area.width + slack; x += CELL)
      open[cellOf({ x, y })] = value;
}
for (const floor of FLOORS) mark(floor, 0, 1);
for (const placement of PLACEMENTS) {
  const footprint = footprintOf(placement);
  if (footprint) mark(footprint, ELBOW_ROOM, 0);
}

export const isWalkable = (point: Point): boolean => open[cellOf(point)] === 1;

const MOVES = [1, -1, COLUMNS, -COLUMNS];

/** A figure stands closer to its desk than the grid allows, so a walk may start and end a step off the grid. */
function nearestOpen(point: Point): number | undefined {
  const cell = cellOf(point);
  return [0, -COLUMNS, COLUMNS, 1, -1].map((move) => cell + move).find((near) => open[near]);
}

/** The corners of a shortest walk that turns seldom, ending at `to`; nothing if there is no way. */
export function findPath(from: Point, to: Point): Point[] | undefined {
  const [start, goal] = [nearestOpen(from), nearestOpen(to)];
  if (start === undefined || goal === undefined) return undefined;
  const steps = new Int16Array(open.length).fill(-1);
  steps[goal] = 0;
  const queue = [goal];
  for (const cell of queue) {
    if (cell === start) break;
    for (const move of MOVES)
      if (open[cell + move] && steps[cell + move] === -1) {
        steps[cell + move] = (steps[cell] ?? 0) + 1;
        queue.push(cell + move);
      }
  }
  if (steps[start] === -1) return undefined;

  const corners: Point[] = [];
  let heading = 0;
  for (let cell = start; cell !== goal; cell += heading) {
    const leadsOn = (move: number): boolean => steps[cell + move] === (steps[cell] ?? 0) - 1;
    if (leadsOn(heading)) continue;
    if (heading) corners.push(pointOf(cell));
    heading = MOVES.find(leadsOn) ?? 0;
  }
  return [...corners, to];
}
