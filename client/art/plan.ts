import { GOLD, type Ink, JADE, LAPIS, PLUM, type Ramp, SLATE } from './palette.ts';
import type { PropName } from './props/index.ts';

// The floor plan, in pixels from the palace's top left corner. It is 32 by 23 tiles of 16.

export const PALACE = { width: 512, height: 368 };

export interface Point {
  x: number;
  y: number;
}

export interface Area extends Point {
  width: number;
  height: number;
}

export interface Placement extends Point {
  name: PropName;
  flipped?: boolean;
}

export type Placed = readonly [name: PropName, x: number, y: number];

export type PavilionId = 'revenue' | 'war' | 'rites' | 'justice' | 'personnel' | 'works' | 'library' | 'jail';

export interface Pavilion {
  side: 'west' | 'east';
  row: number;
  glaze: Ramp;
  wall: readonly [kind: 'plaster' | 'brick', ink: Ink, light: number];
  floor: readonly [kind: 'planks' | 'tiles' | 'flags', ink: Ink, light: number];
  rug?: Ramp;
  /** From the pavilion's corner as if it stood in the west, with its door at the right; the east is mirrored. */
  props: readonly Placed[];
}

/** The parts of a pavilion, from its corner. */
export const PAVILION = { width: 120, height: 90, wallTop: 16, floorTop: 43, floorBottom: 87, doorTop: 62 };

// biome-ignore format: props read best in rows
export const PAVILIONS: Record<PavilionId, Pavilion> = {
  revenue: {
    side: 'west', row: 0, glaze: GOLD, wall: ['plaster', 'p', 0], floor: ['planks', 'W', 2], rug: ['m', 'r', 'R', 'o'],
    props: [
      ['abacus', 28, 44], ['greatCoin', 58, 42], ['window', 81, 39], ['coinHeap', 20, 63], ['chest', 104, 52],
      ['greenDesk', 54, 77], ['ingotTable', 19, 85], ['moneyBag', 74, 51],
    ],
  },
  war: {
    side: 'east', row: 0, glaze: GOLD, wall: ['brick', 'S', -3], floor: ['flags', 't', -2],
    props: [
      ['weaponRack', 25, 53], ['crossedSwords', 58, 42], ['warDrum', 80, 52], ['banner', 102, 55],
      ['mapTable', 54, 81], ['target', 16, 84],
    ],
  },
  rites: {
    side: 'west', row: 1, glaze: GOLD, wall: ['plaster', 'i', -1], floor: ['planks', 't', 0], rug: PLUM,
    props: [
      ['bellRack', 30, 53], ['calligraphy', 63, 43], ['inkPainting', 79, 43], ['gong', 102, 51],
      ['redDesk', 54, 77], ['zither', 20, 85], ['scrollJar', 13, 68],
    ],
  },
  justice: {
    side: 'east', row: 1, glaze: GOLD, wall: ['plaster', 'b', -1], floor: ['tiles', 'S', -1], rug: ['m', 'm', 'r', 'R'],
    props: [
      ['scales', 23, 58], ['sunAndSea', 60, 42], ['lawTablets', 97, 49],
      ['judgesBench', 54, 77], ['staffRack', 15, 85],
    ],
  },
  personnel: {
    side: 'west', row: 2, glaze: GOLD, wall: ['plaster', 'J', 0], floor: ['planks', 'u', 1], rug: LAPIS,
    props: [
      ['rankChart', 32, 45], ['namePlaques', 71, 43], ['robeRack', 100, 51], ['hatStand', 18, 66],
      ['blueDesk', 54, 77], ['sealTable', 19, 86],
    ],
  },
  works: {
    side: 'east', row: 2, glaze: GOLD, wall: ['plaster', 'f', 3], floor: ['flags', 'S', -4],
    props: [
      ['furnace', 20, 56], ['gears', 54, 44], ['toolBoard', 88, 41], ['timber', 104, 56],
      ['workbench', 56, 77], ['anvil', 24, 82],
    ],
  },
  library: {
    side: 'west', row: 3, glaze: JADE, wall: ['plaster', 'p', -1], floor: ['planks', 'W', 1], rug: JADE,
    props: [['bookcases', 60, 52], ['blueDesk', 54, 79], ['bookStack', 13, 86], ['scrollJar', 27, 86], ['lampStand', 10, 68]],
  },
  jail: {
    side: 'east', row: 3, glaze: SLATE, wall: ['brick', 's', -2], floor: ['flags', 's', -2],
    props: [
      ['barredWindow', 52, 36], ['shackles', 30, 36], ['torch', 15, 38], ['torch', 88, 38], ['shackles', 102, 36],
      ['straw', 18, 58], ['straw', 40, 71], ['longBars', 47, 77], ['jailDoor', 100, 77], ['shortBars', 113, 77],
    ],
  },
};

