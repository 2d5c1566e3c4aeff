import { expect, test } from 'vitest';
import { hang, testCourt } from '../support/court.ts';

test.each([
  ['agents', { command: 'coder' }],
  ['templates', { text: 'Look' }],
  ['schedules', { text: 'Look', cron: '@daily', paused: true }],
])('%s are saved, listed and removed, also under a name that YAML takes for a number', async (section, settings) => {
  const court = await testCourt();
  const { text } = await court.get('/api/settings/file');
  await court.send('PUT', '/api/settings/file', {
    base: text,
    text: `${text}${section}:\n  2027: ${JSON.stringify(settings)}\n`,
  });
  expect(await court.send('PUT', `/api/${section}/other`, settings)).toEqual({ name: 'other' });
  expect(await court.send('DELETE', `/api/${section}/2027`)).toEqual({ name: '2027' });
  const listed = await court.get(`/api/${section}`);
  const project = section === 'schedules' ? court.workspace : undefined;
  expect(listed).toEqual([{ name: 'other', settings, project }]);
});

test('one grant is taken out of *', async () => {
  const mcpServers = { a: { command: 'a' }, b: { command: 'b' } };
  const court = await testCourt({ settings: { mcpServers, officials: { war: { mcpServers: ['*'], skills: ['*'] } } } });
  expect(await court.send('DELETE', '/api/officials/war/mcpServers/a')).toEqual({ mcpServers: ['b'] });
  const [first, ...others] = (await court.get('/api/skills')).map(({ name }) => name);
  expect(await court.send('DELETE', `/api/officials/war/skills/${first}`)).toEqual({ skills: others });
});

test('a key is saved and forgotten, and only its source is told', async () => {
  const court = await testCourt({ provider: { apiKeyEnv: 'LOCAL_KEY' } });
  const keysAfter = async (value) => (await court.send('PUT', '/api/keys/LOCAL_KEY', { value })).keys;
  expect(await keysAfter('a-key-of-some-length')).toEqual([{ name: 'LOCAL_KEY', source: 'saved' }]);
  expect(await keysAfter(null)).toEqual([{ name: 'LOCAL_KEY' }]);
});

test('review settings change one key at a time', async () => {
  const court = await testCourt();
  const before = await court.get('/api/settings/review');
  expect(await court.send('PATCH', '/api/settings/review', { rounds: 5 })).toEqual({ ...before, rounds: 5 });
});

test("an edict's priority changes, and its events can be read as lines", async () => {
  const court = await testCourt({ script: hang });
  const id = await court.issue('Wait');
  await court.post(`/api/edicts/${id}/priority`, { priority: 'urgent' });
  expect((await court.get(`/api/edicts/${id}`)).priority).toBe('urgent');
  const lines = (await (await court.fetch(`/api/events?edict=${id}`)).text()).trim().split('\n');
  expect(lines.map((line) => JSON.parse(line).type)).toContain('priority_changed');
});

test('a memory is read by its id, and counted', async () => {
  const court = await testCourt();
  const [{ id }] = await court.post('/api/memories', [{ text: 'The canal opens in May' }]);
  expect(await court.get(`/api/memories/${id}`)).toMatchObject({ id, text: 'The canal opens in May' });
  expect(await court.get('/api/vault')).toMatchObject({ count: 1, model: { state: 'off' } });
});

test('a protocol is checked without being saved', async () => {
  const court = await testCourt();
  const { findings, protocol } = await court.post('/api/protocols/check', { text: 'hats: [' });
  expect([protocol, findings[0].severity]).toEqual([undefined, 'error']);
  expect((await court.get('/api/protocol-schema')).properties).toHaveProperty('hats');
});

test('the court tells of its health, its sandbox and its download', async () => {
  const court = await testCourt({ settings: { commands: { sandbox: false } } });
  expect(await court.get('/api/health')).toEqual({ status: 'ready' });
  expect((await court.get('/api/sandbox')).problem).toEqual(expect.any(String));
  expect(await court.send('DELETE', '/api/models/download')).toMatchObject({ status: 'absent', received: 0 });
});

test('an import is read only as far as its first bad memory', async () => {
  const court = await testCourt();
  const good = { id: 'm1', text: 'Jade', category: 'project', author: 'emperor', createdAt: 0 };
  const memories = [good, { ...good, text: 7 }, {}];
  const { status, body } = await court.request('POST', '/api/vault/import', {
    format: 'vermilion-vault',
    version: 1,
    memories,
  });
  expect([status, body.error.message.match(/memories\.\d+/g)]).toEqual([400, ['memories.1']]);
  expect((await court.get('/api/vault')).count).toBe(0);
});
