import type { EventType } from '../../shared/events/index.ts';
import { callOf, type Memorial, ownerOf } from '../../shared/memorial.ts';

export interface Attribution {
  source: string;
  parent: string | null;
}

/** Who did it and what caused it: the last event of the call or assignment that the payload names, or else the edict. */
export function attribute(
  memorial: Memorial | undefined,
  type: EventType,
  payload: unknown,
  given: Partial<Attribution>,
): Attribution {
  if (!memorial) return { source: given.source ?? 'kernel', parent: given.parent ?? null };
  const named = payload as { call?: string; assignment?: string; parent?: string };
  const assignmentId = type === 'assignment_opened' ? named.parent : named.assignment;
  const assignment = named.call
    ? ownerOf(memorial, named.call)
    : assignmentId === undefined
      ? undefined
      : memorial.assignments[assignmentId];
  const cause = named.call ? callOf(memorial, named.call) : assignment;
  return {
    source: given.source ?? assignment?.official ?? 'kernel',
    parent: given.parent ?? cause?.lastEvent ?? memorial.firstEvent,
  };
}
