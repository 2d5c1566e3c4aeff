import { expect, test } from 'vitest';
import { type Asked, call, testCourt, turns, waitFor } from '../support/court.ts';
import { add, adjourn, followUp, search, upload } from './support.ts';

const RENT = 'The rent is 700';
const OLD = /seven hundred|is 700/i;
const change = (court, id: string, body: object) => court.send('PATCH', `/api/memories/${id}`, body);
const sent = (requests: Asked[]) => JSON.stringify(requests.map(({ messages }) => messages));

/** All that any model is sent for a follow-up. */
async function sentFor(court, id: string, text: string, script = () => 'Done') {
  const from = court.model.requests.length;
  court.model.script = script;
  await followUp(court, id, text);
  return sent(court.model.requests.slice(from));
}

test.each([
  ['deleted', (court, id) => court.send('DELETE', `/api/memories/${id}`)],
  ['corrected', (court, id) => change(court, id, { text: 'The rent is 950' })],
  ['retired', (court, id) => change(court, id, { retired: true })],
  ['limited to another', (court, id) => change(court, id, { official: 'war' })],
])('a follow-up sees no rewording of a memory that was %s, and keeps the rest', async (how, withdraw) => {
  const court = await testCourt({ script: () => 'Geese honk' });
  const [rent] = await add(court, RENT, { text: 'Sign as Duke', always: true });
  const { id } = await court.run('Describe geese', { official: 'works' });
  const note = call('write_file', { path: 'note.txt', content: 'Seven hundred' });
  await sentFor(court, id, 'Note my rent', ({ turn }) => (turn === 1 ? note : 'Seven hundred is owed'));
  await withdraw(court, rent);

  const first = await sentFor(court, id, 'Go on', () => 'A fresh answer');
  expect(first).not.toMatch(OLD);
  for (const kept of ['Geese honk', 'Note my rent', 'write_file: ok', 'note.txt', 'Sign as Duke'])
    expect(first).toContain(kept);
  expect(first.includes('is 950')).toBe(how === 'corrected');
  await court.restart();
  const second = await sentFor(court, id, 'And on');
  expect([OLD.test(second), second.includes('A fresh answer')]).toEqual([false, true]);
  expect(JSON.stringify(await court.events(id))).toContain('Seven hundred is owed');
});

test('a memory that came up in a report reaches neither the chancellor, nor a successor, nor a fork', async () => {
  const court = await testCourt({
    script: turns({
      chancellor: [call('delegate', { official: 'works', task: 'Look up the rent' }), 'Seven hundred, they say'],
      works: ['Seven hundred'],
    }),
  });
  const [rent] = await add(court, RENT);
  const { id } = await court.run('Do my accounts');
  await change(court, rent, { text: 'The rent is 950' });
  const handOver = ({ official }) => (official === 'chancellor' ? call('hand_over', { official: 'rites' }) : 'Done');
  const eventId = (await court.events(id)).at(-1).id;
  const all = await sentFor(court, id, 'Go on', handOver);
  expect([OLD.test(all), all.includes('is 950'), court.model.requests.at(-1).official]).toEqual([false, true, 'rites']);

  const from = court.model.requests.length;
  const fork = await court.settled((await court.post(`/api/edicts/${id}/fork`, { eventId })).id);
  await followUp(court, fork.id, 'Go on');
  expect(sent(court.model.requests.slice(from))).not.toMatch(OLD);
});

test("the user's answer to a question outlasts the turn that asked it", async () => {
  const court = await testCourt({
    script: ({ turn }) => (turn ? 'Paid' : call('ask_emperor', { question: 'Seven hundred, from which bank?' })),
  });
  const [rent] = await add(court, RENT);
  const id = await court.issue('Pay the rent');
  const [question] = await waitFor(() => court.get('/api/questions').then((open) => open.length > 0 && open));
  await court.post(`/api/questions/${question.id}`, { answer: 'Triodos' });
  await court.settled(id);
  await court.send('DELETE', `/api/memories/${rent}`);
  const all = await sentFor(court, id, 'Go on');
  expect([OLD.test(all), all.includes('Triodos')]).toEqual([false, true]);
});

test('a part that is under way at a correction is told, and its report still arrives', async () => {
  const court = await testCourt();
  const [rent] = await add(court, RENT);
  court.model.script = async ({ official, transcript }) => {
    if (official === 'chancellor')
      return transcript.includes('left out') ? 'Done' : call('delegate', { official: 'works', task: 'Find the rent' });
    if (transcript.includes('is 950')) return 'Nine fifty';
    await change(court, rent, { text: 'The rent is 950' });
    return 'Seven hundred';
  };
  await court.run('Do my accounts');
  const last = sent(court.model.requests.slice(-2));
  expect([OLD.test(last), court.model.requests.at(-1).transcript.includes('Nine fifty')]).toEqual([false, true]);
});

test('dropping what was remembered with an answer keeps that answer', async () => {
  const remember = [{ text: 'The user adores herons' }];
  const court = await testCourt({ script: () => call('finish', { answer: 'An ode', status: 'done', remember }) });
  const { id } = await court.run('Write a poem');
  await court.post(`/api/memories/${(await search(court, '', { edict: id }))[0].id}/drop`);
  const all = await sentFor(court, id, 'Shorter');
  expect([all.includes('An ode'), all.includes('adores herons')]).toEqual([true, false]);
});

test('an edict that replaces a fact itself, or whose document gets a new version, keeps its work', async () => {
  const court = await testCourt({ script: () => 'The lease says rent is owed' });
  const [rent] = await add(court, RENT);
  await court.run('What is the rent?');
  await adjourn(court, 'chancellor');
  await upload(court, 'name=lease.md', 'The lease sets the rent yearly.');
  const replace = call('save_memory', { text: 'The rent is 950', category: 'personal', replaces: rent });
  court.model.script = ({ turn }) => (turn ? 'Dear landlord' : replace);
  const { id } = await court.run('The rent of the lease went up');
  expect(court.model.requests.at(-1).transcript).toMatch(/(?=.*daily_summary)(?=.*yearly)/s);
  await upload(court, 'name=lease.md', 'The lease sets the rent monthly.');
  expect(await sentFor(court, id, 'Shorter')).toContain('Dear landlord');
  await court.send('DELETE', '/api/knowledge?name=lease.md');
  expect(await sentFor(court, id, 'Shorter')).not.toContain('Dear landlord');
});
