import { expect, test } from 'vitest';
import { ASKING, call, testCourt, turns, waitFor } from '../support/court.ts';

const append = (line: string) => call('run_command', { command: `echo ${line} >> log.txt` });
const toWorks = { official: 'works' };
const report = ({ results }) => results.join(' | ');

test('two high-risk calls of one turn survive a restart, and each runs once in the order approved', async () => {
  const court = await testCourt({
    settings: ASKING,
    script: turns({ works: [[append('first'), append('second')], 'Done'] }),
  });
  const id = await court.issue('Go', toWorks);
  const before = await court.approvals(2);
  await court.restart();
  const [first, second] = await court.approvals(2);
  expect([first, second]).toEqual(before);
  expect(first).toMatchObject({
    edictId: id,
    official: 'works',
    tool: 'run_command',
    args: append('first').args,
    risk: 'high',
  });

  await court.post(`/api/approvals/${second.id}`, { decision: 'approve' });
  await waitFor(() => court.read('log.txt'));
  await court.post(`/api/approvals/${first.id}`, { decision: 'approve' });
  expect((await court.settled(id)).status).toBe('completed');
  expect(court.read('log.txt')).toBe('second\nfirst\n');
});

test('a rejection gives the model its reason, and an old tab cannot approve what was rejected', async () => {
  const court = await testCourt({ settings: ASKING, script: turns({ works: [append('a'), append('b'), 'Done'] }) });
  await court.issue('Go', toWorks);
  const rejected = await court.decide('reject', { reason: 'Not that file' });
  const [next] = await court.approvals();
  expect(court.model.requests[1].results).toEqual([expect.stringContaining('Not that file')]);
  expect((await court.request('POST', `/api/approvals/${rejected.id}`, { decision: 'approve' })).status).toBe(409);
  expect(await court.approvals()).toEqual([next]);
  expect(court.read('log.txt')).toBeUndefined();
});

test('only the call that was shown runs, once, whatever the model would say if asked again', async () => {
  let asked = 0;
  const court = await testCourt({
    settings: ASKING,
    script: turns({ works: [() => append(`answer${++asked}`), 'Done'], chancellor: ['Hello'] }),
  });
  const id = await court.issue('Go', toWorks);
  await court.approvals();
  await court.restart();
  await court.decide('approve');
  await court.settled(id);
  await court.restart();
  expect((await court.run('Hello')).status).toBe('completed');
  expect(court.read('log.txt')).toBe('answer1\n');
});

test('a tool that the official lacks, or bad arguments, give an error and no approval', async () => {
  const court = await testCourt({
    script: turns({
      chancellor: [[append('x'), call('read_file', '{"path":'), call('read_file', { path: [7] })], report],
    }),
  });
  const { id, reply } = await court.run('Go');
  expect(reply).toMatch(/no tool named run_command.* \| The arguments are not a JSON object.* \| path: /);
  expect(await court.events(id, 'approval_request')).toEqual([]);
  expect(court.read('log.txt')).toBeUndefined();
});

test('arguments nested past the limit fail only their call', async () => {
  const deep = call('read_file', `{"path":${'['.repeat(20_000)}${']'.repeat(20_000)}}`);
  const court = await testCourt({ script: turns({ chancellor: [deep, report] }) });
  expect(await court.run('Go')).toMatchObject({
    status: 'completed_with_issues',
    reply: expect.stringContaining('at most 64 levels'),
  });
});

test("the emperor's edit is what runs, and the model is told of it", async () => {
  const court = await testCourt({ settings: ASKING, script: turns({ works: [append('draft'), report] }) });
  const id = await court.issue('Go', toWorks);
  const [approval] = await court.approvals();
  expect(
    (await court.request('POST', `/api/approvals/${approval.id}`, { decision: 'approve', args: { command: 5 } }))
      .status,
  ).toBe(400);
  await court.decide('approve', { args: append('edited').args });
  expect((await court.settled(id)).reply).toContain('changed the arguments');
  expect(court.read('log.txt')).toBe('edited\n');
});

test('a write after a waiting delete keeps its place in the turn', async () => {
  const court = await testCourt({
    files: { 'a.txt': 'old' },
    script: turns({
      works: [[call('delete_file', { path: 'a.txt' }), call('write_file', { path: 'a.txt', content: 'new' })], 'Done'],
    }),
  });
  const id = await court.issue('Go', toWorks);
  await court.approvals();
  expect(court.read('a.txt')).toBe('old');
  await court.decide('approve');
  await court.settled(id);
  expect(court.read('a.txt')).toBe('new');
});

test('cancelling withdraws the approval', async () => {
  const court = await testCourt({ settings: ASKING, script: turns({ works: [append('x')] }) });
  const id = await court.issue('Go', toWorks);
  const [approval] = await court.approvals();
  await court.post(`/api/edicts/${id}/cancel`);
  expect(await court.get('/api/approvals')).toEqual([]);
  expect((await court.request('POST', `/api/approvals/${approval.id}`, { decision: 'approve' })).status).toBe(409);
  expect((await court.request('POST', '/api/approvals/e999999', { decision: 'approve' })).status).toBe(404);
});

test('an approval is not inherited by a memorial that tries again from that step', async () => {
  const court = await testCourt({ settings: ASKING, script: turns({ works: [append('x'), 'Done'] }) });
  const id = await court.issue('Go', toWorks);
  await court.decide('approve');
  await court.settled(id);
  const [started] = await court.events(id, 'tool_started');
  const fork = await court.post(`/api/edicts/${id}/fork`, { eventId: started.id });
  expect((await court.approvals())[0].edictId).toBe(fork.id);
  expect(court.read('log.txt')).toBe('x\n');
});
