import type { ChildProcess } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import { expect, test } from 'vitest';
import { offload } from './offload.ts';

test('a job does not fail because a process that earlier jobs used has run out of memory', async () => {
  const started: ChildProcess[] = [];
  subscribe('child_process', (message) => started.push((message as { process: ChildProcess }).process));
  const select = () => offload('query', [{ sql: 'SELECT 1 AS one', sources: [], workspace: '' }]);
  await select();
  // As its watchdog does.
  started[0]?.kill('SIGKILL');
  expect(await select()).toBe('one\n1');
});
