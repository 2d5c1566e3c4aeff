import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { StatedOutcome } from '../../../shared/events/outcome.ts';
import { fact, type Sentence } from '../../../shared/facts/index.ts';
import { callsOf, callsSince, roundStart, tookEffect } from '../../../shared/inspect.ts';
import { type Assignment, argsOf, type Call, chainOf, LATE, type Memorial } from '../../../shared/memorial.ts';
import { passedReview } from '../../../shared/review.ts';
import { oneLine } from '../../../shared/summary.ts';
import { isMadeGood, isTakenUp } from '../../kernel/unfinished.ts';
import { toolsThat } from '../../tools/catalogue.ts';
import { describeFailure, lastFailure, whyFailed } from './record.ts';

const FILE_TOOLS = toolsThat('writes');
const LEFT_LENGTH = 600;

function pathOf(call: Call): string {
  return String((argsOf(call) as { path?: unknown } | null | undefined)?.path ?? 'a file');
}

/** A call that a rule blocked is listed as such, and a file that is not there needs no deleting. */
function matters(call: Call, { review, edict }: Memorial): boolean {
  if (review?.breaches.some((breach) => breach.call === call.id && breach.action === 'block')) return false;
  return call.name !== 'delete_file' || existsSync(resolve(edict.workspace, pathOf(call)));
}

/** The file changes that failed in the last turn that tried to change anything. */
function failedChanges(work: Assignment, since: number): Call[] {
  const last = work.steps.findLast(
    (step) => step.kind === 'turn' && step.calls.some((call) => tookEffect(call) || FILE_TOOLS.includes(call.name)),
  );
  const calls = last?.kind === 'turn' && last.at >= since ? last.calls : [];
  return calls.filter(({ name, outcome }) => outcome === 'error' && FILE_TOOLS.includes(name));
}

/** Whoever heard of the failure, or was called after it, has changed something since: they may have found another way. */
function wasTakenUp({ endedAt = 0 }: Call, work: Assignment, memorial: Memorial): boolean {
  const above = chainOf(memorial, work).slice(1);
  return Object.values(memorial.assignments)
    .filter((other) => other !== work && (above.includes(other) || other.openedAt >= endedAt))
    .some((other) => callsSince(other, endedAt).some(tookEffect));
}

/** What the record alone shows to be wrong with work that no judge has passed. */
function faultsOnRecord(work: Assignment, memorial: Memorial, since: number): Sentence[] {
  const stands = (call: Call): boolean => matters(call, memorial) && !wasTakenUp(call, work, memorial);
  const changes = failedChanges(work, since).filter(stands);
  if (changes.length > 0) {
    return changes.map((call) =>
      fact('changeFailed', { official: work.official, path: oneLine(pathOf(call)), text: whyFailed(call) }),
    );
  }
  const failure = work.stated ? undefined : lastFailure(work, since);
  // The chancellor's refused delegations are listed as parts that nobody was given.
  const listed = failure?.name === 'delegate' && work.official === 'chancellor';
  return failure && !listed && stands(failure) ? [describeFailure(work, failure)] : [];
}

function describeLeft(official: string, { status, left = '' }: StatedOutcome): Sentence {
  return fact(status === 'partly' ? 'partlyDone' : 'workBlocked', { official, text: oneLine(left, LEFT_LENGTH) });
}

/** Talk about what was left undone does not do it. It stands until work is done, or another outcome is stated. */
function stillLeft(memorial: Memorial): Sentence[] {
  const { fellShort, root, assignments } = memorial;
  if (!fellShort || assignments[root ?? '']?.stated || isTakenUp(memorial, roundStart(memorial))) return [];
  return [describeLeft(fellShort.official, fellShort.stated)];
}

function shortfallsOf(work: Assignment, memorial: Memorial, since: number): Sentence[] {
  const { official, stated, doubts = [] } = work;
  if (stated && stated.status !== 'done') return [describeLeft(official, stated), ...doubts];
  return [...doubts, ...(passedReview(memorial, work) ? [] : faultsOnRecord(work, memorial, since))];
}

/** No official hears what becomes of a background command's changes once they have answered. */
function unappliedChanges(memorial: Memorial, since: number): Sentence[] {
  return Object.values(memorial.assignments)
    .filter(({ purpose, outcome, openedAt }) => purpose === LATE && outcome === 'done' && openedAt >= since)
    .filter((late) => callsOf(late).some((call) => call.outcome !== 'ok' && matters(call, memorial)))
    .map(({ brief }) => fact('changesNotApplied', { command: brief }));
}

/** What the answers since the emperor last spoke leave undone, by their own statement or by the record. */
export function shortfalls(memorial: Memorial): Sentence[] {
  const since = roundStart(memorial);
  const ofAnswers = Object.values(memorial.assignments)
    .filter((work) => work.outcome === 'done' && (work.endedAt ?? 0) >= since && !work.purpose && !work.successor)
    .flatMap((work) => {
      const found = shortfallsOf(work, memorial, since);
      return found.length > 0 && work.call && isMadeGood(memorial, work) ? [] : found;
    });
  return [...ofAnswers, ...stillLeft(memorial), ...unappliedChanges(memorial, since)];
}
