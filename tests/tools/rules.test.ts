import { describe, expect, test } from 'vitest';
import { call, toolCourt } from './support.ts';

const run = (command: string, more = {}) => call('run_command', { command, ...more });
const remove = (path: string) => call('delete_file', { path });
const commandsOf = ({ asked }) => asked.map(({ args }) => args.command);

async function allow(court, scope: string, more = {}) {
  const [approval] = await court.approvals();
  return court.request('POST', `/api/approvals/${approval.id}/rules`, { scope, ...more });
}

describe('rules for commands', () => {
  const settings = { commands: { ask: 'always' } };

  test('one for an edict covers that command in that edict, and nothing joined to it', async () => {
    const court = await toolCourt({ settings });
    const others = [
      'echo a; touch x',
      'echo a | cat',
      'echo $(echo a)',
      'echo a > x',
      'echo a b',
      'cd . && echo a',
      'echo a\ntouch x',
    ];
    const id = await court.begin([
      run('echo a'),
      run(' echo  "a" 2>&1'),
      ...others.map((command) => run(command)),
      run('echo a', { network: true }),
    ]);
    expect((await allow(court, 'edict')).status).toBe(201);
    expect(commandsOf(await court.finish(id))).toEqual([...others, 'echo a']);
    expect(commandsOf(await court.perform(run('echo a')))).toEqual(['echo a']);
  });

  test('one for a workspace outlives a restart, stays in its workspace, and can be revoked', async () => {
    const court = await toolCourt({ settings, files: { 'sub/x': '' } });
    const id = await court.begin([run('echo a')]);
    await allow(court, 'workspace', { open: true });
    await court.settled(id);
    await court.restart();
    expect(commandsOf(await court.perform(run('echo b c'), run('echo b && true')))).toEqual(['echo b && true']);
    expect(commandsOf(await court.finish(await court.begin([run('echo a')], { workspace: 'sub' })))).toEqual([
      'echo a',
    ]);
    const rules = await court.get('/api/rules');
    expect(rules).toMatchObject([{ words: ['echo'], open: true, workspace: court.workspace, edictId: null }]);
    await court.send('DELETE', `/api/rules/${rules[0].id}`);
    await court.restart();
    expect(await court.get('/api/rules')).toEqual([]);
    expect(commandsOf(await court.perform(run('echo a')))).toEqual(['echo a']);
  });

  test('none can be made for a compound command, and none holds without the sandbox', async () => {
    const court = await toolCourt({ settings });
    const id = await court.begin([run('true; true'), run('true')]);
    expect((await allow(court, 'workspace')).status).toBe(400);
    await court.decide('approve');
    await allow(court, 'workspace');
    await court.settled(id);
    court.configure({ commands: { sandbox: false } });
    await court.begin([run('true')]);
    const [approval] = await court.approvals();
    expect(await court.get(`/api/approvals/${approval.id}/rules`)).toEqual({ grants: [], obstacle: 'no_sandbox' });
  });
});

test('a rule for deletions settles those that wait, but never covers .env', async () => {
  const court = await toolCourt({ files: { a: '', b: '', '.env': '' } });
  await court.begin([[remove('a'), remove('b'), remove('.env')]]);
  const waiting = await court.approvals(3);
  const { id } = waiting.find(({ args }) => args.path === 'a');
  await court.post(`/api/approvals/${id}/rules`, { scope: 'edict' });
  expect((await court.get('/api/approvals')).map(({ args }) => args.path)).toEqual(['.env']);
  expect((await allow(court, 'edict')).status).toBe(400);
  expect((await court.request('POST', `/api/approvals/${id}/rules`, { scope: 'workspace' })).status).toBe(409);
  const [rule] = await court.get('/api/rules');
  await court.send('DELETE', `/api/rules/${rule.id}`);
  expect(await court.get('/api/rules')).toEqual([]);
});

test('a rule for deletions also covers those of commands, and a rule for the network only the network', async () => {
  const court = await toolCourt({ files: { a: 'a', b: 'b', '.env': '' } });
  const fetching = run('rm a', { network: true });
  const id = await court.begin([fetching, run('rm b'), run('rm .env')]);
  expect((await allow(court, 'edict')).body).toMatchObject({ words: ['rm', 'a'], network: true });
  expect((await allow(court, 'edict')).body).toEqual({ tool: 'delete_file' });
  expect((await allow(court, 'edict')).status).toBe(400);
  expect(commandsOf(await court.finish(id))).toEqual(['rm .env']);
});
