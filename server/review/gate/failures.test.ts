import { expect, it } from 'vitest';
import { failuresIn } from './failures.ts';

const passes = (count) => Array.from({ length: count }, (_, index) => `ok ${index} throws an error as expected`);

it('keeps a failure from the middle of a long report, with the exit code and the totals', () => {
  const failure = ['not ok 57 parses flags', '  expected: 1', '  actual: 2'];
  const output = ['Exit code 1', ...passes(100), ...failure, ...passes(100), '# fail 1'].join('\n');
  const cut = failuresIn(output, 400);
  expect(cut).toMatch(
    /^Exit code 1\n\[…\]\nnot ok 57 parses flags\n {2}expected: 1\n {2}actual: 2\n\[…\]\n[\s\S]*# fail 1$/,
  );
  expect(cut.length).toBeLessThan(400);
});

it('keeps the end where no line looks like a failure', () => {
  expect(failuresIn(`Exit code 2\n${'step\n'.repeat(500)}the last word`, 40)).toBe(
    'Exit code 2\n[…]\nstep\nstep\nthe last word',
  );
});
