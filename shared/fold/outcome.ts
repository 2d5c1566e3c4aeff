import type { Plan, StatedOutcome } from '../events/outcome.ts';
import type { Sentence } from '../facts/index.ts';
import { assignmentOf } from '../memorial.ts';
import type { Reducers } from './steps.ts';

declare module '../memorial.ts' {
  interface Assignment {
    /** What was stated with `answer`, and what the record holds against that. */
    stated?: StatedOutcome;
    doubts?: Sentence[];
    /** The earlier answers that review sent back, until the whole result is stated anew. */
    sentBack?: string[];
    plan?: Plan;
    /** It is reviewed although it carries no terms. */
    reviewed?: boolean;
    /** The assignment to which this one handed the edict over. */
    successor?: string;
  }
  interface Memorial {
    /** When the edict was last cancelled, if it has been followed up since and not completed. */
    cancelledAt?: number;
    /** The last outcome stated to the emperor, if it was not `done` and the edict has not been completed since. */
    fellShort?: { official: string; stated: StatedOutcome; at: number };
  }
}

export const outcomeReducers: Reducers = {
  outcome_stated(memorial, { payload: { assignment, outcome, doubts } }) {
    Object.assign(assignmentOf(memorial, assignment), { stated: outcome, doubts, sentBack: undefined });
  },

  plan_updated(memorial, { payload: { assignment, steps, done } }) {
    assignmentOf(memorial, assignment).plan = { steps, done };
  },

  /** A statement is about one answer, and whoever takes another turn will give another. */
  model_started(memorial, { payload }) {
    const assignment = assignmentOf(memorial, payload.assignment);
    assignment.stated = undefined;
    assignment.doubts = undefined;
  },
};
