import { GOLD, type Ink, JADE, type Ramp, SLATE } from './palette.ts';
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
    side: 'west', row: 0, glaze: GOLD, wall: ['plaster', 'p', 0], floor: ['planks', 'W', -1], rug: JADE,
    props: [
      ['abacus', 30, 43], ['greatCoin', 96, 42], ['window', 65, 39], ['coinHeap', 20, 62], ['chest', 103, 57],
      ['greenDesk', 56, 76], ['ingotTable', 19, 84], ['moneyBag', 85, 51],
    ],
  },
  war: {
    side: 'east', row: 0, glaze: GOLD, wall: ['brick', 'S', -3], floor: ['flags', 't', -2],
    props: [
      ['weaponRack', 27, 51], ['crossedSwords', 63, 42], ['armourStand', 87, 52], ['banner', 104, 56],
      ['mapTable', 56, 79], ['target', 15, 83],
    ],
  },
  rites: {
    side: 'west', row: 1, glaze: GOLD, wall: ['plaster', 'i', -1], floor: ['planks', 't', 0], rug: ['v', 'x', 'X', 'P'],
    props: [
      ['bellRack', 31, 52], ['calligraphy', 66, 43], ['inkPainting', 82, 43], ['gong', 103, 53],
      ['redDesk', 56, 76], ['zither', 20, 84], ['ritualVessel', 13, 66],
    ],
  },
  justice: {
    side: 'east', row: 1, glaze: GOLD, wall: ['plaster', 'b', -1], floor: ['tiles', 's', 1], rug: ['m', 'm', 'r', 'R'],
    props: [
      ['scales', 24, 58], ['sunAndSea', 60, 42], ['lawTablet', 89, 51], ['lawTablet', 106, 51],
      ['judgesBench', 56, 76], ['staffRack', 13, 84],
    ],
  },
  personnel: {
    side: 'west', row: 2, glaze: GOLD, wall: ['plaster', 'J', 0], floor: ['planks', 'u', 1], rug: ['n', 'b', 'B', 'c'],
    props: [
      ['rankChart', 32, 44], ['namePlaques', 72, 42], ['robeRack', 101, 53], ['hatStand', 18, 65],
      ['blueDesk', 56, 76], ['sealTable', 19, 85],
    ],
  },
  works: {
    side: 'east', row: 2, glaze: GOLD, wall: ['plaster', 'W', 0], floor: ['flags', 'S', -4],
    props: [
      ['furnace', 21, 56], ['gears', 57, 43], ['toolBoard', 93, 41], ['crates', 104, 60],
      ['workbench', 56, 76], ['timber', 16, 85], ['anvil', 90, 84],
    ],
  },
  library: {
    side: 'west', row: 3, glaze: JADE, wall: ['plaster', 'p', -1], floor: ['planks', 'W', 1], rug: ['f', 'j', 'J', 'l'],
    props: [['bookcases', 60, 50], ['blueDesk', 56, 78], ['bookStack', 13, 84], ['scrollJar', 27, 85], ['lampStand', 10, 68]],
  },
  jail: {
    side: 'east', row: 3, glaze: SLATE, wall: ['brick', 's', -3], floor: ['flags', 'a', 2],
    props: [
      ['barredWindow', 60, 36], ['shackles', 22, 38], ['torch', 40, 38], ['torch', 82, 38], ['shackles', 100, 38],
      ['straw', 22, 56], ['straw', 70, 55], ['longBars', 46, 76], ['jailDoor', 99, 76], ['shortBars', 113, 76],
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
export const HALL = { x: 146, width: 220, wallTop: 36, floorTop: 72, floorBottom: 162, terraceBottom: 174, foot: 184 };
export const DAIS: Area = { x: AXIS - 46, y: 72, width: 92, height: 30 };
export const STEPS: Area = { x: AXIS - 24, y: 170, width: 48, height: 22 };
export const GARDEN: Area = { x: 146, y: 250, width: 220, height: 78 };
export const POND: readonly Area[] = [
  { x: 170, y: 262, width: 84, height: 40 },
  { x: 222, y: 266, width: 70, height: 30 },
  { x: 268, y: 260, width: 72, height: 36 },
];
export const BRIDGE: Area = { x: AXIS - 16, y: 256, width: 32, height: 48 };

/** Placed in the west and mirrored in the east. */
// biome-ignore format: props read best in rows
const PAIRED: readonly Placed[] = [
  ['dragonMural', 183, 69], ['ceremonialFan', 218, 84], ['crane', 219, 99], ['lantern', 153, 56],
  ['plumVase', 160, 82], ['lampStand', 201, 100], ['pillar', 153, 122], ['pillar', 153, 162], ['pillar', 218, 162],
  ['balustrade', 189, 175], ['lion', 222, 200], ['waterVat', 156, 196], ['bonsai', 166, 161],
  ['plainDesk', 168, 236], ['plainDesk', 206, 236], ['stoneLantern', 231, 256], ['bridgeRail', 239, 305],
  ['bamboo', 135, 44], ['palaceWall', 166, 362], ['lantern', 203, 349],
];

// biome-ignore format: props read best in rows
const SINGLE: readonly Placed[] = [
  ['throne', AXIS, 86], ['plumDesk', 186, 126], ['redDesk', 326, 126], ['incenseBurner', AXIS, 226],
  ['plumTree', 166, 302], ['pine', 346, 306], ['rock', 344, 266], ['peonies', 158, 262], ['chrysanthemums', 196, 320],
  ['peonies', 322, 320], ['peonies', 156, 324], ['chrysanthemums', 356, 324], ['dovecote', 302, 312], ['gatehouse', AXIS, 364],
];

export const PLACEMENTS: readonly Placement[] = [
  ...SINGLE.map(([name, x, y]) => ({ name, x, y })),
  ...PAIRED.flatMap(([name, x, y]) => [
    { name, x, y },
    { name, x: PALACE.width - x, y, flipped: name === 'dragonMural' || name === 'crane' || name === 'lion' },
  ]),
  ...PAVILION_IDS.flatMap((id) =>
    [
      ...PAVILIONS[id].props,
      ...(id === 'jail' ? [] : [['lantern', 117, 33] as const, ['lantern', 3, 33] as const]),
    ].map(([name, x, y]) => ({ name, ...inPavilion(id, x, y) })),
  ),
];
