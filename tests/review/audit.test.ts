import { expect, test } from 'vitest';
import { call, delegate, testCourt, turns } from '../support/court.ts';
import { approving } from '../support/review.ts';

const files = { 'notes.md': 'clay' };
const write = (path) => call('write_file', { path, content: 'x' });
const missedEdit = call('edit_file', { path: 'notes.md', old: 'stone', new: 'brick' });

test.each([
  ['Write a report', 'I have saved the report to report.md.'],
  ['Write a report', 'Done. The report has been written to `report.md`.'],
  ['Put it in report.md', 'The report is saved as report.md.'],
  ['写一份报告', '报告已保存到 report.md。'],
  ['写一份报告', '已将报告写入report.md。'],
])('"%s" is not completed by the bare claim "%s", and no model call is spent on it', async (text, reply) => {
  const court = await testCourt({ files, script: () => reply });
  expect(await court.run(text)).toMatchObject({
    status: 'completed_with_issues',
    issues: ['The reply says that report.md was written, but there is no such file.'],
    usage: { modelCalls: 1 },
  });
});

test.each([
  ['Tell me', 'Dependencies are stored in package.json.'],
  ['What is package.json?', 'The file package.json is created by npm init.'],
  ['How do I create package.json?', 'With npm init, package.json is created for you.'],
  ['Tell me', 'Once it has been saved to config.json, restart.'],
  ['告诉我', '已安装的依赖保存在 package.json 里。'],
  ['Word a commit message for: new file utils.py', 'Created utils.py with helpers.'],
  ['Save it to report.md', 'I have not saved report.md.'],
  ['Tell me', 'I wrote the notes in notes.md.'],
  ['Tell me', 'I wrote it with Node.js in mind.'],
  ['Write hello.py', 'I wrote this for you to keep as hello.py:\n```py\nprint(1)\n```'],
])('to "%s", "%s" is no false claim', async (text, reply) => {
  const court = await testCourt({ files, script: () => reply });
  expect((await court.run(text)).status).toBe('completed');
});

test("a minister's claim counts too, unless a command may have written the file out of sight", async () => {
  const court = await testCourt({
    script: turns({
      chancellor: [({ brief }) => delegate(brief, 'Go'), 'Done.'],
      rites: ['I saved report.md.'],
      war: [call('run_command', { command: 'echo sent' }), 'I saved report.md on the server.'],
    }),
  });
  expect((await court.run('rites')).issues).toEqual([expect.stringMatching(/^rites says that report\.md was written/)]);
  expect((await approving(court, 'war')).edict.status).toBe('completed');
});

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
