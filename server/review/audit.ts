import { distinct, fact, type Sentence } from '../../shared/facts/index.ts';
import type { ReviewState } from '../../shared/fold/review.ts';
import { roundStart } from '../../shared/inspect.ts';
import type { Memorial } from '../../shared/memorial.ts';
import { CLERK } from '../../shared/officials.ts';
import { isGated, lastJudgement, PURPOSES, passedReview } from '../../shared/review.ts';
import { oneLine } from '../../shared/summary.ts';
import type { Handle } from '../kernel/handle.ts';
import type { Hooks } from '../kernel/ports.ts';
import { describeUnfinished, isMadeGood, unfinishedWork } from '../kernel/unfinished.ts';
import { describeFailedReview } from './gate/briefs.ts';
import { shortfalls } from './outcome/shortfalls.ts';

/** Work that its own official calls unfinished is listed by their words. */
function unpassedGates(memorial: Memorial, since: number): Sentence[] {
  return Object.values(memorial.assignments)
    .filter((part) => isGated(part) && !part.successor && !passedReview(memorial, part))
    .filter(
      (part) => (part.outcome !== 'done' || (part.stated?.status ?? 'done') === 'done') && !isMadeGood(memorial, part),
    )
    .flatMap((part) => {
      if (part.outcome === 'stopped' && (part.endedAt ?? 0) <= since) return [];
      if (part.outcome !== 'done') return [describeUnfinished(part)];
      const last = lastJudgement(memorial, part);
      if (last?.outcome === 'failed') return [describeFailedReview(part, last)];
      return [fact('workUnjudged', { official: part.official, brief: oneLine(part.brief), cause: last?.feedback })];
    });
}

/** A clerk whom a minister called is listed with the unfinished parts; these are the ones that the court called. */
function strandedClerks(memorial: Memorial, since: number): Sentence[] {
  return Object.values(memorial.assignments)
    .filter(({ official, purpose }) => official === CLERK && purpose === PURPOSES.aid)
    .filter(({ outcome, endedAt = 0 }) => outcome === 'stopped' && endedAt > since)
    .map(({ title = '', error = '' }) => fact('clerkStranded', { title, cause: error }));
}

function breachesOf({ breaches }: ReviewState, action: 'warn' | 'block', since: number): Sentence[] {
  const lines = breaches
    .filter((breach) => breach.action === action && breach.at >= since)
    .map(({ rule, message }) => fact(action === 'block' ? 'ruleBlocked' : 'ruleWarned', { rule, cause: message }));
  return distinct(lines);
}

/** The closing audit, with no model call. Only a memorial with a gate, team or rule gets an event for it. */
export function auditHooks(kernel: Handle): Hooks {
  return {
    name: 'audit',
    audit(memorial) {
      const { review } = memorial;
      const faults = shortfalls(memorial);
      if (!review) return faults;
      const since = roundStart(memorial);
      const found = [
        ...unfinishedWork(memorial, 'chancellor'),
        ...faults,
        ...unpassedGates(memorial, since),
        ...strandedClerks(memorial, since),
        ...breachesOf(review, 'block', since),
      ];
      const issues = distinct(found);
      const warnings = breachesOf(review, 'warn', since);
      const parent = memorial.root ? memorial.assignments[memorial.root]?.lastEvent : undefined;
      kernel.record(memorial, 'audit_closed', { issues, warnings }, { source: 'kernel', parent });
      return issues;
    },
  };
}
