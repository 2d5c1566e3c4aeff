import { expect, test } from 'vitest';
import { latestWords } from './clipping.ts';

test('a bubble shows the end of a draft from a whole word, without Markdown', () => {
  expect(latestWords('## Findings\n\nAcross all four regions **revenue** rose by 18% over last year')).toBe(
    '...revenue rose by 18% over last year',
  );
});

test('a short draft is shown whole', () => {
  expect(latestWords(' Let me see. ')).toBe('Let me see.');
});

test('Chinese takes twice the room', () => {
  expect(latestWords('春'.repeat(50))).toBe(`...${'春'.repeat(20)}`);
});
