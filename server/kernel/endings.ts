import type { EndStatus } from '../../shared/events/core.ts';
import { distinct, fact, type Sentence } from '../../shared/facts/index.ts';
import { type Assignment, assignmentOf, isLive, type Memorial, openCallsOf } from '../../shared/memorial.ts';
import { streamKey } from '../../shared/wire.ts';
import { cutOff } from './door.ts';
import type { Kernel } from './kernel.ts';
import type { Place } from './ports.ts';
import { unfinishedWork } from './unfinished.ts';

export type Outcome = NonNullable<Assignment['outcome']>;

export interface Ending {
  status?: EndStatus;
  reply?: string;
  issues?: Sentence[];
}

export function closeAssignment(kernel: Kernel, place: Place, outcome: Outcome, text?: Sentence): void {
  const { memorial, assignment } = place;
  if (assignment.outcome) return;
  const cause = outcome === 'stopped' && text ? text : fact('assignmentEnded');
  for (const id of assignment.waitingFor)
    closeAssignment(kernel, { memorial, assignment: assignmentOf(memorial, id) }, 'stopped', cause);
  if (assignment.state === 'THINKING') {
    kernel.effects.running.get(streamKey(memorial.id, `${assignment.id}.${assignment.turn}`))?.abort();
    kernel.record(memorial, 'model_failed', { assignment: assignment.id, kind: 'interrupted', message: cause });
  }
  for (const call of openCallsOf(memorial, assignment)) cutOff(kernel, { ...place, call }, cause);
  clearTimeout(kernel.desks.get(assignment)?.retryTimer);
  kernel.desks.delete(assignment);
  kernel.record(memorial, 'assignment_finished', { assignment: assignment.id, outcome, text });
}

export function finishEdict(kernel: Kernel, memorial: Memorial, { status, reply, issues = [] }: Ending): void {
  if (!isLive(memorial.status)) return;
  const cause = status === 'cancelled' ? fact('edictCancelled') : fact('edictEnded');
  for (const id of memorial.open)
    closeAssignment(kernel, { memorial, assignment: assignmentOf(memorial, id) }, 'stopped', cause);
  if (memorial.endedAs) return void kernel.record(memorial, 'edict_closed', {});
  const audited = status === undefined || status.startsWith('completed');
  const findings = audited
    ? [...unfinishedWork(memorial, kernel.ports.lead), ...kernel.hooks.of('audit').flatMap((audit) => audit(memorial))]
    : [];
  const all = distinct([...issues, ...findings]);
  const verdict = audited && all.length > 0 ? 'completed_with_issues' : (status ?? 'completed');
  const source = status === 'cancelled' ? 'emperor' : 'kernel';
  const parent = Object.values(memorial.assignments).findLast((assignment) => !assignment.parent)?.lastEvent;
  kernel.record(
    memorial,
    'edict_finished',
    { status: verdict, reply, issues: all.length > 0 ? all : undefined },
    { source, parent },
  );
}
