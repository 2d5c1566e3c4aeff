import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, renameSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { list } from 'tar';
import { expect, test } from 'vitest';
import { call, testCourt, turns, waitFor } from '../support/court.ts';
import { PROGRAM } from '../support/harness.ts';

test.each(['SIGINT', 'SIGHUP', 'SIGKILL'])('a backup ended by %s leaves no copy of the journal', async (signal) => {
  const court = await testCourt();
  // Packing this much takes far longer than noticing that it has begun.
  writeFileSync(join(court.home, 'large'), '');
  truncateSync(join(court.home, 'large'), 200e6);
  const before = readdirSync(court.root);
  const child = spawn(process.execPath, [PROGRAM, 'backup', 'court.tar.gz'], { env: court.env, cwd: court.root });
  await waitFor(() => readdirSync(court.root).length > before.length);
  child.kill('SIGSTOP');
  await court.restart();
  expect(readdirSync(court.root), 'a start leaves a running backup alone').not.toEqual(before);
  child.kill(signal);
  child.kill('SIGCONT');
  await once(child, 'exit');
  if (signal === 'SIGKILL') await court.restart();
  expect(readdirSync(court.root)).toEqual(before);
  expect(readdirSync(court.home).filter((name) => name.startsWith('backup.'))).toEqual([]);
});

test('backups kept in the data folder are neither packed into the next nor moved by a restore', async () => {
  const court = await testCourt();
  await court.stop();
  const files = ['one.tar.gz', 'two.tar.gz'].map((name) => join(court.home, name));
  for (const file of files) await court.cli('backup', file);
  const packed: string[] = [];
  await list({ file: files[1], onReadEntry: ({ path }) => packed.push(path) });
  expect(packed.sort()).toEqual(['court.db', 'court.yaml']);
  expect((await court.cli('restore', files[0])).code).toBe(0);
  expect(files.filter(existsSync)).toEqual(files);
});

test('on a new machine, restore names faulty settings and missing workspaces, and a link brings undo back', async () => {
  const old = await testCourt({
    script: turns({ works: [call('write_file', { path: 'a.md', content: 'a' }), 'Done'] }),
  });
  const { id } = await old.run('Write', { official: 'works' });
  writeFileSync(join(old.home, 'court.yaml'), 'budgt: 1');
  await old.cli('backup', 'court.tar.gz');
  const court = await testCourt({ server: 'none' });
  renameSync(old.workspace, court.workspace);

  const { code, stdout, stderr } = await court.cli('restore', join(old.root, 'court.tar.gz'));
  expect([code, stdout]).toEqual([0, expect.stringContaining('Restored')]);
  expect(stderr).toContain('budgt');
  expect(stderr).toContain(old.workspace);
  symlinkSync(court.workspace, old.workspace, 'junction');
  await court.start();
  expect(await court.post(`/api/edicts/${id}/undo`)).toMatchObject({ restored: ['a.md'], skipped: [] });
  expect(court.read('a.md')).toBeUndefined();
});
