/** Every colour in the palace, by the letter that stands for it in grids and drawing code. */
// biome-ignore format: one ramp a line, dark to light
const PALETTE = {
  m: 0x4a1420, r: 0x8c2226, R: 0xc8392b, o: 0xee6a3f, // vermilion
  d: 0x6b3f17, g: 0xb07a1e, G: 0xe3b23c, y: 0xfbe48a, // gold
  f: 0x12302f, j: 0x1f5c4d, J: 0x3c8f6a, l: 0x8ccb9b, // jade
  n: 0x161c3f, b: 0x24397a, B: 0x3d66b0, c: 0x86b3e0, // lapis
  e: 0x24141a, w: 0x4b2a22, W: 0x7a4a2e, t: 0xb07c4a, // wood
  a: 0x3a3745, s: 0x6b6875, S: 0xa5a1a3, p: 0xe6dfd0, // stone
  u: 0x8a4f3a, h: 0xc98a62, H: 0xf0c090, i: 0xfde3c0, // skin
  v: 0x35194a, x: 0x63307c, X: 0x9a54a4, P: 0xec8fa6, // plum
  K: 0xfcd3d8, I: 0xfffaf0, k: 0x140d14, // petal, white, ink
} as const;

export type Ink = keyof typeof PALETTE;
export type Ramp = readonly [dark: Ink, shade: Ink, base: Ink, light: Ink];

export const VERMILION: Ramp = ['m', 'r', 'R', 'o'];
export const GOLD: Ramp = ['d', 'g', 'G', 'y'];
export const JADE: Ramp = ['f', 'j', 'J', 'l'];
export const LAPIS: Ramp = ['n', 'b', 'B', 'c'];
export const WOOD: Ramp = ['e', 'w', 'W', 't'];
export const STONE: Ramp = ['a', 's', 'S', 'p'];
const SKIN: Ramp = ['u', 'h', 'H', 'i'];
export const PLUM: Ramp = ['v', 'x', 'X', 'P'];
export const SLATE: Ramp = ['k', 'a', 's', 'S'];
export const MARBLE: Ramp = ['s', 'S', 'p', 'I'];
export const BLOSSOM: Ramp = ['x', 'X', 'P', 'K'];

const RAMPS = [VERMILION, GOLD, JADE, LAPIS, WOOD, STONE, SKIN, PLUM];

export const isInk = (letter: string): letter is Ink => letter in PALETTE;

/** Outlines take the darkest colour of the ramp they touch, so that they read as shade and not as wire. */
export function outlineOf(ink: Ink): Ink {
  if (ink === 'I') return 'a';
  if (ink === 'K') return 'v';
  if (SKIN.includes(ink)) return 'w';
  const dark = RAMPS.find((ramp) => ramp.includes(ink))?.[0];
  return dark && dark !== ink ? dark : 'k';
}

const SHADOW = 0x1c1030;
const SUNLIGHT = 0xffeeb0;
const STEP = 0.055;

/** An ink under `light` steps of sun (toward yellow) or shadow (toward purple). Shadow with no ink is translucent. */
export function rgba(ink: Ink | undefined, light = 0): [number, number, number, number] {
  const toward = light < 0 ? SHADOW : SUNLIGHT;
  const amount = Math.min(1, Math.abs(light) * STEP);
  const from = ink ? PALETTE[ink] : toward;
  const channel = (shift: number): number =>
    Math.round(((from >> shift) & 255) * (1 - amount) + ((toward >> shift) & 255) * amount);
  return [channel(16), channel(8), channel(0), ink ? 255 : Math.round(amount * 255)];
}

export const hex = (ink: Ink): number => PALETTE[ink];
