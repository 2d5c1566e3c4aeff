import { expect, test } from 'vitest';
import { call, hang, waitFor } from '../support/court.ts';
import { flow, publish, shell, startFlow } from './support.ts';

const wave = (worker = {}) =>
  flow({
    lead: ['go', 'part'],
    worker: ['part', 'review.done', { concurrency: 2, ...worker }],
    collector: ['review.done', 'DONE', { aggregate: { mode: 'wait_for_all', timeout: 60 } }],
  });
const partOf = ({ brief }) => /part - (\w+)/.exec(brief)[1];
const report = (asked) => publish('review.done', `${partOf(asked)} is sound`);
const lead = [shell('ralph wave emit part --payloads \\\n  east "west" north')];
const collector = [publish('DONE')];

test('workers run as many at once as allowed, each with its own payload, and the collector once with all', async () => {
  const busy = new Set();
  let most = 0;
  const run = await startFlow(wave(), {
    lead,
    worker: [
      shell('ralph wave emit review.done --payloads more'),
      async (asked) => {
        busy.add(partOf(asked));
        most = Math.max(most, busy.size);
        await waitFor(() => most >= 2);
        busy.delete(partOf(asked));
        return report(asked);
      },
    ],
    collector,
  });
  expect([(await run.end()).status, most]).toEqual(['completed', 2]);
  expect(
    run
      .woken('worker')
      .map(({ transcript }) => transcript.match(/east|west|north/g))
      .sort(),
  ).toEqual([['east'], ['north'], ['west']]);
  expect(run.asked('worker').at(-1).results[0]).toContain('cannot start another wave');
  expect(run.woken('collector').map(({ brief }) => brief.match(/\w+ is sound/g))).toEqual([
    ['east is sound', 'west is sound', 'north is sound'],
  ]);
  const order = (await run.court.events(run.id)).filter(
    ({ type, payload }) => /^assignment_(opened|finished)/.test(type) && /a[234]/.test(payload.assignment),
  );
  expect(order.slice(0, 3).map(({ type }) => type)).toEqual([
    'assignment_opened',
    'assignment_opened',
    'assignment_finished',
  ]);
});

test('a worker that fails is reported to the collector, and the edict is not plainly completed', async () => {
  const run = await startFlow(wave(), {
    lead: [call('publish', { topic: 'part', payloads: ['east', 'west'] })],
    worker: [(asked) => (partOf(asked) === 'west' ? { error: { status: 400, message: 'unwell' } } : 'east is sound')],
    collector,
  });
  expect(await run.end()).toMatchObject({
    status: 'completed_with_issues',
    issues: [expect.stringContaining('"west"')],
  });
  expect(run.woken('collector').map(({ brief }) => brief)).toEqual([
    expect.stringMatching(/east is sound[\s\S]*wave\.worker\.failed.*west/),
  ]);
});

test('a worker is stopped at its timeout', async () => {
  const run = await startFlow(wave({ timeout: 0.1 }), { lead, worker: [hang], collector });
  expect((await run.end()).issues).toEqual(Array(3).fill(expect.stringContaining('timeout of 0.1 seconds')));
});

test('a run killed in the middle of a wave finishes without repeating finished workers', async () => {
  let killed = false;
  const run = await startFlow(
    wave(),
    { lead, worker: [(asked) => (killed || partOf(asked) === 'east' ? report(asked) : hang(asked))], collector },
    { server: 'process' },
  );
  await waitFor(() => run.woken('worker').length === 3);
  await run.topics();
  run.court.write('flow.yml', 'the file: [has changed');
  await run.court.stop('SIGKILL');
  killed = true;
  await run.court.start();
  expect((await run.end()).status).toBe('completed');
  expect(run.woken('worker').map(partOf).sort()).toEqual(['east', 'north', 'north', 'west', 'west']);
  expect([
    run.woken('lead').length,
    run.woken('collector').map(({ brief }) => brief.match(/is sound/g).length),
  ]).toEqual([1, [3]]);
});

test.each([
  ['hat_activated', 2],
  ['assignment_opened', 2],
  ['topic_published', 4],
])(
  "a memorial forked at a wave's %s runs only the workers that follow from it, once each",
  async (type, modelCalls) => {
    const run = await startFlow(wave(), { lead, worker: [report], collector });
    await run.end();
    const [, second] = await run.court.events(run.id, type);
    const fork = await run.court.post(`/api/edicts/${run.id}/fork`, { eventId: second.id });
    expect(await run.court.settled(fork.id)).toMatchObject({ status: 'completed', usage: { modelCalls } });
  },
);

test('a worker that gives no result is asked once more, and then counts as lost', async () => {
  const verdicts = flow({
    lead: ['go', 'part'],
    worker: ['part', ['part.passed', 'part.rejected'], { concurrency: 3 }],
    collector: ['part.*', 'DONE', { aggregate: { mode: 'wait_for_all', timeout: 60 } }],
  });
  const run = await startFlow(verdicts, {
    lead,
    worker: [
      (asked) => (partOf(asked) === 'east' ? publish('part.passed', 'east') : 'It leaks badly.'),
      (asked) => (partOf(asked) === 'west' ? publish('part.rejected', 'west') : 'It still leaks.'),
    ],
    collector,
  });
  expect(await run.end()).toMatchObject({
    status: 'completed_with_issues',
    issues: [expect.stringMatching(/"north".*It still leaks/), expect.stringMatching(/did not accept.*west/)],
  });
  expect(run.woken('collector')[0].brief).toMatch(/part\.passed - east.*part\.rejected - west.*wave\.worker\.failed/s);
});

test('a join takes every result of a wave, also when its other topic came first', async () => {
  const joined = flow({
    lead: ['go', ['part', 'mapped']],
    worker: ['part', 'review.done', { concurrency: 2 }],
    collector: [[], 'DONE', { triggers_all: ['review.done', 'mapped'] }],
  });
  const run = await startFlow(joined, {
    lead: [shell('ralph emit mapped; ralph wave emit part --payloads east west north')],
    worker: [report],
    collector,
  });
  await run.end();
  expect(run.woken('collector').map(({ brief }) => brief.match(/\w+(?= is sound)/g))).toEqual([
    ['east', 'west', 'north'],
  ]);
});
