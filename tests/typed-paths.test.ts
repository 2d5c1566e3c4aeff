import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { testCourt } from './support/court.ts';

test("a template's workspace may begin with ~, or stand in quotes", async () => {
  const court = await testCourt({ files: { 'reports/a.md': '' } });
  for (const name of ['HOME', 'USERPROFILE']) vi.stubEnv(name, court.workspace);
  onTestFinished(() => void vi.unstubAllEnvs());
  const reports = join(court.workspace, 'reports');
  for (const workspace of ['~/reports', `"${reports}"`]) {
    await court.send('PUT', '/api/templates/Look', { text: 'Look', workspace });
    const { id } = await court.post('/api/templates/Look/issue');
    expect((await court.settled(id)).workspace).toBe(reports);
  }
});

test('a memory for a workspace that is named through a link is recalled there', async () => {
  const court = await testCourt();
  const workspace = join(court.root, 'link');
  symlinkSync(court.workspace, workspace, 'junction');
  await court.post('/api/memories', [{ text: 'The seal is in the east hall', workspace }]);
  await court.run('Where is the seal?', { workspace });
  const [{ system, transcript }] = court.model.requests;
  expect(system + transcript).toContain('east hall');
});
