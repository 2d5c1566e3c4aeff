import { expect, test } from 'vitest';
import { waitFor } from '../support/court.ts';
import { flow, publish, startFlow } from './support.ts';

const version = ({ brief }) => [...brief.matchAll(/v\d/g)].at(-1)?.[0];
const HATS = {
  builder: [['go', '*.rejected'], 'built'],
  reviewer: ['built', 'review.*'],
  inspector: ['built', 'compliance.*'],
  shipper: [[], 'DONE', { triggers_all: ['review.passed', 'compliance.passed'] }],
};

async function twoRounds(reviewer, inspector, hats = {}, parts = {}) {
  let built = 0;
  const count = async (topic) => (await (await started).topics()).filter((each) => each === topic).length;
  const after = (topic, times, answer) => waitFor(async () => (await count(topic)) >= times && answer);
  const started = startFlow(flow({ ...HATS, ...hats }), {
    builder: [() => publish('built', `v${++built}`)],
    reviewer: [(asked) => reviewer(version(asked), after)],
    inspector: [(asked) => inspector(version(asked), after)],
    shipper: [publish('DONE')],
    ...parts,
  });
  const run = await started;
  expect((await run.end()).status).toBe('completed');
  return run
    .woken('shipper')
    .map(({ brief }) => [...brief.matchAll(/Event: (\S+ - v\d)/g)].map(([, event]) => event).sort());
}

const SECOND_ROUND = [['compliance.passed - v2', 'review.passed - v2']];
const pass = (kind, v) => publish(`${kind}.passed`, v);
const rejectFirst = (v) => (v === 'v1' ? publish('compliance.rejected') : pass('compliance', v));

test('a pass left from the first round does not join one from the second', async () => {
  const joined = await twoRounds(
    (v, after) => (v === 'v1' ? pass('review', v) : after('compliance.passed', 1, pass('review', v))),
    (v, after) => after('review.passed', 1, rejectFirst(v)),
  );
  expect(joined).toEqual(SECOND_ROUND);
});

test('nor does a pass of the first round that comes late', async () => {
  expect(await twoRounds((v, after) => after('compliance.passed', 1, pass('review', v)), rejectFirst)).toEqual(
    SECOND_ROUND,
  );
});

test('nor when one branch is longer than the other', async () => {
  let lint = 0;
  let wait: (topic: string, times: number, answer: unknown) => Promise<never>;
  const joined = await twoRounds(
    (v) => pass('review', v),
    (v, after) => {
      wait = after;
      return after('review.passed', 1, rejectFirst(v));
    },
    { linter: ['built', 'linted'], reviewer: ['linted', 'review.*'] },
    {
      linter: [
        (asked) =>
          lint++ === 0 ? publish('linted', 'v1') : wait('compliance.passed', 1, publish('linted', version(asked))),
      ],
    },
  );
  expect(joined).toEqual(SECOND_ROUND);
});

test('a branch that goes round by itself stays in the same round', async () => {
  let tries = 0;
  const joined = await twoRounds(
    (v) => pass('review', v),
    (v, after) => after('review.passed', 1, tries++ === 0 ? publish('compliance.again', v) : pass('compliance', v)),
    { inspector: [['built', 'compliance.again'], 'compliance.*'] },
  );
  expect(joined).toEqual([['compliance.passed - v1', 'review.passed - v1']]);
});

test('two passes do not count while a third hat has the work done again', async () => {
  let built = 0;
  let wait: (topic: string, times: number, answer: unknown) => Promise<never>;
  const joined = await twoRounds(
    (v, after) => {
      wait = after;
      return after('safety.rejected', 1, pass('review', v));
    },
    (v) => pass('compliance', v),
    { guard: ['built', 'safety.*'] },
    {
      guard: [(asked) => (version(asked) === 'v1' ? publish('safety.rejected') : 'Safe.')],
      builder: [
        async () =>
          built++ === 0
            ? publish('built', 'v1')
            : (await waitFor(() => wait))('review.passed', 1, publish('built', 'v2')),
      ],
    },
  );
  expect(joined).toEqual(SECOND_ROUND);
});

test('the coordinator is told what a stalled join lacks', async () => {
  const run = await startFlow(flow(HATS), {
    builder: [publish('built')],
    reviewer: [publish('review.passed')],
    inspector: ['I am not sure.'],
    coordinator: [publish('DONE')],
  });
  await run.end();
  expect(run.woken('coordinator')[0].brief).toContain('shipper still waits for compliance.passed');
});
