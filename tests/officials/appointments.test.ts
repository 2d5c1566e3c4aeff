import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call, delegate, testCourt, turns, waitFor } from '../support/court.ts';

const ASTRONOMER = { work: 'the calendar', instructions: 'Count the days.' };
const STARS = { official: 'astronomer' };

test('an appointment, an edit and a dismissal each apply from the next assignment', async () => {
  const court = await testCourt();
  await court.send('PUT', '/api/officials/astronomer', {
    ...ASTRONOMER,
    tools: ['search_memory'],
    model: 'local/stars',
  });
  await court.run('When?', STARS);
  expect(court.model.requests.at(-1)).toMatchObject({
    model: 'stars',
    tools: ['search_memory', 'plan', 'finish', 'read_output'],
    system: expect.stringContaining('Count the days.'),
  });

  await court.send('PUT', '/api/officials/astronomer', { instructions: 'Watch the moon.' });
  await court.run('When?', STARS);
  expect(court.model.requests.at(-1)).toMatchObject({
    model: 'scripted',
    system: expect.stringContaining('Watch the moon.'),
  });

  await court.send('DELETE', '/api/officials/astronomer');
  expect((await court.request('POST', '/api/edicts', { text: 'When?', ...STARS })).status).toBe(400);
  expect((await court.get('/api/officials')).officials.at(-1).settings).toEqual({
    instructions: 'Watch the moon.',
    dismissed: true,
  });
  await court.send('DELETE', '/api/officials/astronomer');
  expect((await court.get('/api/officials')).officials).toHaveLength(9);
});

test('the chancellor stays, and reserved ids are refused', async () => {
  const court = await testCourt();
  expect((await court.request('DELETE', '/api/officials/chancellor')).status).toBe(409);
  for (const id of ['clerk', 'emperor', 'Big Name', '__proto__']) {
    expect((await court.request('PUT', `/api/officials/${id}`, ASTRONOMER)).status, id).toBe(400);
  }
});

test('a broken file leaves the officials in office, and is not overwritten', async () => {
  const court = await testCourt({ settings: { officials: { astronomer: ASTRONOMER } } });
  writeFileSync(join(court.home, 'court.yaml'), 'officials: [');
  await waitFor(async () => (await court.get('/api/settings')).problem);
  expect(await court.run('When?', STARS)).toMatchObject({ status: 'completed' });
  expect(await court.request('PUT', '/api/officials/poet', {})).toMatchObject({
    status: 409,
    body: { error: { message: expect.stringContaining('line 1') } },
  });
});

test('the chancellor proposes an appointment, which takes effect only when approved', async () => {
  const propose = call('appoint_official', { id: 'astronomer', ...ASTRONOMER });
  const script = turns({
    chancellor: [propose, delegate('astronomer', 'When?'), ({ results }) => results[0]],
    astronomer: ['Tomorrow.'],
  });
  const court = await testCourt({ script });
  const refused = await court.issue('Hire an astronomer');
  expect(await court.decide('reject')).toMatchObject({ preview: { text: expect.stringContaining('Count the days.') } });
  expect((await court.settled(refused)).reply).toContain('There is no official');

  const granted = await court.issue('Hire an astronomer');
  await court.decide('approve');
  expect((await court.settled(granted)).reply).toContain('Tomorrow.');
  expect(court.court.settings.current.officials.astronomer).toEqual(ASTRONOMER);
});

test.each(['gpt4', 'nowhere/gpt4', 'local/', 'agent/nobody'])('the model %s is refused on saving', async (model) => {
  const court = await testCourt();
  expect((await court.request('PUT', '/api/officials/works', { model })).status).toBe(400);
});
