import { expect, test } from 'vitest';
import { writeTurn } from './turn.ts';
import { isLooping, SequenceWriter } from './writer.ts';

test.each([
  [4095, 4095, undefined],
  [Infinity, 4096, true],
])('of a reply of %d tokens, %d are written', async (tokens, length, truncated) => {
  const sequence = {
    model: { tokenize: () => [], detokenize: () => 'x' },
    contextSize: 16_384,
    nextTokenIndex: 0,
    adaptStateToTokens() {},
    *evaluate() {
      for (let token = 0; token < tokens; token += 1) yield token;
    },
  };
  const progress = { signal: new AbortController().signal, stream() {} };
  const turn = await writeTurn(new SequenceWriter(sequence, [1], progress), { tools: [], messages: [] }, () => {});
  expect([turn.text.length, turn.truncated]).toEqual([length, truncated]);
});

test('a run of tokens over and over is a loop, and rows that differ in one token are not', () => {
  const rows = (rowOf) => Array.from({ length: 40 }, (_, row) => [1, 2, 3, 4, 5, 6, 7, rowOf(row)]).flat();
  expect([isLooping(rows(() => 8)), isLooping(rows((row) => 100 + row)), isLooping([1, 1, 1])]).toEqual([
    true,
    false,
    false,
  ]);
});
