import { wasTold } from '../../../shared/inspect.ts';
import type { Handle } from '../../kernel/handle.ts';
import type { Place } from '../../kernel/ports.ts';

const LEFT =
  'Your last answer left work undone. Unless that is now done or no longer wanted, finish with partly or blocked again.';
const CANCELLED = 'The user cancelled the earlier work. If you only report on it, finish with partly.';

/** The status is the whole edict's, which a model that answers a follow-up would not assume. */
export function remindOfUndone(kernel: Handle, place: Place): undefined {
  const { memorial, assignment } = place;
  if (assignment.id !== memorial.root || memorial.protocol) return;
  for (const [text, at] of [
    [LEFT, memorial.fellShort?.at],
    [CANCELLED, memorial.cancelledAt],
  ] as const) {
    const key = `undone ${at}`;
    if (at !== undefined && !wasTold(assignment, key)) kernel.deliver(place, 'context', text, { key });
  }
}
