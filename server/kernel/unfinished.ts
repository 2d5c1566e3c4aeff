import { fact, type Sentence } from '../../shared/facts/index.ts';
import { roundStart } from '../../shared/inspect.ts';
import type { Assignment, Call, Memorial } from '../../shared/memorial.ts';
import { oneLine } from '../../shared/summary.ts';

/** The delegations that failed, or were stopped since the emperor last spoke, and that nobody has made good. */
export function unfinishedParts(memorial: Memorial): Assignment[] {
  const parts = Object.values(memorial.assignments).filter(({ call }) => call);
  return parts.filter(
    (part, index) =>
      (part.outcome === 'failed' || (part.outcome === 'stopped' && (part.endedAt ?? 0) > roundStart(memorial))) &&
      !parts.slice(index + 1).some((later) => later.outcome === 'done' && later.brief === part.brief),
  );
}

export function describeUnfinished({ official, brief, error = '' }: Assignment): Sentence {
  return fact('unfinished', { official, brief: oneLine(brief), cause: error });
}

/** Parts that were refused and never sent again. They are matched by number, since a model seldom words a task the same way twice. */
function droppedParts(memorial: Memorial, lead: string): Sentence[] {
  const root = memorial.root === undefined ? undefined : memorial.assignments[memorial.root];
  // A minister who was given the edict may do the part themselves instead.
  if (root?.official !== lead) return [];
  const since = roundStart(memorial);
  let dropped: Call[] = [];
  for (const step of root.steps) {
    if (step.kind !== 'turn' || step.at < since) continue;
    const calls = step.calls.filter(({ name }) => name === 'delegate');
    const refused = calls.filter(({ child }) => !child);
    // Each delegation of a later turn, taken or refused again, stands for one earlier refusal.
    dropped = [...dropped.slice(calls.length), ...refused];
  }
  return dropped.map(({ args, output = '' }) =>
    fact('undelegated', {
      brief: oneLine(String((args as { task?: unknown } | null)?.task ?? '')),
      cause: oneLine(output),
    }),
  );
}

/** What keeps an edict from being `completed`, whatever its reply claims. */
export function unfinishedWork(memorial: Memorial, lead: string): Sentence[] {
  return [...unfinishedParts(memorial).map(describeUnfinished), ...droppedParts(memorial, lead)];
}
