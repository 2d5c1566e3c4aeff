import { Pixels } from '../pixels.ts';
import { CELL, drawFigure, type Stance } from './draw.ts';
import type { Look } from './looks.ts';

interface Pose {
  stances: Stance[];
  /** Milliseconds for each stance. */
  pace: number;
  finish?: (frame: Pixels) => Pixels;
}

const repeat = (times: number, ...stances: Stance[]): Stance[] => Array.from({ length: times }, () => stances).flat();
const walk = (view: Stance['view']): Pose => ({
  stances: [1, 0, -1, 0].map((stride) => ({ view, stride })),
  pace: 130,
});
const flip = (frame: Pixels): Pixels => frame.flipped();
const layDown = (frame: Pixels): Pixels => new Pixels(CELL.width, CELL.height).stamp(frame.turned(), -1, 12);
const bow = (view: Stance['view']): Pose => ({
  stances: [0, 1, 2, 2, 2, 1].map((depth) => ({
    view,
    arms: 'folded',
    eyes: 'shut',
    nod: view === 'back' ? depth : depth * 2,
    crouch: depth,
  })),
  pace: 170,
});

const BREATH: Stance[] = [{}, {}, { nod: 1 }, { nod: 1 }];

export const POSES = {
  idle: {
    stances: [...repeat(2, ...BREATH), { eyes: 'shut' }, ...repeat(2, ...BREATH), ...repeat(3, { view: 'side' })],
    pace: 380,
  },
  enthroned: {
    stances: [...repeat(3, ...BREATH), { eyes: 'shut' } as Stance].map((breath) => ({
      ...breath,
      arms: 'folded',
      crouch: 2,
    })),
    pace: 420,
  },
  walkDown: walk('front'),
  walkUp: walk('back'),
  walkRight: walk('side'),
  walkLeft: { ...walk('side'), finish: flip },
  ponder: { stances: [0, 1].map((beat) => ({ arms: 'chin', beat })), pace: 350 },
  wait: { stances: BREATH.map((breath) => ({ ...breath, arms: 'folded' })), pace: 450 },
  write: { stances: [0, 1, 2, 1].map((beat) => ({ arms: 'write', beat, eyes: 'down' })), pace: 150 },
  hammer: { stances: [0, 1, 2, 3].map((beat) => ({ arms: 'hammer', beat, nod: beat >> 1 })), pace: 140 },
  read: { stances: [0, 0, 0, 0, 1].map((beat) => ({ arms: 'read', beat, eyes: 'down' })), pace: 240 },
  bow: bow('front'),
  bowUp: bow('back'),
  kneel: {
    stances: [0, 0, 0, 1].map((nod) => ({ arms: 'cangue', crouch: 3, nod, eyes: nod ? 'shut' : 'open' })),
    pace: 500,
  },
  stumble: {
    stances: [0, 1].map((beat) => ({ arms: 'raised', beat, eyes: 'crossed', stride: beat * 2 - 1 })),
    pace: 90,
  },
  fallen: { stances: [0, 1].map((beat) => ({ arms: 'limp', beat, eyes: 'crossed' })), pace: 500, finish: layDown },
  sleep: { stances: [1, 2].map((nod) => ({ arms: 'folded', eyes: 'shut', crouch: 4, nod })), pace: 900 },
} satisfies Record<string, Pose>;

export type PoseName = keyof typeof POSES;

export function drawPose(look: Look, name: PoseName, frame: number): Pixels {
  const pose: Pose = POSES[name];
  const figure = drawFigure(look, pose.stances[frame] ?? {});
  const shadow = new Pixels(CELL.width, CELL.height);
  if (name === 'fallen') shadow.lightOval(0, CELL.footY - 19, 36, 22, 7).lightOval(2, CELL.footY - 17, 32, 18, 6);
  else shadow.lightOval(CELL.footX - 8, CELL.footY - 3, 18, 6, -6);
  return shadow.stamp(pose.finish?.(figure) ?? figure, 0, 0);
}
