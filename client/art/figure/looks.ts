import { noise, pick, seedOf } from '../chance.ts';
import { GOLD, type Ink, JADE, LAPIS, MARBLE, PLUM, type Ramp, SLATE, VERMILION, WOOD } from '../palette.ts';
import type { GARMENTS, HELD } from './bodies.ts';
import type { FEATURES, HATS } from './heads.ts';

type Skin = readonly [dark: Ink, shade: Ink, base: Ink];

/** The layers that make one person. */
export interface Look {
  hat: keyof typeof HATS;
  feature: keyof typeof FEATURES;
  garment: keyof typeof GARMENTS;
  held?: keyof typeof HELD;
  robe: Ramp;
  trim: Ink;
  hair: Ink;
  skin: Skin;
}

const FAIR: Skin = ['h', 'H', 'i'];
const WARM: Skin = ['u', 'h', 'H'];
const DEEP: Skin = ['w', 'u', 'h'];
const ROSE: Ramp = ['x', 'X', 'P', 'K'];
const SKY: Ramp = ['b', 'B', 'c', 'I'];
const MINT: Ramp = ['j', 'J', 'l', 'I'];

const AMBER: Ramp = ['r', 'R', 'o', 'H'];
const HEMP: Ramp = ['w', 'W', 't', 'H'];

// biome-ignore format: one official a line
export const OFFICIAL_LOOKS = {
  emperor: { hat: 'beaded', feature: 'moustache', garment: 'robe', robe: GOLD, trim: 'R', hair: 'e', skin: FAIR },
  chancellor: { hat: 'longWings', feature: 'longBeard', garment: 'robe', held: 'tablet', robe: PLUM, trim: 'G', hair: 'p', skin: WARM },
  revenue: { hat: 'roundWings', feature: 'moustache', garment: 'robe', held: 'abacus', robe: JADE, trim: 'G', hair: 'e', skin: FAIR },
  works: { hat: 'straw', feature: 'blush', garment: 'apron', held: 'hammer', robe: AMBER, trim: 'p', hair: 'w', skin: WARM },
  rites: { hat: 'buns', feature: 'blush', garment: 'wrap', held: 'fan', robe: ROSE, trim: 'I', hair: 'e', skin: FAIR },
  war: { hat: 'helmet', feature: 'fullBeard', garment: 'armour', held: 'spear', robe: VERMILION, trim: 'G', hair: 'e', skin: WARM },
  justice: { hat: 'raisedWings', feature: 'goatee', garment: 'robe', held: 'sword', robe: SLATE, trim: 'R', hair: 'e', skin: FAIR },
  personnel: { hat: 'softWings', feature: 'blush', garment: 'robe', held: 'seal', robe: LAPIS, trim: 'y', hair: 'e', skin: FAIR },
  historian: { hat: 'scholar', feature: 'spectacles', garment: 'wrap', held: 'book', robe: MARBLE, trim: 'b', hair: 'S', skin: WARM },
  censor: { hat: 'horned', feature: 'moustache', garment: 'robe', held: 'brush', robe: VERMILION, trim: 'p', hair: 'e', skin: FAIR },
} satisfies Record<string, Look>;

/** Clerks dress plainly and appointees as officials; neither may wear gold, which is the emperor's. */
export function generatedLook(seed: string, rank: 'clerk' | 'appointee'): Look {
  // Clerks come and go without end; a fixed number of looks keeps the atlas from growing with them.
  const variant = rank === 'clerk' ? seedOf(seed) & 31 : seedOf(seed);
  const choose = <T>(layer: number, items: readonly T[]): T => pick(items, noise(variant, layer));
  const person = { hair: choose<Ink>(0, ['e', 'e', 'w', 's']), skin: choose(1, [FAIR, WARM, WARM, DEEP]) };
  if (rank === 'clerk')
    return {
      ...person,
      hat: choose(2, ['topknot', 'kerchief', 'skullcap'] as const),
      feature: choose(3, ['blush', 'blush', 'moustache'] as const),
      garment: 'wrap',
      held: choose(4, ['scroll', 'book'] as const),
      robe: choose(5, [SKY, MINT, HEMP, JADE, LAPIS, WOOD]),
      trim: choose<Ink>(6, ['p', 'b', 'r', 'j']),
    };
  return {
    ...person,
    hat: choose(2, ['longWings', 'roundWings', 'softWings', 'scholar', 'buns'] as const),
    feature: choose(3, ['blush', 'moustache', 'goatee', 'spectacles'] as const),
    garment: choose(7, ['robe', 'wrap'] as const),
    held: choose(4, ['tablet', 'scroll', 'brush', 'fan', 'seal'] as const),
    robe: choose(5, [SKY, MINT, HEMP, AMBER, WOOD]),
    trim: choose<Ink>(6, ['G', 'r', 'x', 'b']),
  };
}

/** An official's own look, or one generated from `seed` (failing that, the id) for a clerk or an appointee. */
export function lookOf(officialId: string, seed?: string): Look {
  if (Object.hasOwn(OFFICIAL_LOOKS, officialId)) return OFFICIAL_LOOKS[officialId as keyof typeof OFFICIAL_LOOKS];
  return generatedLook(seed ?? officialId, officialId.startsWith('clerk') ? 'clerk' : 'appointee');
}
