import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitDocument } from './split.ts';

test('passages are short and whole characters, and together lose nothing but white space', () => {
  const piece = fc.constantFrom(
    'word ',
    'End. ',
    '\n',
    '\r\n\r\n',
    '江南漕运',
    '。',
    '😀'.repeat(150),
    'x'.repeat(700),
  );
  const property = fc.property(fc.array(piece, { maxLength: 200, size: 'max' }), (pieces) => {
    const texts = splitDocument([{ text: pieces.join('') }]).map(({ text }) => text);
    expect(texts.filter((text) => text === '' || !text.isWellFormed() || Buffer.byteLength(text) > 800)).toEqual([]);
    expect(texts.join('').replace(/\s/g, '')).toBe(pieces.join('').replace(/\s/g, ''));
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test('a long paragraph is cut between sentences', () => {
  const passages = splitDocument([{ place: 'page 2', text: '江南漕运粮草告急。'.repeat(40) }]);
  expect(passages.map(({ place, text }) => [place, text.length])).toEqual([
    ['page 2', 261],
    ['page 2', 99],
  ]);
});
