import { GOLD, LAPIS, MARBLE, VERMILION, WOOD } from './palette.ts';
import { Pixels, range } from './pixels.ts';
import { AXIS, cornerOf, DAIS, HALL, PAVILION, type Pavilion, STEPS } from './plan.ts';
import { pillar } from './props/furniture.ts';
import { dragon } from './props/hall.ts';
import { paintedBeam, roof } from './roof.ts';
import { inlaidFloor, rug, SURFACES } from './surfaces.ts';

const POST = '.mmmm. myGGgm mRoRrm mRoRrm mRoRrm aIpSsa .aaaa.';

function shadeBelow(ground: Pixels, x: number, y: number, width: number, depth: number): void {
  ground.light(x, y, width, depth, -2).light(x, y, width, depth >> 1, -2);
}

/** Steps up from the walk at the right, and a wooden threshold. */
function doorway(height: number): Pixels {
  const steps = new Pixels(24, height + 2).light(10, 2, 14, height, -4);
  for (const step of [2, 1, 0])
    steps.rect(8, step, 6 + step * 4, height - step, 's').bevel(8, step, 5 + step * 4, height - step - 1, MARBLE);
  return steps.bevel(7, 0, 4, height, WOOD);
}

export function paintPavilion(ground: Pixels, pavilion: Pavilion): void {
  const { width, height, wallTop, floorTop, floorBottom, doorTop } = PAVILION;
  const { x, y } = cornerOf(pavilion);
  const [wall, wallInk, wallLight] = pavilion.wall;
  const [floor, floorInk, floorLight] = pavilion.floor;
  const west = pavilion.side === 'west';

  ground.stamp(SURFACES[floor](width, floorBottom - floorTop, floorInk, floorLight), x, y + floorTop);
  if (pavilion.rug) ground.stamp(rug(48, 29, pavilion.rug), x + (west ? 30 : 42), y + 55);
  ground.stamp(SURFACES[wall](width, floorTop - wallTop, wallInk, wallLight), x, y + wallTop);
  shadeBelow(ground, x, y + wallTop + 6, width, 4);
  shadeBelow(ground, x, y + floorTop, width, 8);
  ground.lightOval(x + (west ? 62 : 6), y + 60, 52, 26, 1).lightOval(x + (west ? 76 : 2), y + 65, 42, 19, 1);
  ground.stamp(paintedBeam(width), x, y + wallTop + 1);

  // The side walls are cut down to their sills, so that the room can be seen.
  const sill = (at: number, bottom: number): void => {
    for (const row of range(y + floorTop, y + bottom)) ground.grid(at, row, 'mRrm');
    ground.light(at + 4, y + floorTop, 2, bottom - floorTop, -3);
    ground.grid(at - 1, y + bottom - 7, POST);
  };
  sill(west ? x : x + width - 4, floorBottom);
  const entrance = doorway(floorBottom - doorTop);
  ground.stamp(west ? entrance : entrance.flipped(), west ? x + width - 12 : x - 12, y + doorTop);
  sill(west ? x + width - 4 : x, doorTop);
  ground.grid(west ? x + width - 5 : x - 1, y + floorBottom - 7, POST);
  for (const at of [x - 2, x + width - 6]) ground.stamp(pillar(floorTop - wallTop + 2), at, y + wallTop);
  ground.stamp(SURFACES.brick(width + 4, height - floorBottom + 1, 'p', -2), x - 2, y + floorBottom);
  ground.light(x + width + 2, y + 8, 7, height - 6, -4);
  ground.stamp(roof(width + 12, 19, pavilion.glaze), x - 7, y - 2);
}

function paintDais(ground: Pixels): void {
  const { x, y, width, height } = DAIS;
  ground.light(x + 2, y, width, height + 8, -4).stamp(rug(width, height, VERMILION), x, y);
  ground
    .rect(x, y + height, width, 6, 'g')
    .rect(x, y + height, width, 1, 'y')
    .rect(x, y + height + 5, width, 1, 'd');
  for (const at of range(x + 2, x + width - 2, 6)) ground.grid(at, y + height + 2, 'GGG.G G.GGG');
}

