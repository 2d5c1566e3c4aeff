import { expect, test } from 'vitest';
import { testCourt } from '../support/court.ts';
import { call, finish, hang, turns } from '../support/model-server.ts';

test('endings are those since a time, trouble first, and neither an undo nor running work is one', async () => {
  const court = await testCourt({
    script: turns({
      works: [call('write_file', { path: 'a.txt', content: 'a' }), 'Written.'],
      revenue: [finish('Half of it.', { status: 'partly', left: 'No ledger for 2019.' })],
      rites: ['Done.', hang],
    }),
  });
  const early = await court.run('Early', { official: 'works' });
  const since = (await court.get('/api/endings')).ended[0].endedAt;
  await court.post(`/api/edicts/${early.id}/undo`);
  await court.run('Partly', { official: 'revenue' });
  const whole = await court.run('Whole', { official: 'rites' });
  expect(await court.get(`/api/endings?since=${since}`)).toMatchObject({
    more: 0,
    ended: [
      { title: 'Partly', workspace: court.workspace, issues: [expect.stringContaining('No ledger for 2019.')] },
      { title: 'Whole', gist: 'Done.', issues: [] },
    ],
  });

  await court.post(`/api/edicts/${whole.id}/follow-up`, { text: 'More' });
  expect((await court.get(`/api/endings?since=${since}`)).ended).toMatchObject([{ title: 'Partly' }]);
  expect((await court.request('GET', '/api/endings?since=yesterday')).status).toBe(400);
  await court.post(`/api/edicts/${whole.id}/cancel`);
});
