import { expect, test } from 'vitest';
import { call, waitFor } from '../support/court.ts';
import { flow, hatOf, publish, shell, startFlow, topicsOf } from './support.ts';

/** The answer, once the run that `runOf` gives has published the topic. */
const after = (runOf, topic: string, answer) =>
  waitFor(async () => (await runOf()?.topics())?.includes(topic)).then(() => answer);

const REFUSED = { error: { status: 400, message: 'No.' } };

/** Tries again from the first model call that the hat's `nth` assignment made, and returns the hats that then worked. */
async function tryAgain({ court, id }, hat: string, nth = 0) {
  const { assignment } = (await court.events(id, 'hat_activated')).filter(({ payload }) => payload.hat === hat)[nth]
    .payload;
  const step = (await court.events(id, 'model_started')).find(({ payload }) => payload.assignment === assignment);
  const before = court.model.requests.length;
  const fork = await court.post(`/api/edicts/${id}/fork`, { eventId: step.id });
  const { status } = await court.settled(fork.id);
  const asked = court.model.requests.slice(before).filter(({ turn }) => turn === 0);
  return { status, hats: asked.map(hatOf), briefs: asked.map(({ brief }) => brief), id: fork.id };
}

const branches = flow({
  revenue: ['go', 'counted'],
  war: ['go', 'drafted'],
  rites: ['drafted', 'polished'],
  judge: [[], 'DONE', { triggers_all: ['counted', 'polished'] }],
});
const beside = {
  war: [call('write_file', { path: 'war.md', content: 'drafted' }), publish('drafted')],
  rites: [publish('polished', 'it shines')],
  judge: [publish('DONE')],
};

test('trying again from a hat that failed leaves alone the hats beside it, and those that they woke', async () => {
  let mended = false;
  let run: Awaited<ReturnType<typeof startFlow>>;
  const failing = () => after(() => run, 'polished', REFUSED);
  run = await startFlow(branches, { ...beside, revenue: [() => (mended ? publish('counted') : failing())] });
  expect((await run.end()).status).toBe('failed');
  run.court.write('war.md', 'edited');
  mended = true;
  expect(await tryAgain(run, 'revenue')).toMatchObject({ status: 'completed', hats: ['revenue', 'judge'] });
  expect(run.court.read('war.md')).toBe('edited');
});

test('what the step led to is done anew, with the results of the hats beside it', async () => {
  let count = 0;
  let run: Awaited<ReturnType<typeof startFlow>>;
  const slowly = () => after(() => run, 'counted', publish('drafted'));
  run = await startFlow(branches, {
    ...beside,
    war: [slowly],
    revenue: [() => publish('counted', `sum ${++count}`)],
  });
  await run.end();
  const again = await tryAgain(run, 'revenue');
  expect(again).toMatchObject({ status: 'completed', hats: ['revenue', 'judge'] });
  expect(again.briefs[1]).toMatch(/it shines.*sum 2/s);
  expect(await topicsOf(run.court, again.id)).toEqual(['counted', 'DONE']);
});

test("a hat whose failure ended the run goes on when another hat's step is tried again", async () => {
  let mended = false;
  const run = await startFlow(branches, { ...beside, revenue: [() => (mended ? publish('counted') : REFUSED)] });
  expect((await run.end()).status).toBe('failed');
  mended = true;
  const { status, hats } = await tryAgain(run, 'war');
  expect([status, hats.sort()]).toEqual(['completed', ['judge', 'revenue', 'rites', 'war']]);
});

test('of a wave, only the one worker runs again, and the collector gets every result', async () => {
  const wave = flow({
    lead: ['go', 'part'],
    worker: ['part', 'part.done', { concurrency: 2 }],
    collector: ['part.done', 'DONE', { aggregate: { mode: 'wait_for_all', timeout: 60 } }],
  });
  const run = await startFlow(wave, {
    lead: [shell('ralph wave emit part --payloads east west north')],
    worker: [({ brief }) => publish('part.done', `${/part - (\w+)/.exec(brief)[1]} is sound`)],
    collector: [publish('DONE')],
  });
  await run.end();
  const { status, hats, briefs } = await tryAgain(run, 'worker', 1);
  expect([status, hats, briefs[1].match(/is sound/g).length]).toEqual(['completed', ['worker', 'collector'], 3]);
});
