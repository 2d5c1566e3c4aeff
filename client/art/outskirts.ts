import { cycle, noise } from './chance.ts';
import { GOLD, type Ramp, VERMILION } from './palette.ts';
import { Pixels, range } from './pixels.ts';
import { PALACE } from './plan.ts';
import { foliage } from './props/garden.ts';
import { coping, roof } from './roof.ts';
import { SURFACES } from './surfaces.ts';

/** How far the wall and the moat reach beyond the palace. */
export const OUTSKIRTS = 40;

const BOAT = `
  .........yGGGGGGg.........
  ........yGgGgGgGgg........
  t.......GgGgGgGgdd.......W
  tttWWWWWGgGgGgGgeeWWWWWttW
  .WttttttttttttttttttttttW.
  ..wWWWWWWWWWWWWWWWWWWWWw..
  .cc.wwwwwwwwwwwwwwwwww.cc.`;

function cornerTower(): Pixels {
  const tower = new Pixels(36, 42)
    .rect(4, 30, 28, 12, 'a')
    .stamp(SURFACES.brick(26, 11, 'S', 0), 5, 30)
    .bevel(7, 16, 22, 15, VERMILION);
  for (const x of [10, 16, 22]) tower.grid(x, 23, 'mmmm myym myGm myGm mmmm');
  return tower.stamp(roof(34, 20, GOLD, 11), 0, 0);
}

export function paintOutskirts(ground: Pixels): void {
  const { width, height } = PALACE;
  const around = (reach: number) => [-reach, -reach, width + reach * 2, height + reach * 2] as const;
  ground
    .rect(...around(OUTSKIRTS), 'S', 2)
    .frame(...around(OUTSKIRTS), 'a')
    .rect(...around(OUTSKIRTS - 4), 'B', -3);
  for (const reach of [1, 2, 3]) ground.frame(...around(OUTSKIRTS - 3 - reach), 'b', reach - 2);
  for (const ripple of range(0, 900))
    ground.rect(
      noise(ripple) * (width + 62) - 33,
      noise(ripple, 1) * (height + 64) - 32,
      2 + (ripple % 4),
      1,
      ripple % 3 ? 'B' : 'c',
      ripple % 3 ? 1 : -3,
    );
  ground.rect(...around(13), 'n').stamp(SURFACES.brick(width + 24, 12, 'S', -2), -12, height + 4);
  const side = coping(height + 16, GOLD).turned();
  ground
    .stamp(side.flipped(), -13, -10)
    .stamp(side, width + 3, -10)
    .stamp(coping(width + 26, GOLD), -13, -13);
  const tower = cornerTower();
  for (const x of [-38, width + 2])
    for (const y of [-36, height - 26]) ground.light(x + 8, y + 38, 26, 8, -5).stamp(tower, x, y);
  for (const pad of range(0, 44)) {
    const [along, across] = [noise(pad >> 1, 4) + (pad % 2) * 0.02, noise(pad, 5) * 11];
    const [x, y] = cycle(
      [
        [-31 + across, 20 + along * 300],
        [width + 15 + across, 20 + along * 300],
        [along * width, -30 + across],
        [along * width, height + 19 + across],
      ] as const,
      pad >> 1,
    );
    ground.grid(x, y, pad % 5 ? '.llJ.J lJJJJj .JJjj.' : '.KIK.. lPKPJj .JJjj.');
  }
  ground.grid(120, height + 18, BOAT);
}

const WOODS_SIZE = 128;

/** Treetops that tile without a seam, for screens larger than the palace. */
export function woods(): Pixels {
  const tile = new Pixels(WOODS_SIZE, WOODS_SIZE).rect(0, 0, WOODS_SIZE, WOODS_SIZE, 'f');
  const crown = (leaves: Ramp): Pixels => foliage(new Pixels(34, 28), [2, 2, 30, 23], leaves).outlined('f');
  const crowns = [crown(['f', 'j', 'j', 'J']), crown(['f', 'f', 'j', 'j']), crown(['f', 'j', 'J', 'J'])];
  for (const y of range(-32, WOODS_SIZE + 16, 16))
    for (const x of range(-32, WOODS_SIZE + 32, 32)) {
      const chance = (salt: number): number => noise(x & (WOODS_SIZE - 1), y & (WOODS_SIZE - 1), salt);
      const tree = crowns[Math.floor(chance(0) * crowns.length)];
      if (tree) tile.stamp(tree, x + (y & 16) + Math.floor(chance(1) * 10), y + Math.floor(chance(2) * 7));
    }
  return tile;
}
