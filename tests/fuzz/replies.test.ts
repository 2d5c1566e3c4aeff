import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ReplyReader } from '../../server/models/compatible/reply.ts';
import { asTaggedText, trailingCalls } from '../../server/models/tagged-calls.ts';
import { Transcript } from '../../server/workspace/commands/transcript.ts';
import { delta, READ_FILE } from '../support/provider-wire.ts';
import { cutUp, SEARCH, soup } from './support.ts';

const cuts = fc.array(fc.nat(), { maxLength: 8 });
const argumentLists = (text) => fc.array(fc.record({ path: text, from: fc.nat() }), { maxLength: 4 });

test('streamed calls come out whole, however their arguments are cut and interleaved', () => {
  fc.assert(
    fc.property(soup(), argumentLists(soup('[DONE]')), cuts, fc.boolean(), (words, lists, places, repeatsId) => {
      const reader = new ReplyReader({ provider: 'local' }, { stream() {} });
      const send = (...chunk) => reader.read(JSON.stringify(delta(...chunk)));
      for (const content of cutUp(`So ${words}`, places)) send({ content });
      const pieces = lists.map((args) => cutUp(JSON.stringify(args), places));
      for (let round = 0; round <= places.length; round += 1) {
        for (const [index, own] of pieces.entries()) {
          const id = round === 0 || repeatsId ? `c${index}` : undefined;
          const name = round === 0 ? 'read_file' : undefined;
          send({ tool_calls: [{ index, id, function: { name, arguments: own[round] } }] });
        }
      }
      send({}, 'stop');
      expect(reader.finish()).toMatchObject({
        text: `So ${words}`,
        calls: lists.map((args, index) => ({ ref: `c${index}`, name: 'read_file', args })),
      });
    }),
    SEARCH,
  );
});

test('calls written as tagged text are read back, even when their arguments hold the tags', () => {
  fc.assert(
    fc.property(soup(), argumentLists(soup('<tool_call>', '</tool_call>')), (text, lists) => {
      const calls = lists.map((args) => ({ name: 'read_file', args }));
      expect(trailingCalls(asTaggedText({ text, calls }).said, [READ_FILE])).toMatchObject({
        text: text.trim(),
        calls,
      });
    }),
    SEARCH,
  );
});

test("a command's output is kept the same way wherever its chunks end", () => {
  const kept = (limit: number, chunks: string[]) => {
    const transcript = new Transcript(limit, () => {});
    for (const chunk of chunks) transcript.add(chunk);
    return transcript.finish();
  };
  fc.assert(
    fc.property(soup('\u001b[31m', '\u001b[0m'), cuts, fc.integer({ min: 2, max: 60 }), (output, places, limit) => {
      expect(kept(limit, cutUp(output, places))).toBe(kept(limit, [output]));
    }),
    SEARCH,
  );
});
