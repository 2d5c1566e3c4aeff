import { expect, test, vi } from 'vitest';
import { type Asked, delegate, hang, testCourt, waitFor } from '../support/court.ts';
import { search, texts } from './support.ts';

const summarising = ({ system }: Asked) => system.includes('daily summary');
const summaryCalls = (court) => court.model.requests.filter(summarising);
const script = (asked: Asked) => {
  if (summarising(asked)) return `Summary of ${asked.brief}`;
  return asked.official === 'chancellor' && asked.brief === 'Plan the feast' && asked.turn === 0
    ? delegate('rites', 'Write the menu')
    : 'Done';
};

async function sleepAndWake(court) {
  await court.post('/api/court/adjourn');
  await waitFor(() => court.court.kernel.session.resting.chancellor?.state === 'SLEEPING');
  await court.post('/api/court/open');
}

test('each official who worked writes one summary of what is new, and an idle one calls no model', async () => {
  const court = await testCourt({ script });
  const { id } = await court.run('Plan the feast');
  await sleepAndWake(court);
  await expect.poll(() => texts(court)).toHaveLength(2);
  expect(await search(court, 'menu', { official: 'rites' })).toMatchObject([
    { category: 'daily_summary', author: 'rites', edictIds: [id] },
  ]);

  await sleepAndWake(court);
  await court.restart();
  await court.run('Count the horses');
  await sleepAndWake(court);
  await expect.poll(() => texts(court)).toHaveLength(3);
  expect(summaryCalls(court).map(({ brief }) => brief.match(/feast|menu|horses/g))).toEqual([
    ['feast'],
    ['menu'],
    ['horses'],
  ]);
});

test('a summary cut off by a crash is written after the restart, once', async () => {
  const court = await testCourt({ server: 'process', script: (asked) => (summarising(asked) ? hang(asked) : 'Done') });
  await court.run('Count the horses');
  await court.post('/api/court/adjourn');
  await waitFor(() => summaryCalls(court).length === 1);
  court.model.script = script;
  await court.restart('SIGKILL');
  await expect.poll(() => texts(court)).toEqual([expect.stringContaining('Count the horses')]);

  await court.restart('SIGKILL');
  await court.post('/api/court/open');
  await court.run('Feed the geese');
  await court.post('/api/court/adjourn');
  await expect
    .poll(() => texts(court))
    .toEqual([expect.not.stringContaining('horses'), expect.stringContaining('horses')]);
  expect(summaryCalls(court)).toHaveLength(3);
});

test('a memorial deleted while it is being summarised stays out of the vault', async () => {
  let open = false;
  const court = await testCourt({
    script: (asked) => (summarising(asked) ? waitFor(() => open && script(asked)) : 'Done'),
  });
  const { id } = await court.run('A secret errand');
  await court.run('Count the horses');
  await court.post('/api/court/adjourn');
  await waitFor(() => summaryCalls(court).length === 1);
  await court.send('DELETE', `/api/edicts/${id}`);
  open = true;
  await expect.poll(() => texts(court)).toEqual(['Summary of Asked: Count the horses\nAnswered: Done']);
});

test('a long day becomes several summaries, and each memorial is read once for them', async () => {
  const court = await testCourt({ script: (asked) => (summarising(asked) ? 'A long day.' : '粮'.repeat(600)) });
  for (let edict = 0; edict < 16; edict++) await court.run(`${edict}${'草'.repeat(600)}`);
  const reading = vi.spyOn(court.court.journal, 'eventsOf');
  await court.post('/api/court/adjourn');
  await expect.poll(async () => (await search(court, '')).flatMap(({ edictIds }) => edictIds)).toHaveLength(16);
  expect(summaryCalls(court).length).toBeGreaterThan(2);
  expect(reading).toHaveBeenCalledTimes(16);
});
