import { expect, test } from 'vitest';
import { writeTurn } from './turn.ts';
import { SequenceWriter } from './writer.ts';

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
