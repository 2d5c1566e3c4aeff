import { applyPatch } from 'diff';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diffOf } from './diff.ts';

const lines = fc.array(fc.constantFrom('a\n', 'b\n', '\n', 'ab\n', 'c'), { maxLength: 12 }).map((all) => all.join(''));

test('a diff turns the old text into the new', async () => {
  const property = fc.asyncProperty(lines, lines, lines, lines, async (head, old, fresh, tail) => {
    const [before, after] = [`first\n${head}${old}${tail}`, `first\n${head}${fresh}${tail}`];
    const { diff } = await diffOf('a.txt', before, after);
    expect(applyPatch(before, diff)).toBe(after);
  });
  await fc.assert(property, { seed: 1420, numRuns: 500 });
});

test('one changed line of a very long file gives a short diff, and a wholly changed one gives none', async () => {
  const long = 'A line of the ledger\n'.repeat(200_000);
  const { diff } = await diffOf('a.txt', `${long}old\n${long}`, `${long}new\n${long}`);
  expect(diff).toMatch(/@@ -199998,7 \+199998,7 @@\n( A.*\n){3}-old\n\+new\n( A.*\n){3}$/);
  expect((await diffOf('a.txt', long, long.toUpperCase())).diff).toBeNull();
});
