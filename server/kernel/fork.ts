import type { CourtEvent } from '../../shared/events/index.ts';
import { fold, foldAll } from '../../shared/fold/index.ts';
import { type Assignment, assignmentOf, chainOf, type Memorial } from '../../shared/memorial.ts';
import { HatsBeside } from '../../shared/protocol/beside.ts';

/** The id of the assignment in which the event took place, if in any. */
function sceneOf({ payload }: CourtEvent): string | undefined {
  const { assignment, call } = payload as { assignment?: string; call?: string };
  return assignment ?? call?.split('.')[0];
}

/** The assignments that were at work beside `part`: under one of its superiors, or under another hat. */
function partsBeside(memorial: Memorial, part: string, above: Assignment[]): Set<string> {
  const atWork = [...memorial.open, ...(memorial.protocol?.active ?? [])];
  return new Set(
    atWork.filter((id) => {
      const chain = chainOf(memorial, assignmentOf(memorial, id));
      return (
        !above.some((other) => other.id === id) &&
        chain.every((other) => other.id !== part) &&
        (memorial.protocol !== undefined || chain.some((other) => above.includes(other)))
      );
    }),
  );
}

/** What the parts beside the one that is tried again went on to do, each up to its end. It is folded into `memorial`. */
function workBeside(memorial: Memorial, part: string, later: CourtEvent[]): CourtEvent[] {
  const chain = chainOf(memorial, assignmentOf(memorial, part));
  const above = chain.slice(1);
  const callsAbove = new Set(above.flatMap(({ openCalls }) => openCalls));
  const beside = partsBeside(memorial, part, above);
  const hats = memorial.protocol && new HatsBeside(memorial.protocol, chain.at(-1)?.id as string, beside, later);

  function inherited(event: CourtEvent): CourtEvent | undefined {
    if (event.type === 'guidance_given') {
      const assignments = event.payload.assignments.filter((id) => beside.has(id));
      return assignments.length > 0 ? { ...event, payload: { ...event.payload, assignments } } : undefined;
    }
    if (event.type === 'hat_activated') return hats?.activation(event);
    if (event.type === 'topic_published') return hats?.publication(event);
    if (event.type === 'assignment_opened') {
      const { assignment, parent = '', call = '' } = event.payload;
      if (beside.has(parent) || (callsAbove.delete(call) && assignment !== part)) beside.add(assignment);
    }
    const scene = sceneOf(event) ?? '';
    if (!beside.has(scene)) return undefined;
    if (event.type === 'hat_settled') beside.delete(scene);
    if (event.type !== 'assignment_finished') return event;
    // One that was stopped goes on from where it was.
    const goesOn = event.payload.outcome === 'stopped' || hats?.endedTheRun(event);
    if (goesOn || !hats?.settlesAlone(scene)) beside.delete(scene);
    return goesOn ? undefined : event;
  }

  return later.flatMap((event) => {
    const taken = inherited(event);
    if (taken) fold(memorial, taken);
    return taken ?? [];
  });
}

/** What a new memorial inherits that tries again from `events[index]`. */
export function historyUpTo(events: CourtEvent[], index: number): CourtEvent[] {
  const own = (some: CourtEvent[]): CourtEvent[] => some.filter(({ type }) => type !== 'history_inherited');
  const step = events[index] as CourtEvent;
  // What was recorded on admission, such as the protocol, belongs to the edict itself.
  const accepted = events.findIndex(({ type }) => type === 'edict_accepted' || type === 'edict_finished');
  // A turn is made again. Any other step is kept, since the turn that led to it is.
  // A hat's activation is kept with the opening of its assignment, which follows it.
  const kept = step.type === 'model_started' ? 0 : step.type === 'hat_activated' ? 2 : 1;
  const end = accepted < 0 ? events.length : Math.max(index + kept, accepted);
  const past = own(events.slice(0, end));
  const memorial = foldAll(past) as Memorial;
  const part = sceneOf(step);
  const beside = part && memorial.assignments[part] ? workBeside(memorial, part, own(events.slice(end))) : [];
  return [...past.slice(1), ...beside];
}
