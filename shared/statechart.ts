import type { Shape } from './answers/index.ts';

export type State = Shape<'State'>;
export type Signal = 'think' | 'act' | 'wait' | 'ask' | 'rest' | 'fail' | 'retry' | 'sleep' | 'wake';

// The calls of one turn overlap, so each of the busy states can follow the others.
const busy = { act: 'ACTING', wait: 'WAITING', ask: 'WAITING_FOR_HUMAN', rest: 'IDLE', fail: 'ERROR' } as const;

const chart: Record<State, Partial<Record<Signal, State>>> = {
  IDLE: { ...busy, think: 'THINKING', sleep: 'SLEEPING' },
  THINKING: { rest: 'IDLE', fail: 'ERROR' },
  ACTING: busy,
  WAITING: busy,
  WAITING_FOR_HUMAN: busy,
  ERROR: { retry: 'IDLE' },
  SLEEPING: { wake: 'IDLE' },
};

/** Throws on a transition that the chart does not allow. */
export function nextState(state: State, signal: Signal): State {
  const next = chart[state][signal];
  if (!next) throw new Error(`Illegal transition: ${signal} while ${state}`);
  return next;
}
