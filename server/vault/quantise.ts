/** Writes `values` into `target` as integers within ±`peak`, and returns the factor that restores them. */
export function quantise(values: Float32Array, target: Int8Array, peak = 127): number {
  let largest = 0;
  for (let i = 0; i < values.length; i++) largest = Math.max(largest, Math.abs(values[i] as number));
  const scale = largest / peak || 1;
  const inverse = 1 / scale;
  // Shifting into the positive range lets truncation round, which is several times faster than Math.round.
  for (let i = 0; i < values.length; i++) target[i] = (((values[i] as number) * inverse + 128.5) | 0) - 128;
  return scale;
}
