import { type Assignment, type Call, LATE, type Memorial } from './memorial.ts';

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

/** A change that may have got the work done. A note in memory is made beside the work. */
export function tookEffect({ name, changing, outcome }: Call): boolean {
  return changing === true && outcome === 'ok' && name !== 'save_memory';
}

/** The calls started since then. A background command's late changes are none: it was started before. */
export function callsSince(assignment: Assignment, since: number): Call[] {
  return assignment.purpose === LATE ? [] : callsOf(assignment).filter(({ startedAt = 0 }) => startedAt >= since);
}

/** The assignment has changed something, or had a part done, since then. */
export function hasWorkedSince(assignment: Assignment, since: number): boolean {
  return callsSince(assignment, since).some((call) => tookEffect(call) || (call.child && call.outcome === 'ok'));
}

/** When the emperor last followed up. Until then all work counts, also what a fork inherited from before its issue. */
export function roundStart({ conversation }: Memorial): number {
  return conversation.findLast(({ kind }, index) => kind === 'edict' && index > 0)?.at ?? 0;
}
