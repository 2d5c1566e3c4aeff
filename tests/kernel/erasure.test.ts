import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { list } from 'tar';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { backUp } from '../../server/backup/backup.ts';
import { rewriteText } from '../../shared/events/erase.ts';
import { eventSchemas } from '../../shared/events/index.ts';
import * as strings from '../../shared/events/strings.ts';
import { fact } from '../../shared/facts/index.ts';
import { call, delegate, testCourt, turns, waitFor } from '../support/court.ts';
import { databasesHolding } from '../support/traces.ts';

/** The paths at which a schema takes a string without saying whether it is text. */
function undecided(schema, path, seen = new Set()) {
  if (Object.values(strings).includes(schema) || seen.has(schema)) return [];
  const { def, parent } = schema._zod;
  if (['number', 'boolean', 'null', 'enum', 'literal'].includes(def.type)) return [];
  const inner = parent ?? def.innerType ?? def.element ?? def.getter?.();
  const children = inner ? { '': inner } : (def.shape ?? def.options ?? (def.keyType && [def.keyType, def.valueType]));
  if (!children) return [path];
  const within = new Set([...seen, schema]);
  return Object.entries(children).flatMap(([key, child]) => undecided(child, key ? `${path}.${key}` : path, within));
}

test('every string in an event is marked as text or as an id, with the schemas of shared/events/strings.ts', () => {
  expect(Object.entries(eventSchemas).flatMap(([type, schema]) => undecided(schema, type))).toEqual([]);
  const careless = z.object({ a: z.string().optional(), b: z.record(strings.id, z.unknown()), c: strings.text });
  expect(undecided(careless, 'new')).toEqual(['new.a', 'new.b.1']);
});

test('text is rewritten wherever it stands, in inherited history too, and ids and kinds are not', () => {
  const asked = (word) => ({
    type: 'approval_request',
    source: 'low',
    payload: { call: 'low', tool: 'low', risk: 'low', reason: word, args: { [word]: [word, 1, null] }, unknown: word },
  });
  const inherited = (word) => ({ type: 'history_inherited', payload: { events: [asked(word)] } });
  expect(rewriteText(inherited('low'), (text) => text.replace('low', 'gone'))).toEqual(inherited('gone'));
});

const SECRET = 'The safe code is "8841" at the Porto office';
const holdsSecret = ({ home }) => databasesHolding(home, 'at the Porto');

test('a deleted memory goes from criteria, a verdict, a fork and a waiting approval, and the work goes on', async () => {
  const court = await testCourt({
    script: turns({
      chancellor: [delegate('works', 'Note the safe code', { criteria: `It says: ${SECRET}` }), 'Done'],
      works: ['Noted'],
      censor: [call('verdict', { pass: true, feedback: `It does say ${SECRET}` })],
    }),
  });
  const [{ id: memory }] = await court.post('/api/memories', [{ text: SECRET, always: true }]);
  const { id } = await court.run('Note the safe code');
  expect((await court.events(id, 'gate_judged'))[0].payload.feedback).toContain(SECRET);
  const fork = await court.post(`/api/edicts/${id}/fork`, { eventId: (await court.events(id)).at(-1).id });
  await court.settled(fork.id);
  court.write('old.md', 'old');
  court.model.script = turns({ works: [{ text: SECRET, calls: [call('delete_file', { path: 'old.md' })] }, 'Gone'] });
  const waiting = await court.issue('Delete old.md', { official: 'works' });
  await court.approvals();

  await court.send('DELETE', `/api/memories/${memory}`);
  expect(holdsSecret(court)).toEqual([]);
  for (const edict of [id, fork.id, waiting]) {
    expect(JSON.stringify(await court.get(`/api/edicts/${edict}`))).not.toContain('Porto');
  }
  court.model.script = () => 'Gone';
  await court.decide('approve');
  expect((await court.settled(waiting)).reply).toBe('Gone');
  expect(court.model.requests.at(-1).transcript).not.toContain('Porto');
});

test('a deletion of memories that was cut short is finished at the next start', async () => {
  const court = await testCourt();
  const [{ id: memory }] = await court.post('/api/memories', [{ text: SECRET, always: true }]);
  await court.run('Hello');
  court.court.kernel.record(null, 'memories_condemned', { ids: [memory], keepQuotes: false });
  await court.restart();
  await waitFor(() => holdsSecret(court).length === 0);
  expect((await court.request('GET', `/api/memories/${memory}`)).status).toBe(404);
});

test('files that an erasure did not get to enter no backup, and go at the next start', async () => {
  const court = await testCourt({
    script: turns({ works: [call('write_file', { path: 'a.md', content: 'a' }), 'Done'] }),
  });
  const erased = await court.run('Write', { official: 'works' });
  court.model.script = turns({ works: [call('write_file', { path: 'b.md', content: 'b' }), 'Done'] });
  const other = await court.run('Write', { official: 'works' });
  // The route's first half.
  court.court.kernel.commands.erase(erased.id);
  await court.stop();
  expect(existsSync(join(court.home, 'memorials', erased.id))).toBe(true);

  const file = join(court.root, 'court.tar.gz');
  await backUp(court.home, file);
  const packed = [];
  await list({ file, onReadEntry: ({ path }) => packed.push(path) });
  expect([packed.join().includes(erased.id), packed.join().includes(other.id)]).toEqual([false, true]);
  await court.start();
  expect(readdirSync(join(court.home, 'memorials'))).toEqual([other.id]);
});

test('the parameters of a fact are text, at any depth, and its codes and their names are not', () => {
  const issueWith = (text) =>
    fact('unfinished', { official: text, brief: text, cause: fact('signs', { causes: [text] }) });
  const event = { type: 'edict_finished', payload: { status: 'failed', issues: [issueWith('secret')] } };
  expect(rewriteText(event, () => 'gone').payload).toEqual({ status: 'failed', issues: [issueWith('gone')] });
});
