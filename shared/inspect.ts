import type { Assignment, Call, Memorial } from './memorial.ts';

/** The model's calls and the court's, in order. */
export function callsOf({ steps }: Assignment): Call[] {
  return steps.flatMap((step) => ('calls' in step ? step.calls : []));
}

export const callsIn = ({ assignments }: Memorial): Call[] => Object.values(assignments).flatMap(callsOf);

/** True for a call that the court made on the assignment's behalf. */
export function isOrdered({ assignment, call }: { assignment: Assignment; call: Call }): boolean {
  return assignment.orders[call.ref] === call.id;
}

/** True once what `key` names has been put before the assignment's model. */
export function wasTold({ steps }: Assignment, key: string): boolean {
  return steps.some((step) => step.kind === 'input' && step.key === key);
}

/** The assignment has changed something, or had a part done, since then. */
export function hasWorkedSince(assignment: Assignment, since: number): boolean {
  return callsOf(assignment).some(
    ({ changing, child, outcome, startedAt = 0 }) => (changing || child) && outcome === 'ok' && startedAt >= since,
  );
}

/** When the emperor last followed up. Until then all work counts, also what a fork inherited from before its issue. */
export function roundStart({ conversation }: Memorial): number {
  return conversation.findLast(({ kind }, index) => kind === 'edict' && index > 0)?.at ?? 0;
}
