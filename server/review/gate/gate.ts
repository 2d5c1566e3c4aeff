import { fact, inEnglish, sentences } from '../../../shared/facts/index.ts';
import type { Gate } from '../../../shared/fold/review.ts';
import { wasTold } from '../../../shared/inspect.ts';
import { type Assignment, assignmentOf, chainOf, type Memorial } from '../../../shared/memorial.ts';
import { CLERK } from '../../../shared/officials.ts';
import { BY_CHECK, isGated, judgementsOf, memberId, PURPOSES } from '../../../shared/review.ts';
import type { Court } from '../../court.ts';
import type { Handle } from '../../kernel/handle.ts';
import type { Hooks, Place } from '../../kernel/ports.ts';
import { reshuffle } from '../reshuffle.ts';
import { reviewBrief, reworkMessage, silentAidMessage, termsOf } from './briefs.ts';
import { type Finding, recordRound, repeatsCheck, runCheck } from './check.ts';
import { failuresIn } from './failures.ts';
import { verdictOf } from './verdict.ts';

/** In order of preference. A clerk is always a stranger to the work. */
const JUDGES = ['censor', 'justice', 'historian'];
const ISSUE_LENGTH = 600;

/** Neither the worker, nor whoever set the criteria, nor anyone else through whom the work came. */
function chooseJudge(kernel: Handle, { memorial, assignment }: Place): string {
  const involved = [...chainOf(memorial, assignment), ...helpersOf(memorial, assignment)].map(
    ({ official }) => official,
  );
  return JUDGES.find((official) => !involved.includes(official) && kernel.roleOf(official)) ?? CLERK;
}

/** Those under the assignment who did some of its work. */
function helpersOf(memorial: Memorial, assignment: Assignment): Assignment[] {
  return Object.values(memorial.assignments).filter(
    (other) =>
      other.purpose !== PURPOSES.review && other !== assignment && chainOf(memorial, other).includes(assignment),
  );
}

function filesChangedBy({ memorial, assignment }: Place): string[] {
  const workers = [assignment, ...helpersOf(memorial, assignment)];
  return [...new Set(workers.flatMap(({ id }) => memorial.review?.touched[id] ?? []))];
}

function findingOfJudge(judge: Assignment): Finding {
  const verdict = verdictOf(judge);
  if (verdict) return { outcome: verdict.pass ? 'passed' : 'failed', by: judge.official, feedback: verdict.feedback };
  return {
    outcome: 'unjudged',
    by: judge.official,
    feedback: sentences(fact('noVerdict', { official: judge.official }), judge.error),
  };
}

/** A specialist's report has the worker answer anew. One who left none may still have changed what the judge saw. */
function changedSince(judge: string, { memorial, assignment }: Place): string[] {
  const opened = Object.values(memorial.assignments);
  return opened
    .slice(opened.findIndex(({ id }) => id === judge))
    .filter(({ parent, purpose }) => parent === assignment.id && purpose === PURPOSES.aid)
    .flatMap((aid) => filesChangedBy({ memorial, assignment: aid }));
}

/** Takes the latest answer one step on: the check first, then the judge. Undefined while either is at work. */
function examine(kernel: Handle, place: Place, gate: Gate): { finding: Finding; output?: string } | undefined {
  const { memorial, assignment } = place;
  const { check: command, turn } = assignment;
  const check = command === undefined ? undefined : runCheck(kernel, place, `check ${turn}`, command);
  if (command !== undefined && check?.finding.outcome !== 'passed') return check;
  if (gate.judge && gate.judge.turn === assignment.turn) {
    const changed = changedSince(gate.judge.assignment, place);
    const verdict = findingOfJudge(assignmentOf(memorial, gate.judge.assignment));
    if (changed.length === 0) return { finding: { ...verdict, coverage: check?.finding.coverage } };
    kernel.deliver(place, 'context', silentAidMessage(changed));
    return undefined;
  }
  const brief = reviewBrief(assignment, filesChangedBy(place), check?.output);
  const opening = { official: chooseJudge(kernel, place), brief, parent: assignment.id, purpose: PURPOSES.review };
  kernel.open(memorial, opening, { source: 'kernel' });
  return undefined;
}

function noteOn({ outcome, feedback }: Finding): string {
  return outcome === 'unjudged' ? `\n\n(Not reviewed. ${inEnglish(feedback)})` : '';
}

/** The worker's own words. An answer that is judged anew still bears the note of the time before. */
function reportOf({ memorial, assignment }: Place): string {
  const { answer } = assignment;
  const before = judgementsOf(memorial, assignment).at(-2);
  return before ? answer.replace(noteOn(before), '') : answer;
}

/** Records the judgement and acts on it, all in one commit. */
function settle(kernel: Handle, place: Place, rounds: number, finding: Finding, printed = finding.feedback): void {
  const { memorial, assignment } = place;
  const { outcome, by, feedback } = finding;
  const { round, source, event } = recordRound(kernel, place, finding);
  const exhausted = outcome === 'failed' && round >= rounds;
  const sentBack = outcome === 'failed' && !exhausted;
  if (sentBack) {
    // The worker gets all that the check printed, which the command tool has already cut to fit their context.
    const message = reworkMessage(assignment, { ...finding, round, feedback: printed }, rounds);
    kernel.deliver(place, 'rework', message, { source });
  }
  reshuffle(kernel, place, exhausted);
  // With a specialist at work under it, passed work stays open and is judged again once they have reported.
  if (sentBack || assignment.waitingFor.length > 0) return;

  // A title is a model's own text, which must not outlive an erased memorial, unless it names a member of the team.
  const named = memorial.review?.team.some((member) => memberId(member) === memberId(assignment));
  const member = named ? memberId(assignment) : assignment.official;
  kernel.record(null, 'gate_tallied', { member, rounds: round, outcome }, { parent: event });
  if (exhausted) {
    const judge = by === BY_CHECK ? fact('namedCheck', { command: assignment.check ?? '' }) : by;
    const last = { n: round, judge, text: failuresIn(inEnglish(feedback), ISSUE_LENGTH) };
    kernel.close(place, 'failed', fact(round === 1 ? 'failedReview' : 'failedReviews', last));
    return;
  }
  const answer = reportOf(place) + noteOn(finding);
  kernel.close(place, 'done', answer === assignment.answer ? undefined : answer);
}

/** Work that carries criteria or a check does not end on the worker's word. */
export function gateHooks({ kernel, settings }: Court): Hooks {
  return {
    name: 'gate',
    prepare(place): undefined {
      const { assignment } = place;
      if (!isGated(assignment)) return;
      if (!wasTold(assignment, 'terms')) kernel.deliver(place, 'context', termsOf(assignment), { key: 'terms' });
    },
    screen(screening) {
      if (!repeatsCheck(screening) || screening.call.drafted || screening.risk !== 'high') return undefined;
      // A command whose outcome is unknown is never repeated silently, even one that is always allowed. On a draft it had none.
      return { action: 'ask', reason: fact('checkCutOff') };
    },
    reviews(place): boolean {
      const gate = place.memorial.review?.gates[place.assignment.id];
      if (!gate || !isGated(place.assignment)) return false;
      const found = examine(kernel, place, gate);
      if (found) settle(kernel, place, settings.current.review.rounds, found.finding, found.output);
      return true;
    },
  };
}
