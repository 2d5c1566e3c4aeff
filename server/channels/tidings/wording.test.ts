import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitText } from './wording.ts';

test('parts fit, keep every character whole, and add up to the text', () => {
  const texts = fc.string({ unit: fc.constantFrom('a', '\n', '奏', '𠮷'), maxLength: 200, size: 'max' });
  const property = fc.property(texts, fc.integer({ min: 2, max: 30 }), (text, length) => {
    const parts = splitText(text, length);
    expect(parts.join('')).toBe(text);
    expect(parts.filter((part) => part.length > length || !part.isWellFormed())).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});
