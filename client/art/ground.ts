import { paintHall, paintPavilion } from './buildings.ts';
import { noise } from './chance.ts';
import { OUTSKIRTS, paintOutskirts } from './outskirts.ts';
import { MARBLE, STONE } from './palette.ts';
import { Pixels, range } from './pixels.ts';
import { type Area, AXIS, BRIDGE, GARDEN, HALL, PALACE, PAVILIONS, PLACEMENTS, type Placement, POND } from './plan.ts';
import { PROPS, stillOf } from './props/index.ts';
import { grass, SURFACES } from './surfaces.ts';

/** The floor that a prop covers, or nothing if it hangs. */
export function footprintOf({ name, x, y }: Placement): Area | undefined {
  const { depth, base = stillOf(name).width } = PROPS[name];
  return depth ? { x: x - (base >> 1), y: y - depth, width: base, height: depth } : undefined;
}

/** How far into the pond a point lies: 0 at the bank, 1 at the deepest, negative on land. */
const waterAt = (x: number, y: number): number =>
  Math.max(
    ...POND.map((pool) => 1 - Math.hypot(((x - pool.x) / pool.width) * 2 - 1, ((y - pool.y) / pool.height) * 2 - 1)),
  );

function paintGarden(ground: Pixels): void {
  const { x, y, width, height } = GARDEN;
  ground
    .stamp(grass(width, height), x, y)
    .frame(x - 2, y - 2, width + 4, height + 4, 's', 2)
    .frame(x - 1, y - 1, width + 2, height + 2, 'p');
  ground.light(x, y, width, 2, -4).light(x, y + 2, 1, height, -4);
  for (const stone of range(0, 4))
    ground.stamp(new Pixels(6, 3).ball(0, 0, 6, 3, MARBLE).outlined('j'), AXIS + 18 + stone * 9, 308 + (stone % 2) * 2);
  for (const petal of range(0, 46))
    ground.rect(
      134 + noise(petal, 8) * 40 + noise(petal, 7) * 34,
      296 + noise(petal, 9) * 30,
      1 + (petal % 2),
      1,
      petal % 3 ? 'K' : 'P',
    );
  const bank: [number, number][] = [];
  for (const atY of range(y, y + height))
    for (const atX of range(x, x + width)) {
      const depth = waterAt(atX, atY);
      if (depth <= 0) continue;
      const shaded = waterAt(atX - 1, atY - 5) <= 0;
      ground.dot(atX, atY, 'B', shaded ? -6 : depth > 0.5 ? -2 : depth > 0.22 ? 0 : 2);
      if (!shaded && noise(atX, atY) < 0.012) ground.rect(atX - 3, atY, 4, 1, 'c', -2);
      if (depth < 0.07 && !bank.some(([stoneX, stoneY]) => Math.hypot(stoneX - atX, (stoneY - atY) * 1.4) < 5.5))
        bank.push([atX, atY]);
    }
  for (const [atX, atY] of bank) {
    const size = 5 + Math.floor(noise(atX, atY) * 4);
    ground.stamp(new Pixels(size, size - 2).ball(0, 0, size, size - 2, STONE).outlined('s'), atX - 4, atY - 3);
  }
  for (const [atX, atY, inBloom] of [
    [190, 274, 1],
    [199, 288, 0],
    [222, 272, 0],
    [216, 290, 1],
    [284, 284, 0],
    [312, 268, 1],
    [322, 280, 0],
  ] as const) {
    ground.light(atX + 1, atY + 2, 7, 3, -4).grid(atX, atY, '.llJ.J. llJJJJJ lJJJJJj .JJjjj.');
    if (inBloom) ground.grid(atX + 1, atY - 3, '..K.. K.I.K PKyKP .PPP.');
  }
}

/** Paler walks that lead to every door, and the moss that has crept into the joints between them. */
function paintWalks(ground: Pixels): void {
  for (const tuft of range(0, 150)) {
    const [x, y] = [124 + Math.floor(noise(tuft, 11) * 264), 63 + Math.floor(noise(tuft, 12) * 36) * 8];
    ground.rect(x, y, 2 + (tuft % 4), 1, 'J', 7).dot(x + 1, y - (tuft % 2), 'J', 4);
  }
  for (const x of [129, 371])
    ground.rect(x - 1, 59, 14, 290, 'S', 1).stamp(SURFACES.tiles(11, 290, 'p', -1), x + 1, 59);
  ground.rect(141, 203, 230, 13, 'S', 1).stamp(SURFACES.tiles(230, 11, 'p', -1), 141, 204);
}

/** The marble way from the gate to the steps, and the bridge that carries it over the pond. */
function paintWay(ground: Pixels): void {
  const { x, y, width, height } = BRIDGE;
  ground.stamp(SURFACES.paving(width, PALACE.height + OUTSKIRTS - HALL.foot, 'p', 0), x, HALL.foot);
  for (const at of [x - 1, x + width]) ground.rect(at, HALL.foot, 1, PALACE.height + OUTSKIRTS - HALL.foot, 's', 2);
  ground
    .oval(AXIS - 27, 205, 54, 36, 's', 2)
    .oval(AXIS - 26, 206, 52, 34, 'p', -1)
    .oval(AXIS - 21, 210, 42, 26, 'S', 2)
    .oval(AXIS - 20, 211, 40, 24, 'p');
  for (const ray of range(0, 16))
    ground.grid(
      AXIS - 1 + Math.round(23 * Math.cos((ray * Math.PI) / 8)),
      222 + Math.round(15 * Math.sin((ray * Math.PI) / 8)),
      'gg',
    );
  ground.light(x + width, y + 6, 7, height - 8, -5);
  for (const step of range(0, height, 4)) {
    ground
      .bevel(x, y + step, width, 4, MARBLE)
      .light(x, y + step, width, 4, -Math.round(Math.max(0, step - height / 2) / 6));
  }
}

/** Everything that nobody can walk behind: floors, back walls, roofs, water, and the shadows of the props. */
export function paintGround(): Pixels {
  const ground = new Pixels(PALACE.width, PALACE.height, OUTSKIRTS);
  paintOutskirts(ground);
  ground.stamp(SURFACES.paving(PALACE.width + 8, PALACE.height + 8, 'S', 5), -4, 0);
  ground.stamp(grass(PALACE.width + 8, 62), -4, -4).rect(0, 58, PALACE.width, 1, 'p');
  paintWalks(ground);
  paintGarden(ground);
  paintWay(ground);
  for (const pavilion of Object.values(PAVILIONS)) paintPavilion(ground, pavilion);
  paintHall(ground);
  for (const { name, x, y } of PLACEMENTS)
    if (name === 'torch' || name === 'furnace')
      ground.lightOval(x - 13, y - 20, 26, 24, 2).lightOval(x - 19, y - 16, 38, 34, 1);
  for (const placement of PLACEMENTS) {
    const covered = footprintOf(placement);
    if (!covered) continue;
    const { width } = stillOf(placement.name);
    if (width > 40 && covered.width < 20)
      ground.lightOval(placement.x - width / 2 + 6, placement.y - 9, width - 4, 17, -4);
    else
      ground
        .light(covered.x + 2, covered.y + 1, covered.width, covered.height, -4)
        .light(covered.x + 2, placement.y + 1, covered.width - 2, 1, -3);
  }
  return ground;
}
