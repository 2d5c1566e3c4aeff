/** Deeper JSON would overflow the stack of whatever walks or stores it. */
export const MAX_NESTING = 64;

export function nestsTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth >= MAX_NESTING || Object.values(value).some((inner) => nestsTooDeep(inner, depth + 1));
}
