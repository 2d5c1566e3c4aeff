import { expect, test } from 'vitest';
import { TRAITS_BY_TOOL } from '../../server/tools/catalogue.ts';
import { call, delegate, testCourt, turns } from '../../tests/support/court.ts';
import { handOver } from '../../tests/support/model-server.ts';
import { fail } from '../../tests/support/review.ts';
import { courtStore } from '../store/court.ts';
import { errandsOf } from './errands.ts';

courtStore.setState({ notices: { court: { traits: TRAITS_BY_TOOL } } });

async function errandsFor(court, id: string) {
  await court.settled(id);
  const memorial = await court.get(`/api/edicts/${id}/memorial`);
  return (await court.events(id))
    .flatMap((event) => errandsOf(event, memorial))
    .map(({ mark, from, to }) => [mark, from, to]);
}

test('scrolls follow an edict down to an official and back up to the emperor', async () => {
  const court = await testCourt({
    script: turns({ chancellor: [delegate('rites', 'Write a couplet.'), 'Done.'], rites: ['Here.'] }),
  });
  expect(await errandsFor(court, await court.issue('A couplet, please.', { tier: 'simple' }))).toEqual([
    ['edict', 'emperor', 'chancellor'],
    ['scroll', 'chancellor', 'rites'],
    ['scroll', 'rites', 'chancellor'],
    ['scroll', 'chancellor', 'emperor'],
  ]);
});

test('a tool that ran leaves a receipt, and a rejected one only a stamp', async () => {
  const script = turns({
    works: [call('write_file', { path: 'a.txt', content: 'a' }), call('delete_file', { path: 'b.txt' }), 'Done.'],
  });
  const court = await testCourt({ script, files: { 'b.txt': 'b' } });
  const id = await court.issue('Tidy up.', { official: 'works', tier: 'simple' });
  await court.decide('reject');
  expect((await errandsFor(court, id)).slice(1, -1)).toEqual([
    ['brush', undefined, 'works'],
    ['rejected', undefined, 'works'],
  ]);
});

test('Personnel sends a tally to the specialist who is called in, and to the minister who takes over', async () => {
  const court = await testCourt({
    script: turns({
      chancellor: [delegate('works', 'Write the answer', { criteria: 'It is right' }), 'Reported.'],
      works: ['Wrong.'],
      clerk: ['No idea.'],
      censor: [fail('It is wrong.')],
    }),
  });
  const id = await court.issue('Go', { tier: 'standard' });
  const errands = await errandsFor(court, id);
  const [clerk] = (await court.events(id, 'assignment_opened')).filter(({ payload }) => payload.official === 'clerk');
  expect(errands).toContainEqual(['rework', 'censor', 'works']);
  expect(errands).toContainEqual(['tally', 'personnel', `${id}/${clerk.payload.assignment}`]);
  expect(errands).toContainEqual(['tally', 'personnel', 'war']);
});

test('an edict is handed over, a harmless draft goes up by itself, and one that waited is sealed', async () => {
  const court = await testCourt({
    files: { 'old.txt': 'old' },
    script: turns({
      chancellor: [handOver('works')],
      works: [...['echo new > new.txt', 'rm old.txt'].map((command) => call('run_command', { command })), 'Done.'],
    }),
  });
  const id = await court.issue('Tidy up.');
  await court.decide('approve');
  expect((await errandsFor(court, id)).filter(([mark]) => mark !== 'command').slice(1, 4)).toEqual([
    ['handedEdict', 'chancellor', 'works'],
    ['draft', 'works', 'emperor'],
    ['sealed', undefined, 'works'],
  ]);
});
