/** A repeatable number in [0, 1) for a position, so that the palace looks the same on every load. */
export function noise(x: number, y = 0, salt = 0): number {
  let bits = Math.imul(x + 17, 0x27d4eb2d) ^ Math.imul(y + 31, 0x165667b1) ^ Math.imul(salt + 7, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

export const seedOf = (text: string): number =>
  [...text].reduce((seed, letter) => (Math.imul(seed, 31) + (letter.codePointAt(0) ?? 0)) | 0, 0);

/** The item that a number in [0, 1) falls on. */
export const pick = <T>(items: readonly T[], chance: number): T => items[Math.floor(chance * items.length)] as T;

/** The item at an index that wraps around. */
export const cycle = <T>(items: readonly T[], index: number): T =>
  items[((Math.floor(index) % items.length) + items.length) % items.length] as T;
