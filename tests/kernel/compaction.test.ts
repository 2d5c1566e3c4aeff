import { expect, test } from 'vitest';
import { call, testCourt } from '../support/court.ts';

const EDICT = 'Read every ledger, and mind the jade seal';
const files = Object.fromEntries(
  Array.from({ length: 12 }, (_, index) => [`${index}.txt`, `ledger ${index} `.repeat(250)]),
);
const tooLong = { error: { status: 400, code: 'context_length_exceeded', message: 'The context is too long.' } };

/** Reads the ledgers two at a time. */
function reader(refuses = (_asked) => false) {
  let read = 0;
  return (asked) => {
    if (refuses(asked)) return tooLong;
    if (!asked.official) return `Notes: ${read} ledgers read.`;
    if (read === 12) return 'All read.';
    read += 2;
    return [read - 2, read - 1].map((index) => call('read_file', { path: `${index}.txt` }));
  };
}

test('the context is compacted before it overflows; batches stay whole and the edict stays', async () => {
  const court = await testCourt({ files, provider: { contextWindow: 8000 }, script: reader() });
  const { id, status } = await court.run(EDICT);
  expect(status).toBe('completed');
  expect((await court.events(id, 'context_compacted')).length).toBeGreaterThan(0);
  const turns = court.model.requests.filter(({ official }) => official);
  for (const { brief, transcript, messages } of turns) {
    expect(brief).toContain(EDICT);
    expect(transcript.length).toBeLessThan(8000 * 3);
    expect(messages.filter(({ role }) => role === 'tool').length % 2).toBe(0);
  }
  expect(turns.at(-1).brief).toContain('ledgers read');
  expect(turns.at(-1).transcript).not.toContain('ledger 0 ');
});

test('a context that the server calls too long is compacted and tried again', async () => {
  const court = await testCourt({ files, script: reader(({ transcript }) => transcript.length > 16_000) });
  const { id, status } = await court.run(EDICT);
  expect(status).toBe('completed');
  expect((await court.events(id, 'model_failed')).map(({ payload }) => payload.kind)).toContain('context_too_long');
});

test('an edict that cannot fit fails with the reason, and is never cut', async () => {
  const court = await testCourt({ script: () => tooLong });
  expect(await court.run(EDICT)).toMatchObject({ status: 'failed', issues: [expect.stringContaining('never cut')] });
  expect(court.model.requests.map(({ brief }) => brief)).toEqual([EDICT, EDICT]);
});
