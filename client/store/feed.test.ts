import { afterEach, expect, test, vi } from 'vitest';
import { foldAll } from '../../shared/fold/index.ts';
import { FIRST_SESSION } from '../../shared/fold/session.ts';
import { courtStore } from './court.ts';
import { receiveDeltas, receiveEvents, receiveSync } from './feed.ts';

const usage = { inputTokens: 1, outputTokens: 1, usd: 0 };
const events = [
  ['edict_issued', { text: 'Hello', workspace: '/' }],
  ['edict_accepted', {}],
  ['assignment_opened', { assignment: 'a1', official: 'chancellor' }],
  ['model_started', { assignment: 'a1', model: 'm' }],
  ['model_finished', { assignment: 'a1', text: 'Good day.', usage }],
  ['assignment_finished', { assignment: 'a1', outcome: 'done' }],
  ['edict_finished', { status: 'completed' }],
  ['edict_followed_up', { text: 'More' }],
  ['edict_accepted', {}],
  ['model_started', { assignment: 'a1', model: 'm' }],
].map(([type, payload], index) => ({
  seq: index + 1,
  id: `e${index}`,
  edictId: 'x',
  type,
  source: 'kernel',
  parent: null,
  at: index,
  payload,
}));

const snapshotAt = (seq: number, memorials = []) =>
  receiveSync({ seq, snapshot: { session: FIRST_SESSION, memorials, delivering: [] }, drafts: {}, notices: {} });

afterEach(() => vi.unstubAllGlobals());

test('events that arrive twice are folded once', () => {
  snapshotAt(0);
  receiveEvents(events.slice(0, 5));
  receiveEvents(events.slice(2));
  expect(courtStore.getState().memorials.x).toEqual(foldAll(events));
});

test('streamed words add up, and end with their turn', () => {
  snapshotAt(4, [foldAll(events.slice(0, 4))]);
  receiveDeltas([{ 'x/a1.1': { text: 'Good', thinking: '' } }, { 'x/a1.1': { text: ' day', thinking: '' } }]);
  expect(courtStore.getState().drafts['x/a1.1'].text).toBe('Good day');
  receiveEvents([events[4]]);
  expect(courtStore.getState().drafts).toEqual({});
});

test.each([7, 9, 10])('a revived memorial is fetched and caught up, when the answer holds %i events', async (known) => {
  vi.stubGlobal('fetch', async () => Response.json(foldAll(events.slice(0, known))));
  snapshotAt(7);
  receiveEvents(events.slice(7, 8));
  receiveEvents(events.slice(8));
  await vi.waitFor(() => expect(courtStore.getState().memorials.x).toEqual(foldAll(events)));
});
