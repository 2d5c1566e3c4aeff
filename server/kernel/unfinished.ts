import { fact, type Sentence } from '../../shared/facts/index.ts';
import { callsSince, hasWorkedSince, roundStart } from '../../shared/inspect.ts';
import { type Assignment, assignmentOf, type Call, type Memorial } from '../../shared/memorial.ts';
import { isGated, passedReview } from '../../shared/review.ts';
import { oneLine } from '../../shared/summary.ts';

/** Whoever held the edict has got work done since then. */
export function isTakenUp({ assignments }: Memorial, since: number): boolean {
  return Object.values(assignments).some((work) => !work.parent && hasWorkedSince(work, since));
}

/** It ended with an answer, and neither its own statement nor a review says that anything is missing. */
function endedWell(memorial: Memorial, part: Assignment): boolean {
  const whole = part.outcome === 'done' && (part.stated?.status ?? 'done') === 'done' && !part.doubts;
  return whole && (!isGated(part) || passedReview(memorial, part));
}

/**
 * A part that fell short is made good by work on a follow-up, or by a later part that ended well. Whether other words
 * mean the same task is for the one who gave both to state. Terms are not met by dropping them.
 */
export function isMadeGood(memorial: Memorial, part: Assignment): boolean {
  const { parent, brief, criteria, check, endedAt = 0 } = part;
  const followedUp = memorial.conversation.find(
    ({ kind, at }, index) => kind === 'edict' && index > 0 && at >= endedAt,
  );
  if (followedUp && isTakenUp(memorial, followedUp.at)) return true;
  const master = parent === undefined ? undefined : assignmentOf(memorial, parent);
  const vouched = master?.stated?.status === 'done';
  if (master && vouched && !isGated(part) && hasWorkedSince(master, endedAt)) return true;
  const all = Object.values(memorial.assignments);
  return all
    .slice(all.indexOf(part) + 1)
    .filter((later) => later.call && endedWell(memorial, later))
    .filter((later) => later.brief === brief || (vouched && later.openedAt >= endedAt))
    .some((later) => (check ?? later.check) === later.check && (criteria ?? later.criteria) === later.criteria);
}

/** The delegations that failed, or were stopped since the emperor last spoke, and that nobody has made good. */
export function unfinishedParts(memorial: Memorial): Assignment[] {
  const since = roundStart(memorial);
  return Object.values(memorial.assignments)
    .filter(
      ({ call, outcome, endedAt = 0 }) => call && (outcome === 'failed' || (outcome === 'stopped' && endedAt > since)),
    )
    .filter((part) => !isMadeGood(memorial, part));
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

/** Work that changes nothing, such as a summary, shows only in its looks and in what is stated of it. */
function isAnsweredAnew(memorial: Memorial): boolean {
  const holder = memorial.assignments[memorial.root ?? ''];
  if (holder?.stated?.status !== 'done') return false;
  return callsSince(holder, roundStart(memorial)).some(
    ({ name, changing, outcome }) => outcome === 'ok' && !changing && name !== 'finish',
  );
}

/** Asking about a cancelled edict does not complete it. */
function standingCancel(memorial: Memorial): Sentence[] {
  const { cancelledAt, protocol } = memorial;
  if (cancelledAt === undefined || protocol) return [];
  return isTakenUp(memorial, cancelledAt) || isAnsweredAnew(memorial) ? [] : [fact('stillCancelled')];
}

/** What keeps an edict from being `completed`, whatever its reply claims. */
export function unfinishedWork(memorial: Memorial, lead: string): Sentence[] {
  return [
    ...unfinishedParts(memorial).map(describeUnfinished),
    ...droppedParts(memorial, lead),
    ...standingCancel(memorial),
  ];
}
