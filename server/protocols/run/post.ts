import type { Payload } from '../../../shared/events/index.ts';
import type { Hat } from '../../../shared/events/protocol.ts';
import { runOf } from '../../../shared/fold/protocol.ts';
import {
  type Assignment,
  assignmentOf,
  type Call,
  callOf,
  latestTurn,
  type Memorial,
} from '../../../shared/memorial.ts';
import type { Activation, Publication, Run } from '../../../shared/protocol/run.ts';
import { hatOf, takersOf } from '../../../shared/protocol/topics.ts';
import type { Handle } from '../../kernel/handle.ts';
import type { Place } from '../../kernel/ports.ts';

/** An assignment under a hat. */
export interface Post extends Place {
  run: Run;
  activation: Activation;
  /** Absent for the coordinator. */
  hat?: Hat;
}

/** Undefined for an assignment that no protocol opened. */
export function postOf({ memorial, assignment }: Place): Post | undefined {
  const run = memorial.protocol;
  const activation = run?.activations[assignment.id];
  return run && activation && { memorial, assignment, run, activation, hat: hatOf(run.protocol, activation.hat) };
}

export function activePosts(memorial: Memorial): Post[] {
  return runOf(memorial).active.map((id) => postOf({ memorial, assignment: assignmentOf(memorial, id) }) as Post);
}

/** The calls that the court made for an assignment. */
export function ordersOf({ memorial, assignment }: Place, tool: string): Call[] {
  return Object.values(assignment.orders)
    .map((id) => callOf(memorial, id))
    .filter(({ name }) => name === tool);
}

/** What the model said last. After a `ralph emit` it often says nothing more, so the turn before counts too. */
export function lastWords(assignment: Assignment): string {
  const turns = assignment.steps.filter((step) => step.kind === 'turn').filter((turn) => !turn.compacting);
  return latestTurn(assignment)?.text.trim() || (turns.at(-2)?.text.trim() ?? '');
}

/** Time in model and tool calls. Queues, approvals, pauses and a court that was down cost nothing. */
export function workedMs({ assignment, activation }: Post, now: number): number {
  const span = (from: number, to?: number): number =>
    (to ?? now) - (to ? from : Math.max(from, performance.timeOrigin));
  let total = 0;
  for (const step of assignment.steps.slice(activation.firstStep)) {
    if (step.kind === 'turn' && step.error?.kind !== 'interrupted') total += span(step.at, step.endedAt);
    const calls = 'calls' in step ? step.calls.filter((call) => call.deadline && call.outcome !== 'unknown') : [];
    for (const { startedAt = now, endedAt } of calls) total += span(startedAt, endedAt);
  }
  return Math.round(total);
}

export function refuse(kernel: Handle, { memorial, assignment }: Post, topic: string, reason: string): void {
  kernel.record(memorial, 'topic_refused', { assignment: assignment.id, topic, reason }, { source: 'kernel' });
}

type Publishing = Omit<Payload<'topic_published'>, 'takers'> & { takers?: string[] };

/** Puts a topic on record and, unless `takers` is given, routes it. */
export function publish(kernel: Handle, memorial: Memorial, publishing: Publishing, source?: string): void {
  const { topic, payload, assignment, wave, takers = takersOf(runOf(memorial).protocol, topic) } = publishing;
  // A memorial forked at one of an activation's topics has that topic already, and still lacks the rest.
  const isSame = (past: Publication): boolean =>
    past.assignment === assignment &&
    past.topic === topic &&
    past.payload === payload &&
    past.wave?.index === wave?.index;
  if (assignment && memorial.edict.origin && runOf(memorial).publications.some(isSame)) return;
  kernel.record(memorial, 'topic_published', { topic, payload, assignment, takers, wave }, { source });
}
