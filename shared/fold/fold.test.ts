import fc from 'fast-check';
import { produce } from 'immer';
import { expect, test } from 'vitest';
import { fold, foldAll } from './index.ts';

const DAY = 86_400_000;
let seq = 0;
const event = (type, payload, at = 0) => ({
  seq: ++seq,
  id: `e${seq}`,
  edictId: 'x',
  source: 'kernel',
  type,
  payload,
  at,
});
const issued = (at = 0) => event('edict_issued', { text: 'Go', workspace: '/' }, at);
const opened = () => event('assignment_opened', { assignment: 'a1', official: 'works' });
const thinking = () => [opened(), event('model_started', { assignment: 'a1', model: 'm' })];
const interrupted = (at) => event('model_failed', { assignment: 'a1', kind: 'interrupted', message: '' }, at);
const changed = (path, before, after) => event('file_changed', { call: 'a1.1.0', path, before, after });

test('a model call that a stop cut off does not spend the time that the court was down', () => {
  expect(foldAll([issued(), ...thinking(), interrupted(DAY)]).usage).toMatchObject({ modelCalls: 0, ms: 0 });
});

test('a fork owes nothing for a model call that was under way in its origin', () => {
  const inherited = event('history_inherited', { events: thinking() }, DAY);
  const { usage, spending } = foldAll([issued(DAY), inherited, interrupted(DAY)]);
  expect([usage, ...Object.values(spending)].filter(({ modelCalls, ms }) => modelCalls || ms)).toEqual([]);
});

test('each file keeps its net changes in order, on the server and under Immer alike', () => {
  const content = fc.constantFrom(null, 'one', 'two');
  const changes = fc.array(fc.tuple(fc.constantFrom('a', 'b', '__proto__'), content, content), {
    maxLength: 40,
    size: 'max',
  });
  const property = fc.property(changes, (all) => {
    const events = all.map((change) => changed(...change));
    const { files } = foldAll([issued(), opened(), ...events]);
    const onPage = events.reduce(
      (memorial, next) => produce(memorial, (draft) => void fold(draft, next)),
      foldAll([issued(), opened()]),
    );
    expect(onPage.files).toEqual(files);
    for (const path of new Set(all.map(([path]) => path))) {
      const alone = foldAll([issued(), opened(), ...events.filter(({ payload }) => payload.path === path)]);
      expect(files.filter((change) => change.path === path)).toEqual(alone.files);
    }
  });
  fc.assert(property, { seed: 1 });
});

test('a changed file is found without reading through the others', () => {
  const memorial = foldAll([issued(), opened()]);
  let reads = 0;
  memorial.files = new Proxy(memorial.files, { get: (files, key) => ++reads && files[key] });
  for (const [before, after] of [
    [null, 'one'],
    ['one', 'two'],
    ['two', null],
  ]) {
    for (let file = 0; file < 1000; file++) fold(memorial, changed(`${file}.txt`, before, after));
  }
  expect([memorial.files.length, reads < 30_000]).toEqual([0, true]);
});
