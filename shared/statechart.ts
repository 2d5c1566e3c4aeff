import { createMachine, transition } from 'xstate';
import type { Shape } from './answers/index.ts';

export type State = Shape<'State'>;
export type Signal = 'think' | 'act' | 'wait' | 'ask' | 'rest' | 'fail' | 'retry' | 'sleep' | 'wake';

// The calls of one turn overlap, so each of the busy states can follow the others.
const busy = { act: 'ACTING', wait: 'WAITING', ask: 'WAITING_FOR_HUMAN', rest: 'IDLE', fail: 'ERROR' };

const machine = createMachine({
  initial: 'IDLE',
  states: {
    IDLE: { on: { ...busy, think: 'THINKING', sleep: 'SLEEPING' } },
    THINKING: { on: { rest: 'IDLE', fail: 'ERROR' } },
    ACTING: { on: busy },
    WAITING: { on: busy },
    WAITING_FOR_HUMAN: { on: busy },
    ERROR: { on: { retry: 'IDLE' } },
    SLEEPING: { on: { wake: 'IDLE' } },
  },
});

// The machine has no context, so each answer holds for ever and is worked out once.
const known: Partial<Record<State, Partial<Record<Signal, State>>>> = {};

/** Throws on a transition that the chart does not allow. */
export function nextState(state: State, signal: Signal): State {
  const remembered = known[state]?.[signal];
  if (remembered) return remembered;
  const snapshot = machine.resolveState({ value: state });
  if (!snapshot.can({ type: signal })) throw new Error(`Illegal transition: ${signal} while ${state}`);
  const next = transition(machine, snapshot, { type: signal })[0].value as State;
  known[state] = { ...known[state], [signal]: next };
  return next;
}
