import { expect, test } from 'vitest';
import { ASKING, call, testCourt, waitFor } from '../support/court.ts';
import { byHat, flow, publish, shell, startFlow } from './support.ts';

const idIn = (text) => /task-\d+-[0-9a-f]{4}/.exec(text)[0];

test('tasks pass from hat to hat without approval, and an open one holds the promise back', async () => {
  const run = await startFlow(flow({ planner: ['go', 'ready'], builder: ['ready', 'DONE'] }), {
    planner: [
      shell(
        'ralph tools task ensure "Dig" --key dyke:dig --description "Ten paces" && ralph tools task ensure "Dig deep" --key dyke:dig',
      ),
      ({ results }) => shell(`"$RALPH_BIN" emit "ready" --json '{"task_id": "${idIn(results[0])}"}' 2>&1`),
    ],
    builder: [
      ({ brief }) => [
        shell(`ralph tools task start ${idIn(brief)}`),
        call('ralph', { command: `tools task show ${idIn(brief)} --format json` }),
      ],
      [
        call('read_file', { path: '.ralph/agent/tasks.jsonl' }),
        shell('ralph tools interact progress "Half way"'),
        shell('ralph emit DONE'),
      ],
      ({ brief }) => shell(`ralph tools task close ${idIn(brief)}`),
    ],
  });
  expect((await run.end()).status).toBe('completed');
  const [first, second, third] = run.asked('builder');
  expect(first.transcript).toMatch(/<ready-tasks>\ntask-\S+ \[open\] P3 Dig deep \(key: dyke:dig\)\n<\/ready-tasks>/);
  expect(JSON.parse(second.results[1])).toMatchObject({
    title: 'Dig deep',
    description: 'Ten paces',
    status: 'in_progress',
  });
  expect(JSON.parse(third.results[0]).key).toBe('dyke:dig');
  expect(third.results[2]).toContain('must be closed or failed first');
  expect(run.court.court.kernel.require(run.id).conversation.map(({ text }) => text)).toContain('Half way');
  expect(await run.court.events(run.id, 'approval_request')).toEqual([]);
});

test("Ralph's memories are kept in the vault", async () => {
  const run = await startFlow(flow({ a: ['go', 'DONE'] }), {
    a: [
      shell('ralph tools memory add "Willow roots bind the clay" -t pattern --tags dyke'),
      shell('ralph tools memory search willow'),
      publish('DONE'),
    ],
  });
  await run.end();
  expect(run.asked('a')[2].results[0]).toContain('Willow roots bind the clay');
  expect(await run.court.get('/api/memories?q=willow')).toMatchObject([{ category: 'project' }]);
});

test('nothing rides along with a ralph command', async () => {
  const lines = [
    'ralph emit DONE; touch x',
    'touch x && ralph emit DONE',
    'ralph emit DONE "$(touch x)"',
    'ralph emit DONE > x',
    'ralph emit DONE\ntouch x',
  ];
  const run = await startFlow(flow({ a: ['go', 'DONE'] }), {
    a: [lines.map(shell), shell('ralph emit DONE "see `touch x`"')],
  });
  expect((await run.end()).reply).toContain('see `touch x`');
  expect(run.asked('a')[1].results).toEqual(lines.map(() => expect.stringContaining('Nothing was run')));
  expect([run.court.read('x'), await run.court.events(run.id, 'approval_request')]).toEqual([undefined, []]);
});

test('any other command goes through the door, a program of that name in the workspace included', async () => {
  const run = await startFlow(
    flow({ a: ['go', 'DONE'] }),
    { a: [shell('./ralph emit DONE'), publish('DONE')] },
    { settings: ASKING },
  );
  expect((await run.court.decide('reject')).args).toEqual({ command: './ralph emit DONE' });
  expect((await run.end()).status).toBe('completed');
});

test("Ralph's memory commands pass the constitution as the vault's own tools do", async () => {
  const a = [shell('ralph tools memory add "Willow roots bind the clay"'), publish('DONE')];
  const court = await testCourt({ files: { 'flow.yml': flow({ a: ['go', 'DONE'] }) }, script: byHat({ a }) });
  await court.send('PUT', '/api/constitution', {
    text: 'rules: [{ id: ask, when: { tool: save_memory }, action: approve }]',
  });
  const id = await court.issue('Repair the dyke', { protocol: 'flow.yml' });
  await waitFor(async () => (await court.get('/api/approvals')).length > 0 || court.model.requests.length > 1);
  expect(await court.get('/api/memories')).toEqual([]);
  await court.restart();
  expect(await court.decide('approve')).toMatchObject({ tool: 'save_memory' });
  await court.settled(id);
  expect(court.model.requests[1].results).toEqual([expect.stringMatching(/^Saved as/)]);
  expect(await court.get('/api/memories')).toHaveLength(1);
});
