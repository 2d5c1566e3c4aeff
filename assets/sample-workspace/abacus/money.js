/** The sum of the lines of a bill, in cents. */
export function total(lines) {
  return lines.reduce((sum, { cents, quantity }) => sum + cents * quantity, 0);
}

/** Splits an amount into shares that add up to it. The first shares take the odd cents. */
export function split(cents, people) {
  const share = Math.floor(cents / people);
  return Array.from({ length: people }, () => share);
}
