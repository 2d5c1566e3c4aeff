import { expect, test } from 'vitest';
import { statedLimits } from '../../bench/support/trials/index.ts';

test('every limit in bench/limits.md has a trial and a size that the benchmark can read', () => {
  const limits = statedLimits();
  expect(limits.filter(({ limit }) => !(limit > 0))).toEqual([]);
  expect(limits).toContainEqual(expect.objectContaining({ name: 'API: A request body', limit: 4 * 2 ** 20 }));
});
