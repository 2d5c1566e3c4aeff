import { expect, test } from 'vitest';
import { call, delegate, testCourt, turns } from '../support/court.ts';

const files = { 'notes.md': 'clay' };
const write = (path) => call('write_file', { path, content: 'x' });
const missedEdit = call('edit_file', { path: 'notes.md', old: 'stone', new: 'brick' });

test('a change that failed and was left at that is listed, until the emperor follows up', async () => {
  const works = [missedEdit, call('read_file', { path: 'notes.md' }), 'Done.'];
  const court = await testCourt({ files, script: turns({ chancellor: [delegate('works', 'Mend'), 'Done.'], works }) });
  const { id, status, issues } = await court.run('Mend the notes');
  expect([status, issues]).toEqual([
    'completed_with_issues',
    [expect.stringMatching(/^works could not change notes\.md: /)],
  ]);
  await court.post(`/api/edicts/${id}/follow-up`, { text: 'Never mind' });
  expect((await court.settled(id)).status).toBe('completed');
});

test.each([
  [
    'the same official',
    { chancellor: [delegate('works', 'A'), 'Done.'], works: [write('a.docx'), write('a.md'), 'Done.'] },
  ],
  [
    'another',
    {
      chancellor: [delegate('works', 'A'), delegate('rites', 'B'), 'Done.'],
      works: [missedEdit, 'No.'],
      rites: [write('a.md'), 'Done.'],
    },
  ],
])('a failed change is made good when %s then finds a way', async (_who, answers) => {
  const court = await testCourt({ files, script: turns(answers) });
  expect((await court.run('Go')).status).toBe('completed');
});

test('a fork still answers for a step that a rule blocked before it', async () => {
  const court = await testCourt({ script: turns({ works: [write('a.md'), 'Done.'] }) });
  await court.send('PUT', '/api/constitution', { text: 'rules: [{ id: keep, when: { path: a.md }, action: block }]' });
  const origin = await court.run('Go', { official: 'works' });
  const eventId = (await court.events(origin.id, 'model_started')).at(-1).id;
  const { id } = await court.post(`/api/edicts/${origin.id}/fork`, { eventId });
  expect([origin.issues.length, (await court.settled(id)).issues]).toEqual([1, origin.issues]);
});
