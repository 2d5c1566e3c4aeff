import type { CourtEvent } from '../../shared/events/index.ts';
import { foldAll } from '../../shared/fold/index.ts';
import { assignmentOf, chainOf, type Memorial } from '../../shared/memorial.ts';

/** The id of the assignment in which the event took place, if in any. */
function sceneOf({ payload }: CourtEvent): string | undefined {
  const { assignment, call } = payload as { assignment?: string; call?: string };
  return assignment ?? call?.split('.')[0];
}

/** What the parts beside the one that is tried again went on to do, each up to its end. */
function workBeside(memorial: Memorial, part: string, later: CourtEvent[]): CourtEvent[] {
  const [, ...above] = chainOf(memorial, assignmentOf(memorial, part));
  const callsAbove = new Set(above.flatMap(({ openCalls }) => openCalls));
  const beside = new Set(
    memorial.open.filter((id) => {
      const chain = chainOf(memorial, assignmentOf(memorial, id));
      return (
        !above.some((other) => other.id === id) &&
        chain.every((other) => other.id !== part) &&
        chain.some((other) => above.includes(other))
      );
    }),
  );
  return later.flatMap((event): CourtEvent[] => {
    if (event.type === 'guidance_given') {
      const assignments = event.payload.assignments.filter((id) => beside.has(id));
      return assignments.length > 0 ? [{ ...event, payload: { ...event.payload, assignments } }] : [];
    }
    if (event.type === 'assignment_opened') {
      const { assignment, parent = '', call = '' } = event.payload;
      if (beside.has(parent) || (callsAbove.delete(call) && assignment !== part)) beside.add(assignment);
    }
    const scene = sceneOf(event) ?? '';
    if (!beside.has(scene)) return [];
    if (event.type !== 'assignment_finished') return [event];
    beside.delete(scene);
    // One that was stopped goes on from where it was.
    return event.payload.outcome === 'stopped' ? [] : [event];
  });
}

/** What a new memorial inherits that tries again from `events[index]`. */
export function historyUpTo(events: CourtEvent[], index: number): CourtEvent[] {
  const own = (some: CourtEvent[]): CourtEvent[] => some.filter(({ type }) => type !== 'history_inherited');
  const step = events[index] as CourtEvent;
  // What was recorded on admission, such as the protocol, belongs to the edict itself.
  const accepted = events.findIndex(({ type }) => type === 'edict_accepted' || type === 'edict_finished');
  // A turn is made again. Any other step is kept, since the turn that led to it is.
  const end = accepted < 0 ? events.length : Math.max(step.type === 'model_started' ? index : index + 1, accepted);
  const past = own(events.slice(0, end));
  const memorial = foldAll(past) as Memorial;
  const part = sceneOf(step);
  const beside = part && memorial.assignments[part] ? workBeside(memorial, part, own(events.slice(end))) : [];
  return [...past.slice(1), ...beside];
}