export const cornerOf = ({ side, row }: Pavilion): Point => ({
  x: side === 'west' ? 4 : 388,
  y: 2 + row * PAVILION.height,
});

/** Where a point of a pavilion lies in the palace. */
export function inPavilion(id: PavilionId, x: number, y: number): Point {
  const pavilion = PAVILIONS[id];
  const corner = cornerOf(pavilion);
  return { x: corner.x + (pavilion.side === 'west' ? x : PAVILION.width - x), y: corner.y + y };
}

export const PAVILION_IDS = Object.keys(PAVILIONS) as PavilionId[];

export const AXIS = PALACE.width / 2;
export const HALL = { x: 146, width: 220, wallTop: 37, floorTop: 73, floorBottom: 162, terraceBottom: 174, foot: 184 };
export const DAIS: Area = { x: AXIS - 46, y: 72, width: 92, height: 30 };
export const STEPS: Area = { x: AXIS - 24, y: 170, width: 48, height: 22 };
export const GARDEN: Area = { x: 146, y: 250, width: 220, height: 100 };
export const POND: readonly Area[] = [
  { x: 170, y: 262, width: 84, height: 40 },
  { x: 222, y: 266, width: 70, height: 30 },
  { x: 268, y: 260, width: 72, height: 36 },
];
export const BRIDGE: Area = { x: AXIS - 16, y: 256, width: 32, height: 48 };

/** Placed in the west and mirrored in the east. */
// biome-ignore format: props read best in rows
const PAIRED: readonly Placed[] = [
  ['dragonMural', 182, 71], ['ceremonialFan', 217, 82], ['crane', 222, 100], ['lantern', 150, 56],
  ['lampStand', 158, 92], ['memorialTable', 186, 84], ['pillar', 152, 163], ['pillar', 226, 163], ['plumVase', 166, 162],
  ['balustrade', 189, 175], ['lion', 222, 201], ['pennant', 180, 196],
  ['plainDesk', 168, 238], ['plainDesk', 206, 238], ['stoneLantern', 231, 260], ['bridgeRail', 239, 305],
  ['bamboo', 136, 46], ['peonies', 135, 54], ['palaceWall', 166, 368], ['lantern', 201, 356],
];

// biome-ignore format: props read best in rows
const SINGLE: readonly Placed[] = [
  ['throne', AXIS, 86], ['plumDesk', 180, 122], ['redDesk', 332, 122], ['incenseBurner', AXIS, 228],
  ['plumTree', 168, 312], ['pine', 346, 316], ['rock', 356, 340], ['bonsai', 204, 197], ['bonsai', 308, 197], ['chrysanthemums', 186, 340],
  ['peonies', 326, 340], ['peonies', 158, 336], ['peonies', 196, 262], ['chrysanthemums', 314, 260], ['dovecote', 314, 318], ['gatehouse', AXIS, 369],
  ['webScreen', 159, 199], ['serverPagoda', 354, 199],
];

export const PLACEMENTS: readonly Placement[] = [
  ...SINGLE.map(([name, x, y]) => ({ name, x, y })),
  ...PAIRED.flatMap(([name, x, y]) => [
    { name, x, y },
    { name, x: PALACE.width - x, y, flipped: ['dragonMural', 'crane', 'lion'].includes(name) },
  ]),
  ...PAVILION_IDS.flatMap((id) =>
    [
      ...PAVILIONS[id].props,
      ...(id === 'jail' ? [] : [['lantern', 117, 33] as const, ['lantern', 3, 33] as const]),
    ].map(([name, x, y]) => ({ name, ...inPavilion(id, x, y) })),
  ),
];

/** Where a prop of which there is only one stands. */
export const placeOf = (name: PropName): Point => PLACEMENTS.find((placement) => placement.name === name) as Point;