function paintCarpet(ground: Pixels): void {
  const top = DAIS.y + DAIS.height - 2;
  const length = STEPS.y - top;
  ground.rect(AXIS - 17, top, 34, length, 'R', -1);
  for (const y of range(top, STEPS.y - 2, 4))
    for (const x of range(AXIS - 12 + (y % 8) / 2, AXIS + 12, 4)) ground.light(x, y, 2, 1, -2);
  for (const x of [AXIS - 17, AXIS + 13]) {
    ground.rect(x, top, 4, length, 'G', -1);
    for (const y of range(top, STEPS.y - 3, 4)) ground.grid(x, y, 'grrg g.rg grrg g..g');
  }
  for (const y of range(top + 2, top + 14, 4)) ground.light(AXIS - 17, y, 34, 2, -5).light(AXIS - 17, y - 1, 34, 1, 3);
  ground.stamp(dragon(GOLD).turned().turned().turned(), AXIS - 10, top + 20);
}

function paintSteps(ground: Pixels): void {
  const { x, y, width, height } = STEPS;
  ground.light(x + 3, y, width, height + 2, -3);
  for (const step of range(y, y + height, 4)) ground.rect(x, step, width, 2, 'I', -1).rect(x, step + 2, width, 2, 'S');
  for (const at of [x, x + width - 4]) ground.bevel(at, y, 4, height + 2, MARBLE).rect(at, y + height + 2, 4, 1, 's');
  ground.bevel(AXIS - 8, y, 16, height + 2, MARBLE).frame(AXIS - 6, y + 2, 12, height - 2, 'S');
  for (const row of range(y + 4, y + height - 4, 6)) ground.grid(AXIS - 4, row, '.SS..SS. S.ISSI.S .S.II.S. ..SSSS..');
}

export function paintHall(ground: Pixels): void {
  const { x, width, wallTop, floorTop, floorBottom, terraceBottom, foot } = HALL;
  ground.light(x + 4, wallTop, width + 4, foot - wallTop + 4, -4);
  ground.stamp(SURFACES.paving(width, terraceBottom - floorTop, 'p', -1), x, floorTop);
  ground
    .stamp(SURFACES.brick(width, foot - terraceBottom, 'S', 1), x, terraceBottom)
    .light(x, terraceBottom, width, 2, -4);
  const floor = inlaidFloor(width / 2 - 5, floorBottom - floorTop);
  ground.stamp(floor.mirrored(), x + 5, floorTop);
  ground
    .frame(x + 4, floorTop - 1, width - 8, floorBottom - floorTop + 2, 'g')
    .frame(x - 1, floorTop - 1, width + 2, foot - floorTop + 2, 's');
  ground.stamp(SURFACES.plaster(width, floorTop - wallTop, 'r', 0), x, wallTop);
  shadeBelow(ground, x, wallTop + 6, width, 4);
  shadeBelow(ground, x, floorTop, width, 6);
  for (const at of [x, x + 62, x + width - 70, x + width - 8])
    ground.stamp(pillar(floorTop - wallTop + 2), at, wallTop);
  ground.stamp(paintedBeam(width), x, wallTop + 1);
  for (const at of [x + 10, x + width - 58]) ground.stamp(rug(48, 32, LAPIS), at, 98);
  ground.lightOval(AXIS - 84, 100, 168, 60, 1).lightOval(AXIS - 60, 108, 120, 48, 1);
  paintDais(ground);
  paintCarpet(ground);
  paintSteps(ground);
  // Two tiers of eaves mark the throne hall out from every other building.
  ground.stamp(roof(width + 20, 19, GOLD, 30), x - 11, wallTop - 18);
  ground
    .rect(x + 26, 18, width - 52, 8, 'r')
    .stamp(paintedBeam(width - 52), x + 26, 20)
    .light(x + 24, 26, width - 46, 3, -4);
  ground.stamp(roof(width - 28, 21, GOLD, 26), x + 13, 0);
}
