import { expect, test } from 'vitest';
import { call, hang, waitFor } from '../support/court.ts';
import { flow, publish, shell, startFlow } from './support.ts';

test('a chain runs to its promise with one model call for each hat, and each event names its cause', async () => {
  const run = await startFlow(
    flow({ digger: ['go', 'dig.done'], judge: ['dig.*', 'DONE'] }, {}, { core: { guardrails: ['Mind the tide'] } }),
    {
      digger: [publish('dig.done', 'ten paces')],
      judge: [publish('DONE', 'The dyke holds.')],
    },
  );
  expect(await run.end()).toMatchObject({ status: 'completed', reply: 'The dyke holds.', usage: { modelCalls: 2 } });
  const [judge] = run.woken('judge');
  expect(judge.brief).toContain('Event: dig.done - ten paces');
  expect(judge.system).toMatch(/Mind the tide[\s\S]*Repair the dyke/);
  const events = await run.court.events(run.id);
  const opened = events.findLast(({ type }) => type === 'assignment_opened');
  expect(opened.payload).toMatchObject({ purpose: 'hat', title: 'judge', official: 'clerk' });
  expect(events.find(({ id }) => id === opened.parent).payload.topic).toBe('dig.done');
});

test('hats woken by one event are at work together, and an observer is heard out before the end', async () => {
  let begun = 0;
  const together = (answer) => () => {
    begun += 1;
    return waitFor(() => begun === 2 && answer);
  };
  const slowly = () => waitFor(async () => (await (await starting).topics()).includes('DONE') && 'Noted.');
  const starting = startFlow(flow({ a: ['go', 'DONE'], watcher: ['go', []] }, { max_iterations: 1 }), {
    a: [together(publish('DONE'))],
    watcher: [together(publish('DONE')), slowly],
  });
  const run = await starting;
  expect((await run.end()).status).toBe('completed');
  expect(run.asked('watcher')[1].results[0]).toContain('may publish nothing');
  expect((await run.court.events(run.id, 'assignment_finished')).map(({ payload }) => payload.outcome)).toEqual([
    'done',
    'done',
  ]);
});

test('the chancellor gets what no hat takes, and a bare * hat gets it first', async () => {
  const parts = {
    builder: [publish('build.blocked', 'no clay')],
    coordinator: [publish('DONE')],
    sweeper: [publish('DONE')],
  };
  const alone = await startFlow(flow({ builder: ['go', 'build.blocked'] }), parts);
  expect((await alone.end()).status).toBe('completed');
  expect(alone.woken('coordinator')).toMatchObject([
    { official: 'chancellor', brief: expect.stringContaining('no clay') },
  ]);

  const swept = await startFlow(flow({ builder: ['go', 'build.blocked'], sweeper: ['*', 'DONE'] }), parts);
  await swept.end();
  expect([swept.woken('sweeper').length, swept.woken('coordinator').length]).toEqual([1, 0]);
});

test('silence publishes the default with what was said, but never keeps the promise', async () => {
  const run = await startFlow(
    flow({
      a: ['go', 'a.done', { default_publishes: 'a.done' }],
      b: ['a.done', 'DONE', { default_publishes: 'DONE' }],
    }),
    { a: ['I dug.'], b: ['Fine.', 'Still fine.'], coordinator: ['All is well.\n\nDONE'] },
  );
  expect(await run.end()).toMatchObject({ status: 'completed', reply: 'All is well.' });
  expect(await run.topics()).toEqual(['go', 'a.done', 'task.resume', 'DONE']);
  expect(run.woken('b')[0].brief).toContain('I dug.');
});

test('publishes and disallowed_tools are enforced, and ralph still works without the shell', async () => {
  const run = await startFlow(
    flow({ a: ['go', 'a.done', { disallowed_tools: ['Bash', 'Write'] }], b: ['a.done', 'DONE'] }),
    {
      a: [
        [publish('DONE'), shell('touch x'), call('write_file', { path: 'x', content: '' }), publish('human.response')],
        shell('ralph emit a.done'),
        'DONE',
      ],
      b: [publish('DONE')],
    },
  );
  expect((await run.end()).status).toBe('completed');
  expect(run.asked('a')[1].results).toEqual([
    expect.stringContaining('may publish only a.done'),
    expect.stringContaining('no tool named run_command'),
    expect.stringContaining('no tool named write_file'),
    expect.stringContaining('Only the emperor'),
  ]);
  expect([await run.topics(), run.court.read('x')]).toEqual([['go', 'a.done', 'DONE'], undefined]);
});

test('a hat has its official, its model, or the model that its backend is mapped to', async () => {
  const hats = {
    a: ['go', 'b', { official: 'censor' }],
    b: ['b', 'c', { model: 'local/own' }],
    c: ['c', 'DONE', { backend: { type: 'Kiro' } }],
  };
  const run = await startFlow(
    flow(hats, {}, { cli: { backend: 'custom', command: 'touch ran' } }),
    { a: [publish('b')], b: [publish('c')], c: [publish('DONE')] },
    { settings: { backends: { kiro: 'local/mapped' } } },
  );
  await run.end();
  const { requests } = run.court.model;
  expect(requests.map(({ official, model }) => `${official} ${model}`)).toEqual([
    'censor scripted',
    'clerk own',
    'clerk mapped',
  ]);
  expect(requests.map(({ tools }) => tools.includes('write_file'))).toEqual([false, true, true]);
  expect(run.court.read('ran')).toBeUndefined();
});

