import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pack, Vectors } from './vectors.ts';

function cosine(a: Float32Array, b: Float32Array) {
  return a.reduce((sum, value, i) => sum + value * b[i], 0) / (Math.hypot(...a) * Math.hypot(...b) || 1);
}

test.each([3, 100, 1536])(
  'at %i dimensions the scan agrees with exact search, after removals and under a filter',
  (dimensions) => {
    const numbers = fc.sample(fc.noBias(fc.integer({ min: -1000, max: 1000 })), { seed: dimensions, numRuns: 4001 });
    const vectorAt = (n: number) =>
      Float32Array.from({ length: dimensions }, (_, i) => numbers[(n * 13 + i * (n + 1)) % numbers.length]);
    const vectors = new Vectors<number>(dimensions);
    const kept = new Set<number>();
    for (let key = 0; key < 400; key++) {
      vectors.add(key, pack(vectorAt(key)));
      kept.add(key);
      if (key % 3 === 0 && kept.delete(key / 3)) vectors.remove(key / 3);
      if (key % 50 !== 49) continue;
      const query = vectorAt(1000 + key);
      const exact = [...kept]
        .filter((n) => n % 2 === 1)
        .map((n) => cosine(query, vectorAt(n)))
        .sort((a, b) => b - a);
      const found = vectors.nearest(query, 10, (n) => n % 2 === 1);
      expect(found.map(([n]) => kept.has(n) && cosine(query, vectorAt(n)))).toEqual(
        exact.slice(0, 10).map((value) => expect.closeTo(value, 2)),
      );
      expect(found[0][1]).toBeCloseTo(exact[0], 2);
    }
  },
);
