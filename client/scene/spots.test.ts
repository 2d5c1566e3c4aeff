import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TRAITS_BY_TOOL } from '../../server/tools/catalogue.ts';
import { OFFICES } from '../../shared/officials.ts';
import type { Figure } from '../../shared/presence.ts';
import { courtStore } from '../store/court.ts';
import { findPath, isWalkable } from './paths.ts';
import { assignSpots, CELLS, HALL_DOOR, OUTSIDE_GATE } from './spots.ts';

courtStore.setState({ notices: { court: { traits: TRAITS_BY_TOOL } } });

const STATES = ['IDLE', 'THINKING', 'ACTING', 'WAITING', 'WAITING_FOR_HUMAN', 'ERROR', 'SLEEPING'] as const;
const TOOLS = ['write_file', 'search_memory', 'run_command', 'fetch_url', 'browser', 'other'];

function figure(index: number, state: Figure['state'], tool?: string): Figure {
  const id = OFFICES[index] ?? `guest${index}`;
  const duty = {
    edictId: 'e',
    assignment: 'a1',
    state,
    since: 0,
    brief: '',
    tool,
    waitingFor: [],
  };
  return { id, official: index > 11 ? 'clerk' : id, state, duties: state === 'IDLE' ? [] : [duty] };
}

const crowd = (size: number, state: Figure['state'], tool?: string) =>
  Array.from({ length: size }, (_, index) => figure(index, state, tool));

const courts = fc
  .array(fc.tuple(fc.constantFrom(...STATES), fc.constantFrom(...TOOLS)), { minLength: 9, maxLength: 60, size: 'max' })
  .map((rows) => rows.map(([state, tool], index) => figure(index, state, tool)));

test('up to sixty figures each stand apart, whatever they did before', () => {
  fc.assert(
    fc.property(courts, courts, fc.boolean(), (before, after, ceremony) => {
      const spots = [...assignSpots(after, assignSpots(before, new Map()), { ceremony }).values()];
      expect(spots).toHaveLength(after.length);
      const touching = spots.filter((a, index) =>
        spots.slice(0, index).some((b) => Math.abs(a.x - b.x) < 16 && Math.abs(a.y - b.y) < 10),
      );
      expect(touching).toEqual([]);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test('every spot can be walked to from the gate, around the furniture', () => {
  const scenes = [crowd(200, 'IDLE'), crowd(9, 'WAITING_FOR_HUMAN'), ...TOOLS.map((tool) => crowd(16, 'ACTING', tool))];
  const spots = new Set(
    scenes.flatMap((figures) =>
      [true, false].flatMap((ceremony) => [...assignSpots(figures, new Map(), { ceremony }).values()]),
    ),
  );
  spots.add(HALL_DOOR);
  expect([...spots].filter((spot) => !findPath(OUTSIDE_GATE, spot))).toEqual([]);
  expect([...spots].flatMap((spot) => findPath(OUTSIDE_GATE, spot)?.slice(0, -1) ?? []).every(isWalkable)).toBe(true);
});

test('the way into the jail leads through its door', () => {
  const path = findPath({ x: 256, y: 240 }, CELLS[0]) ?? [];
  expect(path.at(-2)?.x).toBeLessThan(420);
  expect(path.at(-3)?.y).toBeGreaterThan(349);
});

test('a clerk keeps their spot when others leave', () => {
  const figures = crowd(18, 'THINKING');
  const before = assignSpots(figures, new Map());
  const after = assignSpots([...figures.slice(0, 9), ...figures.slice(12)], before);
  expect(after.get('guest17')).toBe(before.get('guest17'));
});

test('whoever queues outside a full jail gets the next free cell', () => {
  const figures = crowd(CELLS.length + 1, 'WAITING_FOR_HUMAN');
  const last = figures[CELLS.length].id;
  const before = assignSpots(figures, new Map());
  expect(CELLS).toHaveLength(3);
  expect(CELLS).not.toContain(before.get(last));
  expect(CELLS).toContain(assignSpots(figures.slice(1), before).get(last));
});
