import { fact } from '../../shared/facts/index.ts';
import { assignmentOf, LATE, type Memorial, openCallsOf } from '../../shared/memorial.ts';
import { advanceCalls, cutOff } from './door.ts';
import type { Kernel } from './kernel.ts';
import { advanceLate } from './late.ts';
import type { Place } from './ports.ts';
import { requestTurn } from './turns.ts';

const COURT_STOPPED = fact('courtStopped');

/** Starts whatever the memorial's state calls for. It may be called at any time and any number of times. */
export function advance(kernel: Kernel, memorial: Memorial): void {
  if (memorial.status === 'pending' && kernel.session.open) kernel.record(memorial, 'edict_accepted', {});
  const inProgress = (): boolean => memorial.status === 'in_progress';
  if (!inProgress()) return;
  if (memorial.endedAs) {
    for (const id of [...memorial.open]) advanceLate(kernel, { memorial, assignment: assignmentOf(memorial, id) });
    if (memorial.open.length === 0) kernel.record(memorial, 'edict_closed', {});
    return;
  }

  const led = kernel.hooks.of('leads').some((leads) => leads(memorial));
  if (!led && !memorial.root) kernel.open(memorial, { official: memorial.edict.official ?? kernel.ports.lead });
  for (const drive of kernel.hooks.of('drive')) if (inProgress()) drive(memorial);
  for (const id of [...memorial.open]) {
    if (inProgress()) advanceAssignment(kernel, { memorial, assignment: assignmentOf(memorial, id) });
  }
  if (led || !memorial.root || !inProgress() || memorial.open.length > 0) return;
  if (kernel.hooks.of('lingers').some((lingers) => lingers(memorial))) return;

  const { outcome, error = '' } = assignmentOf(memorial, memorial.root);
  if (outcome === 'done') kernel.finish(memorial, {});
  else kernel.finish(memorial, outcome === 'failed' ? { status: 'failed', issues: [error] } : { status: 'cancelled' });
}

function advanceAssignment(kernel: Kernel, place: Place): void {
  const { outcome, state, openCalls, waitingFor, unread } = place.assignment;
  if (outcome || state === 'THINKING') return;
  if (place.assignment.purpose === LATE) advanceLate(kernel, place);
  else if (openCalls.length > 0) advanceCalls(kernel, place);
  else if (waitingFor.length > 0) return;
  else if (place.assignment.successor) kernel.close(place, 'done');
  else if (unread) requestTurn(kernel, place);
  else if (!kernel.hooks.of('reviews').some((reviews) => reviews(place))) kernel.close(place, 'done');
}

/** Settles what was under way when the process ended. Model calls and read-only calls then simply run again. */
export function recover(kernel: Kernel, memorial: Memorial): void {
  for (const id of memorial.open) {
    const assignment = assignmentOf(memorial, id);
    if (assignment.state === 'THINKING')
      kernel.record(memorial, 'model_failed', { assignment: id, kind: 'interrupted', message: COURT_STOPPED });
    for (const call of openCallsOf(memorial, assignment)) {
      if (call.status === 'running' && call.changing && !call.drafted)
        cutOff(kernel, { memorial, assignment, call }, COURT_STOPPED);
    }
  }
  kernel.touch(memorial);
}