test('the promise waits for the required events', async () => {
  const run = await startFlow(
    flow({ a: ['go', 'DONE'], tester: ['test', ['tested', 'DONE']] }, { required_events: ['tested'] }),
    {
      a: [publish('DONE')],
      coordinator: [publish('test')],
      tester: [[publish('tested'), publish('DONE')]],
    },
  );
  expect((await run.end()).status).toBe('completed');
  expect(await run.topics()).toEqual(['go', 'task.resume', 'test', 'tested', 'DONE']);
  expect(run.woken('coordinator')[0].brief).toMatch(/DONE was refused.*tested/);
});

test('a hat past max_activations is exhausted once', async () => {
  const run = await startFlow(
    flow({ a: [['go', 'again'], 'again', { max_activations: 2 }], b: ['a.exhausted', 'DONE'] }),
    {
      a: [publish('again')],
      b: [publish('DONE')],
    },
  );
  await run.end();
  expect(await run.topics()).toEqual(['go', 'again', 'again', 'a.exhausted', 'DONE']);
});

let counter = 0;
const varied = () => ({ calls: [publish('go', String(counter++))], usage: { input: 1_000_000, output: 0 } });

test.each([
  [{ max_iterations: 3 }, () => publish('go', String(counter++)), 'max_iterations (3)', 3],
  [{ max_cost_usd: 1 }, varied, 'max_cost_usd (1)', 1],
  [{ max_runtime_seconds: 0.2 }, hang, 'max_runtime_seconds', 0],
  [{}, publish('go', 'same'), 'circles', 3],
  [{}, { error: { status: 401, message: 'bad key' } }, 'a failed', 0],
])('a run under %j ends as failed and says why', async (loop, answer, cause, modelCalls) => {
  const run = await startFlow(
    flow({ a: ['go', 'go'] }, loop),
    { a: [answer] },
    { provider: { prices: { '*': { input: 1, output: 1 } } } },
  );
  expect(await run.end()).toMatchObject({
    status: 'failed',
    issues: [expect.stringContaining(cause)],
    usage: { modelCalls },
  });
});

test("the edict's budget pauses a run, and a failed run can be tried again where it stopped", async () => {
  let well = false;
  const run = await startFlow(
    flow({ a: ['go', 'b'], b: ['b', 'DONE'] }),
    { a: [publish('b')], b: [() => (well ? publish('DONE') : { error: { status: 400, message: 'unwell' } })] },
    { settings: { budget: { modelCalls: 1 } } },
  );
  expect((await run.end()).status).toBe('paused');
  await run.court.post(`/api/edicts/${run.id}/resume`);
  expect((await run.end()).status).toBe('failed');
  well = true;
  await run.court.post(`/api/edicts/${run.id}/retry`);
  expect([(await run.end()).status, run.woken('a').length]).toEqual(['completed', 1]);
});

test('without hats the chancellor goes on alone, with the scratchpad of this run only', async () => {
  const write = call('write_file', { path: '.ralph/agent/scratchpad.md', content: 'Half is dug' });
  const run = await startFlow(
    'event_loop: {max_iterations: 5}',
    {
      coordinator: [
        ({ transcript }) =>
          transcript.includes('Half is dug') ? 'LOOP_COMPLETE' : call('read_file', { path: write.args.path }),
        write,
      ],
    },
    { files: { '.ralph/agent/scratchpad.md': 'An old run' } },
  );
  expect((await run.end()).status).toBe('completed');
  expect(run.woken('coordinator').map(({ transcript }) => /<scratchpad>\n(.*)/.exec(transcript)?.[1])).toEqual([
    undefined,
    'Half is dug',
  ]);
});

test('a follow-up starts a finished protocol again, and the cancellation promise cancels', async () => {
  const run = await startFlow(flow({ a: ['go', ['DONE', 'STOP']] }, { cancellation_promise: 'STOP' }), {
    a: [({ brief }) => (brief.includes('Flood it') ? publish('STOP', 'That would do harm.') : publish('DONE'))],
  });
  expect((await run.end()).status).toBe('completed');
  await run.court.post(`/api/edicts/${run.id}/follow-up`, { text: 'Flood it' });
  expect(await run.end()).toMatchObject({ status: 'cancelled', reply: 'That would do harm.' });
});

test('a follow-up is not told of earlier events that drew on a deleted memory', async () => {
  const run = await startFlow(flow({ a: ['go', 'found'] }), {
    a: [publish('found', 'Nothing yet')],
    coordinator: [publish('DONE')],
  });
  await run.end();
  const [{ id }] = await run.court.post('/api/memories', [{ text: 'Dig at the mill', always: true }]);
  const toldAfter = async (text: string) => {
    await run.court.post(`/api/edicts/${run.id}/follow-up`, { text });
    await run.end();
    return run
      .woken('coordinator')
      .at(-1)
      .transcript.match(/published found/g).length;
  };
  const before = await toldAfter('Again');
  await run.court.send('DELETE', `/api/memories/${id}`);
  expect(await toldAfter('Once more')).toBe(before);
});

test('a run tells of a key that has no effect', async () => {
  const run = await startFlow(flow({ a: ['go', 'DONE', { disalowed_tools: ['Bash'] }] }), { a: [publish('DONE')] });
  await run.end();
  expect((await run.court.get(`/api/edicts/${run.id}/memorial`)).conversation[1]).toMatchObject({
    kind: 'notice',
    text: expect.stringContaining('disalowed_tools'),
  });
});

test('a promise that no hat lists may come from any hat', async () => {
  const run = await startFlow(flow({ a: ['go', 'a.done'] }), { a: ['All dug.\n**DONE**'] });
  expect(await run.end()).toMatchObject({ status: 'completed', reply: 'All dug.', usage: { modelCalls: 1 } });
});
