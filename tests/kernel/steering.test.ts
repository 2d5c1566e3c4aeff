import { expect, test } from 'vitest';
import { call, delegate, hang, testCourt, turns, waitFor } from '../support/court.ts';

const refusal = { error: { status: 400, message: 'The model is unwell' } };

test('pause lets the call under way finish and starts no other; resume goes on, also after a restart', async () => {
  let open = false;
  const court = await testCourt({
    script: turns({
      chancellor: [() => waitFor(() => open && delegate('rites', 'Write')), 'Done'],
      rites: ['Written'],
    }),
  });
  const id = await court.issue('Go');
  await waitFor(() => court.model.requests.length === 1);
  await court.post(`/api/edicts/${id}/pause`);
  open = true;
  await waitFor(async () => (await court.events(id, 'model_finished')).length === 1);
  await court.restart();
  expect([(await court.settled(id)).status, court.model.requests.length]).toEqual(['paused', 1]);
  await court.post(`/api/edicts/${id}/resume`);
  expect(await court.settled(id)).toMatchObject({ status: 'completed', usage: { modelCalls: 3 } });
});

test('cancel hangs up on every stream, and a retry takes the work up again', async () => {
  const court = await testCourt({
    script: turns({
      chancellor: [[delegate('rites', 'Write'), delegate('works', 'Build')]],
      rites: [hang],
      works: [hang],
    }),
  });
  const id = await court.issue('Go');
  await waitFor(() => court.model.requests.length === 3);
  await court.post(`/api/edicts/${id}/cancel`);
  await waitFor(() => court.model.requests.slice(1).every(({ signal }) => signal.aborted));
  expect((await court.settled(id)).status).toBe('cancelled');
  expect((await court.request('POST', `/api/edicts/${id}/pause`)).status).toBe(409);

  court.model.script = ({ official, latest }) => (official === 'chancellor' ? latest : `${official} is done`);
  await court.post(`/api/edicts/${id}/retry`);
  const { status, reply } = await court.settled(id);
  expect([status, reply]).toEqual([
    'completed',
    expect.stringMatching(/(rites is done|works is done).*(rites is done|works is done)/s),
  ]);
});

test('guidance reaches one official, even while they write their last words', async () => {
  let open = false;
  const court = await testCourt({
    script: turns({
      chancellor: [delegate('rites', 'Write'), ({ results }) => results[0]],
      rites: [() => waitFor(() => open && 'Prose'), ({ latest }) => `Obeyed: ${latest}`],
    }),
  });
  const id = await court.issue('Go');
  await waitFor(() => court.model.requests.length === 2);
  expect((await court.request('POST', `/api/edicts/${id}/guide`, { text: 'No', official: 'war' })).status).toBe(409);
  await court.post(`/api/edicts/${id}/guide`, { text: 'In verse', official: 'rites' });
  open = true;
  expect((await court.settled(id)).reply).toBe('Obeyed: In verse');
  expect(court.model.requests.at(-1).latest).toBe('Go');
});

test('a failed delegation keeps the edict from being completed, until a retry makes it good', async () => {
  const court = await testCourt({
    script: turns({
      chancellor: [delegate('revenue', 'Count the grain'), 'All went well!', ({ latest }) => latest],
      revenue: [refusal],
    }),
  });
  const { id, status, issues } = await court.run('Go');
  expect([status, issues]).toEqual([
    'completed_with_issues',
    [expect.stringMatching(/revenue did not finish "Count the grain".*unwell/)],
  ]);

  const { script } = court.model;
  court.model.script = (asked) => (asked.official === 'revenue' ? '12 bushels' : script(asked));
  await court.post(`/api/edicts/${id}/retry`);
  expect(await court.settled(id)).toMatchObject({
    status: 'completed',
    issues: [],
    reply: expect.stringContaining('12 bushels'),
  });
  expect((await court.request('POST', `/api/edicts/${id}/retry`)).status).toBe(409);
});

test('stopping one official tells the chancellor, who goes on', async () => {
  const court = await testCourt({
    script: turns({ chancellor: [delegate('war', 'March'), ({ results }) => results[0]], war: [hang] }),
  });
  const id = await court.issue('Go');
  await waitFor(() => court.model.requests.length === 2);
  await court.post(`/api/edicts/${id}/stop`, { assignment: 'a2' });
  expect(await court.settled(id)).toMatchObject({
    status: 'completed_with_issues',
    reply: expect.stringContaining('emperor stopped'),
  });
});

test('trying again from a step keeps what came before it, and pays only for what follows', async () => {
  const court = await testCourt({
    script: turns({
      chancellor: [
        delegate('revenue', 'Count'),
        ({ results, transcript }) => `${results[0]}${transcript.includes('Shout') ? '!' : '.'}`,
      ],
      revenue: ['Twelve'],
    }),
  });
  const origin = await court.run('Go');
  const eventId = (await court.events(origin.id, 'model_started')).at(-1).id;
  const { id } = await court.post(`/api/edicts/${origin.id}/fork`, { eventId, text: 'Shout' });
  expect(await court.settled(id)).toMatchObject({ status: 'completed', reply: 'Twelve!', usage: { modelCalls: 1 } });
  expect((await court.get(`/api/edicts/${id}/memorial`)).edict.origin).toEqual({ edictId: origin.id, eventId });
  expect((await court.settled(origin.id)).reply).toBe('Twelve.');
});

test('while the court is adjourned new edicts wait and officials sleep', async () => {
  const court = await testCourt();
  await court.post('/api/court/adjourn');
  const id = await court.issue('Hello');
  await waitFor(async () => (await court.get('/api/court')).resting.chancellor?.state === 'SLEEPING');
  await court.restart();
  expect([(await court.get(`/api/edicts/${id}`)).status, court.model.requests.length]).toEqual(['pending', 0]);
  await court.post('/api/court/open');
  expect((await court.settled(id)).status).toBe('completed');
  expect((await court.get('/api/court')).resting.chancellor.state).toBe('IDLE');
});

test('guidance answers a question that is waiting', async () => {
  const court = await testCourt({
    script: turns({ chancellor: [call('ask_emperor', { question: 'Ink?' }), ({ results }) => results[0]] }),
  });
  const id = await court.issue('Write');
  await waitFor(async () => (await court.get('/api/questions')).length);
  await court.post(`/api/edicts/${id}/guide`, { text: 'Red' });
  expect((await court.settled(id)).reply).toBe('Red');
});

test('a delegation that was refused and never sent again keeps the edict from being completed', async () => {
  const court = await testCourt({
    script: turns({
      chancellor: [
        delegate('cook', 'Cook'),
        ({ brief }) => (brief === 'Mend' ? delegate('rites', 'Cook') : 'All done!'),
        'All done!',
      ],
      rites: ['Cooked'],
    }),
  });
  expect(await court.run('Boast')).toMatchObject({
    status: 'completed_with_issues',
    issues: [expect.stringContaining('no official "cook"')],
  });
  expect(await court.run('Mend', { protocol: null })).toMatchObject({ status: 'completed', issues: [] });
});

test('an edict that is cancelled and tried again while it queues takes one turn', async () => {
  let open = false;
  const court = await testCourt({
    provider: { concurrency: 2 },
    script: () => waitFor(() => open && { text: 'a b c', wordMs: 30 }),
  });
  await Promise.all([court.issue('one'), court.issue('two')]);
  const id = await court.issue('three');
  await court.post(`/api/edicts/${id}/cancel`);
  await court.post(`/api/edicts/${id}/retry`);
  open = true;
  expect(await court.settled(id)).toMatchObject({ status: 'completed', usage: { modelCalls: 1 } });
});
