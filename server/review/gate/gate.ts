import { fact, sentences } from '../../../shared/facts/index.ts';
import type { Gate } from '../../../shared/fold/review.ts';
import { wasTold } from '../../../shared/inspect.ts';
import { type Assignment, assignmentOf, chainOf, type Memorial } from '../../../shared/memorial.ts';
import { CLERK } from '../../../shared/officials.ts';
import { isGated, memberId, PURPOSES, tierOf } from '../../../shared/review.ts';
import { excerpt } from '../../../shared/summary.ts';
import type { Court } from '../../court.ts';
import type { Handle } from '../../kernel/handle.ts';
import type { Hooks, Place } from '../../kernel/ports.ts';
import { redactorOf } from '../../tools/context.ts';
import { fileDiff } from '../../workspace/history/diff.ts';
import { lastFailure } from '../outcome/record.ts';
import { reshuffle } from '../reshuffle.ts';
import { describeFailedReview, reviewBrief, reworkMessage, silentAidMessage, termsOf } from './briefs.ts';
import { type Finding, recordRound, repeatsCheck, runCheck } from './check.ts';
import { showPictures } from './pictures.ts';
import { verdictOf } from './verdict.ts';

/** In order of preference. A clerk is always a stranger to the work. */
const JUDGES = ['censor', 'justice', 'historian'];
const DIFFED_FILES = 40;
const DIFFS_LENGTH = 24_000;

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
  // Where the judge does not say whether they could check, their last look tells.
  if (verdict?.pass && !(verdict.checked ?? !lastFailure(judge, 0))) {
    const feedback = sentences(fact('couldNotCheck', { official: judge.official }), verdict.feedback);
    return { outcome: 'unjudged', by: judge.official, feedback };
  }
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
  const brief = reviewBrief(
    memorial,
    [assignment, ...helpersOf(memorial, assignment)],
    filesChangedBy(place),
    check?.output,
  );
  const opening = { official: chooseJudge(kernel, place), brief, parent: assignment.id, purpose: PURPOSES.review };
  kernel.open(memorial, opening, { source: 'kernel' });
  return undefined;
}

/** Records the judgement and acts on it, all in one commit. */
function settle(kernel: Handle, place: Place, rounds: number, finding: Finding, printed = finding.feedback): void {
  const { memorial, assignment } = place;
  const { outcome } = finding;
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
  // The emperor is shown the reply even so, and the audit lists the review.
  if (exhausted && assignment.call)
    kernel.close(place, 'failed', describeFailedReview(assignment, { ...finding, round }));
  else kernel.close(place, 'done');
}

/** From `standard` up each part is reviewed, and so is a minister who has the whole edict. */
function isDue({ memorial, assignment }: Place): boolean {
  const holds = assignment.id === memorial.root && assignment.official !== 'chancellor';
  return !isGated(assignment) && (holds || assignment.call !== undefined) && tierOf(memorial) !== 'simple';
}

async function showDiffs(court: Court, place: Place): Promise<void> {
  const { memorial, assignment } = place;
  const changed = new Set(memorial.files.map(({ path }) => path));
  const paths = filesChangedBy({ memorial, assignment: assignmentOf(memorial, assignment.parent as string) })
    .filter((path) => changed.has(path))
    .slice(0, DIFFED_FILES);
  if (paths.length === 0) return;
  const diffs = await Promise.all(paths.map((path) => fileDiff(court.home, memorial, path)));
  const shown = diffs.map(({ path, diff }) =>
    excerpt(diff ?? `${path} has no diff: read it.`, DIFFS_LENGTH / paths.length),
  );
  const unsure = memorial.files.some(({ unattributed }) => unattributed);
  const heading = unsure
    ? "What changed in them, of which some may be the user's own work"
    : 'What this edict changed in them';
  const text = redactorOf(court, memorial)(`## ${heading}\n${shown.join('\n')}`);
  court.kernel.deliver(place, 'context', text, { key: 'diffs' });
}

/** Work that carries criteria or a check does not end on the worker's word. */
export function gateHooks(court: Court): Hooks {
  const { kernel, settings } = court;
  return {
    name: 'gate',
    prepare(place) {
      const { assignment } = place;
      if (assignment.purpose === PURPOSES.review) {
        const work = assignmentOf(place.memorial, assignment.parent as string);
        showPictures(kernel, place, [work, ...helpersOf(place.memorial, work)]);
        return wasTold(assignment, 'diffs') ? undefined : showDiffs(court, place);
      }
      if ((isGated(assignment) || isDue(place)) && !wasTold(assignment, 'terms'))
        kernel.deliver(place, 'context', termsOf(assignment), { key: 'terms' });
      return undefined;
    },
    screen(screening) {
      if (!repeatsCheck(screening) || screening.call.drafted || screening.risk !== 'high') return undefined;
      // A command whose outcome is unknown is never repeated silently, even one that is always allowed. On a draft it had none.
      return { action: 'ask', reason: fact('checkCutOff') };
    },
    reviews(place): boolean {
      const { memorial, assignment } = place;
      if (isDue(place)) kernel.record(memorial, 'review_ordered', { assignment: assignment.id }, { source: 'kernel' });
      const gate = memorial.review?.gates[assignment.id];
      if (!gate || !isGated(assignment)) return false;
      const { official, stated } = assignment;
      if (stated && stated.status !== 'done') {
        // No round can mend what cannot be done, and nothing is gained by saying so: the audit lists it.
        const feedback = fact('declaredUnfinished', { official, text: stated.left });
        recordRound(kernel, place, { outcome: 'unjudged', by: official, feedback });
        return false;
      }
      const found = examine(kernel, place, gate);
      if (found) settle(kernel, place, settings.current.review.rounds, found.finding, found.output);
      return true;
    },
  };
}
