import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { delegate, finish, testCourt, turns } from '../support/court.ts';
import { add, adjourn, contextFor, followUp, search, texts, upload, useTool } from '../vault/support.ts';

async function twoProjects(options = {}) {
  const court = await testCourt(options);
  const [north, south] = ['north', 'south'].map((name) => join(court.root, name));
  for (const folder of [north, south]) mkdirSync(folder);
  return { court, north, south };
}

test('facts about the user reach every project, a project’s own only itself, until the user moves them', async () => {
  const { court, north, south } = await twoProjects();
  const remember = [
    { text: 'The user drinks oolong', category: 'preference' },
    { text: 'The oolong budget is 900', category: 'project' },
    { text: 'Oolong comes from Wuyi', category: 'decision' },
    'Oolong is stored in the cellar',
  ];
  court.model.script = () => finish('Noted', { remember });
  await court.run('Note these', { workspace: north });
  expect((await contextFor(court, 'Order oolong', { workspace: north })).match(/<memory/g)).toHaveLength(4);
  expect((await contextFor(court, 'Order oolong', { workspace: south })).match(/>[^<]*<\/memory/g)).toEqual([
    '>The user drinks oolong</memory',
  ]);
  expect((await useTool(court, 'search_memory', { query: 'budget' }, { workspace: south })).result).not.toContain(
    '900',
  );

  expect(await texts(court, '', { general: true })).toEqual(['The user drinks oolong']);
  expect(await texts(court, 'oolong', { workspace: north })).toHaveLength(3);
  expect(await texts(court, '', { workspace: south, general: true })).toHaveLength(1);
  const [budget] = await search(court, 'budget');
  await court.send('PATCH', `/api/memories/${budget.id}`, { workspace: null });
  await court.restart();
  expect(await contextFor(court, 'The budget', { workspace: south })).toContain('900');
});

test('what one project does differently replaces nothing for the others', async () => {
  const { court, north, south } = await twoProjects();
  const [metric] = await add(court, { text: 'Use metric units', category: 'preference' });
  const exception = { text: 'Use imperial units for this client', category: 'project', replaces: metric };
  await useTool(court, 'save_memory', exception, { workspace: north });
  expect(await contextFor(court, 'Which units?', { workspace: north })).toContain('imperial');
  const elsewhere = await contextFor(court, 'Which units?', { workspace: south });
  expect(elsewhere).toContain('metric');
  expect(elsewhere).not.toContain('imperial');
});

test('a day in two projects becomes a summary for each', async () => {
  const { court, north, south } = await twoProjects({ script: ({ brief }) => `Of ${brief}` });
  await court.run('Count the horses', { workspace: north });
  await court.run('Count the geese', { workspace: south });
  await adjourn(court, 'chancellor');
  const context = await contextFor(court, 'What did we count, horses or otherwise?', { workspace: south });
  expect(context).toContain('geese');
  expect(context).not.toContain('the horses');
});

test('what was saved for the whole court before there were projects goes to the project of its memorials', async () => {
  const { court, north, south } = await twoProjects();
  const [one, other] = [await court.run('One', { workspace: north }), await court.run('Two', { workspace: south })];
  const old = [
    ['personal', [one.id]],
    ['project', [one.id]],
    ['daily_summary', [other.id]],
    ['daily_summary', [one.id, other.id]],
  ];
  for (const [i, [category, edictIds]] of old.entries()) {
    const memory = { id: `m${i}`, text: `Barley ${i}`, category, edictIds, author: 'rites', createdAt: 1 };
    court.court.kernel.record(null, 'memory_saved', memory);
  }
  await add(court, 'Barley 4');
  await court.restart();
  const recalled = async (workspace) => (await contextFor(court, 'Barley', { workspace })).match(/Barley \d/g).sort();
  expect(await recalled(north)).toEqual(['Barley 0', 'Barley 1', 'Barley 4']);
  expect(await recalled(south)).toEqual(['Barley 0', 'Barley 2', 'Barley 4']);
  expect(await texts(court)).toHaveLength(5);
});

test('a document or a followed folder can belong to one project, whose file another of that name leaves alone', async () => {
  const { court, north, south } = await twoProjects();
  const inSouth = () => contextFor(court, 'What is the toll?', { workspace: south });
  await upload(court, `name=terms.md&workspace=${north}`, 'The toll is nine.');
  expect((await upload(court, `name=terms.md&workspace=${south}`, 'The toll is two.')).body.source).toBe(
    'terms (2).md',
  );
  expect(await inSouth()).not.toContain('nine');
  await court.send('PATCH', '/api/knowledge?name=terms.md', { workspace: null });
  expect(await inSouth()).toContain('nine');

  writeFileSync(join(north, 'rates.md'), 'The night toll is forty.');
  const owners = async () => (await search(court, 'forty', { mode: 'keyword' })).map((hit) => hit.workspace ?? 'all');
  await court.post('/api/knowledge/folders', { path: north, workspace: north });
  await court.post('/api/knowledge/folders', { path: north });
  await expect.poll(owners).toEqual([north]);
  expect(await inSouth()).not.toContain('forty');
  await court.post('/api/knowledge/folders', { path: north, workspace: null });
  await expect.poll(owners).toEqual(['all']);
  expect(await court.get('/api/knowledge/folders')).toHaveLength(1);
});

test('instructions reach the chancellor and the ministers of their project, and a follow-up has the new ones', async () => {
  const script = turns({ chancellor: [delegate('rites', 'Write it'), 'Done'], rites: ['Written'] });
  const { court, north, south } = await twoProjects({ script });
  const change = (body) => court.request('PATCH', `/api/project?workspace=${north}`, body);
  await change({ instructions: 'Key: sign as Wren.', base: '' });
  await court.run('A letter', { workspace: south });
  const { id } = await court.run('A letter', { workspace: north });
  const told = court.model.requests.filter(({ system }) => system.includes('Wren')).map(({ official }) => official);
  expect(told).toEqual(['chancellor', 'rites', 'chancellor']);

  expect((await change({ instructions: 'Sign as Lark.', base: '' })).status).toBe(409);
  expect((await change({ instructions: 'x'.repeat(8001) })).status).toBe(413);
  await change({ instructions: 'Sign as Lark.' });
  await followUp(court, id, 'Again');
  expect(court.model.requests.at(-1).system).toContain('Lark');
  await change({ instructions: ' ' });
  expect(court.court.settings.current.projects).toEqual({});
});
