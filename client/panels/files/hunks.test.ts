import { createPatch } from 'diff';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { changedWords, hunksOf, markedPieces } from './hunks.ts';

test('every line of a diff has its number in its file, and none that changed is missing', () => {
  const file = fc.array(fc.constantFrom('a', 'b', '', '-- c', '++ d', '@@ -1 +1 @@', '\\ e'), { maxLength: 30 });
  const property = fc.property(file, file, (before, after) => {
    const [old, fresh] = [before, after].map((lines) => lines.map((line) => `${line}\n`).join(''));
    const blocks = hunksOf(createPatch('f', old, fresh, '', '', { context: 1 }).split('\n')).flatMap((h) => h.blocks);
    const kept = Object.entries({ before, after }).map(([side, lines]) => {
      for (const { number, text } of blocks.flatMap((block) => block[side])) expect(lines[number - 1]).toBe(text);
      const changed = blocks.flatMap((block) => (block.changed ? block[side].map(({ number }) => number) : []));
      return lines.filter((_line, index) => !changed.includes(index + 1));
    });
    expect(kept[0]).toEqual(kept[1]);
  });
  fc.assert(property, { seed: 1 });
});

test('a changed word is marked across the colours of its line', () => {
  const { after } = changedWords('let rate = "old tax";', 'let rate = "new tax";');
  const pieces = [{ text: 'let rate = ' }, { text: '"new tax"', className: 'string' }, { text: ';' }];
  const cut = markedPieces(pieces, after);
  expect(cut.map(({ text }) => text).join('')).toBe('let rate = "new tax";');
  expect(cut.filter(({ marked }) => marked)).toEqual([{ text: 'new', className: 'string', marked: true }]);
});
