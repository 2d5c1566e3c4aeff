import { expect, test } from 'vitest';
import { call, testCourt } from '../support/court.ts';

test('a budget that is raised during its pause is the new limit, also after a restart', async () => {
  const court = await testCourt({
    settings: { budget: { modelCalls: 3 } },
    script: ({ turn }) => call('list_files', { path: `p${turn}` }),
  });
  const { id } = await court.run('Go', { official: 'works' });
  await court.send('PATCH', '/api/settings', { edits: [{ path: ['budget', 'modelCalls'], value: 5 }] });
  await court.post(`/api/edicts/${id}/resume`);
  expect(await court.settled(id)).toMatchObject({ status: 'paused', usage: { modelCalls: 5 } });
  await court.restart();
  await court.post(`/api/edicts/${id}/resume`);
  expect(await court.settled(id)).toMatchObject({ status: 'paused', usage: { modelCalls: 10 } });
});

test('the treasury counts daily summaries, and keeps what a deleted memorial cost', async () => {
  const court = await testCourt();
  const treasury = () => court.get('/api/treasury');
  const { id, usage } = await court.run('Hello');
  await court.post('/api/court/adjourn');
  await expect.poll(async () => (await treasury()).total.modelCalls).toBe(usage.modelCalls + 1);
  const before = await treasury();
  expect(before.total.modelCalls).toBe(court.model.requests.length);
  await court.send('DELETE', `/api/edicts/${id}`);
  expect(await treasury()).toEqual({ ...before, byEdict: [] });
});
