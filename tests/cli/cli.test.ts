import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call, delegate, hang, testCourt, turns, waitFor } from '../support/court.ts';
import { PROGRAM } from '../support/harness.ts';

test('run does the work with the reply on stdout, rejects what needs approval and so exits 1, and shows no control codes', async () => {
  const court = await testCourt({
    server: 'none',
    script: turns({
      chancellor: [delegate('works', 'Write \u001b[2Jit'), ({ results }) => results[0]],
      works: [
        [call('write_file', { path: 'a.md', content: '# A' }), call('run_command', { command: 'touch ran .mcp.json' })],
        ({ results }) => results[1],
      ],
    }),
  });
  const { code, stdout, stderr } = await court.cli('run', 'Go', '--workspace', 'workspace');
  expect([code, court.read('a.md'), court.read('ran')]).toEqual([1, '# A', undefined]);
  expect(stdout).toMatch(/The emperor rejected the changes: There is no terminal.*\n$/);
  expect(stderr).toContain('chancellor > works: Write \\u001b[2Jit');
  expect(stderr).toContain('touch ran .mcp.json\n! + .mcp.json\n  + ran');
  expect((await court.cli('verify')).stdout).toContain('The chain holds');
});

test('run exits non-zero with the cause when the edict fails, pauses or is refused', async () => {
  const court = await testCourt({
    server: 'none',
    settings: { budget: { modelCalls: 1 } },
    script: ({ brief }) => (brief === 'fail' ? { error: { status: 401, message: 'No.' } } : call('list_files')),
  });
  expect(await court.cli('run', 'fail')).toMatchObject({ code: 1, stdout: '', stderr: expect.stringMatching(/key/i) });
  expect(await court.cli('run', 'spend')).toMatchObject({ code: 1, stderr: expect.stringContaining('budget') });
  expect(await court.cli('run', 'x', '--workspace', 'nowhere')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('not a folder'),
  });
});

test('a second server on the same data is refused, while run joins the first', async () => {
  const court = await testCourt();
  expect(await court.cli('serve', '--port', '0')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`already running on the data in ${court.home}, at ${court.url}`),
  });
  expect(await court.cli('run', 'Hello')).toMatchObject({ code: 0, stdout: 'As you command.\n' });
  expect((await court.get('/api/edicts')).summaries).toMatchObject([{ title: 'Hello' }]);
});

test('several runs at once with no server all complete', async () => {
  const court = await testCourt({
    server: 'none',
    script: ({ brief }) => ({ text: `${brief} a b c`, wordMs: brief === 'slow' ? 300 : 30 }),
  });
  const results = await Promise.all(['quick', 'slow', 'late'].map((text) => court.cli('run', text)));
  expect(results.map(({ stdout }) => stdout)).toEqual(['quick a b c\n', 'slow a b c\n', 'late a b c\n']);
});

test('Ctrl-C cancels the edict', async () => {
  const court = await testCourt({ script: hang });
  const child = spawn(process.execPath, [PROGRAM, 'run', 'Hello'], { env: court.env, stdio: 'ignore' });
  await waitFor(() => court.model.requests.length);
  child.kill('SIGINT');
  expect((await once(child, 'exit'))[0]).toBe(1);
  expect((await court.get('/api/edicts')).summaries[0].status).toBe('cancelled');
});

test('a backup of a live court restores onto a live court, with unfinished edicts paused and the later data kept aside', async () => {
  const court = await testCourt({
    server: 'process',
    script: turns({
      chancellor: ['Hello'],
      works: [call('write_file', { path: 'a.md', content: 'A' }), 'Done'],
      war: [call('run_command', { command: 'true', network: true }), 'Done'],
    }),
  });
  const finished = await court.run('Write', { official: 'works' });
  const waiting = await court.issue('Run', { official: 'war' });
  await court.post('/api/memories', [{ text: 'The seal is jade' }]);
  await court.approvals();
  const file = join(court.root, 'court.tar.gz');
  // Like a draft that is renamed while the backup runs, this is listed and then not found.
  symlinkSync(join(court.root, 'gone'), join(court.home, 'memorials', finished.id, 'draft'), 'junction');
  expect((await court.cli('backup', file)).code).toBe(0);
  expect((await court.cli('backup', file)).stderr).toContain('exists already');
  await court.decide('approve');
  const later = await court.run('Later');

  expect(await court.cli('restore', join(court.home, 'court.yaml'))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('nothing was changed'),
  });
  expect(await court.cli('restore', file)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('before-restore-'),
  });
  await waitFor(() => court.get('/api/health').catch(() => undefined));
  expect((await court.request('GET', `/api/edicts/${later.id}`)).status).toBe(404);
  expect(await court.get(`/api/edicts/${waiting}`)).toMatchObject({
    status: 'paused',
    pausedBecause: expect.stringContaining('backup'),
  });
  expect(await court.get('/api/memories?q=jade')).toMatchObject([{ text: 'The seal is jade' }]);
  await court.post(`/api/edicts/${finished.id}/undo`);
  expect([court.read('a.md'), (await court.cli('verify')).code]).toEqual([undefined, 0]);
});
