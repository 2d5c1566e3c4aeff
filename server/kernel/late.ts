import { type Call, isLive, LATE, type Memorial, openCallsOf } from '../../shared/memorial.ts';
import { advanceCalls } from './door.ts';
import type { Kernel } from './kernel.ts';
import type { Place } from './ports.ts';

const BY_KERNEL = { source: 'kernel' };

/** Changes that a call made after it had returned. */
export interface LateDraft {
  official: string;
  brief: string;
  name: string;
  args: unknown;
  /** The name under which the changes are kept. */
  draft: string;
  output: string;
}

/**
 * Takes them to the door, as the one call of an assignment that has no model. An edict that has ended is open again
 * for that alone, and then stands as it did.
 */
export function bringLate(kernel: Kernel, memorial: Memorial, late: LateDraft): Call {
  const { official, brief, name, args, draft, output } = late;
  if (!isLive(memorial.status)) kernel.record(memorial, 'edict_reopened', {}, BY_KERNEL);
  const assignment = kernel.open(memorial, { official, brief, purpose: LATE }, BY_KERNEL);
  const call = kernel.order({ memorial, assignment }, draft, { name, args });
  kernel.record(memorial, 'tool_drafted', { call: call.id, output, draft }, BY_KERNEL);
  return call;
}

/** A fork inherits the call without its draft, and must not run it. */
export function advanceLate(kernel: Kernel, place: Place): void {
  if (openCallsOf(place.memorial, place.assignment).some(({ drafted }) => drafted)) advanceCalls(kernel, place);
  else kernel.close(place, 'done');
}
