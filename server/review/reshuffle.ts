import type { Adjustment } from '../../shared/events/review.ts';
import { inEnglish } from '../../shared/facts/index.ts';
import { describeAdjustment, type ReviewState } from '../../shared/fold/review.ts';
import { assignmentOf, chainOf, type Memorial } from '../../shared/memorial.ts';
import type { Need } from '../../shared/muster.ts';
import { CLERK } from '../../shared/officials.ts';
import { PURPOSES } from '../../shared/review.ts';
import type { Handle } from '../kernel/handle.ts';
import type { Place } from '../kernel/ports.ts';
import { adjust, type Situation } from '../officials/muster/adjust.ts';
import { needsIn } from '../officials/muster/needs.ts';
import { SPECIALITIES } from '../officials/muster/specialists.ts';
import { aidBrief } from './gate/briefs.ts';

const BY_PERSONNEL = { source: 'personnel' };

function judgementsOf(
  memorial: Memorial,
  { gates }: ReviewState,
): (Situation['judgements'][number] & { seq: number })[] {
  return Object.entries(gates)
    .flatMap(([id, gate]) => {
      const checked = assignmentOf(memorial, id).check !== undefined;
      return gate.judgements.map((judgement) => ({ ...judgement, checked }));
    })
    .sort((a, b) => a.seq - b.seq);
}

/** The kind of specialist that a task, and what was found wrong with it, point to. */
function specialityFor({ assignment }: Place, feedback: string): Need {
  const needs = needsIn(`${assignment.brief}\n${assignment.criteria ?? ''}\n${feedback}`, 'simple');
  return (
    SPECIALITIES.find((need) => needs.has(need)) ?? [...needs.keys()][0] ?? (assignment.check ? 'code' : 'writing')
  );
}

function instructionFor({ action, member, replaced }: Adjustment): string {
  if (action === 'replace')
    return `Give ${member.official} whatever you would have given ${replaced}. The failed part is made good only on the same terms.`;
  if (action === 'release') return 'Give them no more work.';
  return `They are helping with the part at hand. For more of their work, delegate to ${CLERK} with title "${member.title}".`;
}

/**
 * Adjusts a mustered team to the judgement just given on this work, and applies the change. A specialist who is added
 * sets to work on it at once, and the minister waits for their report.
 */
export function reshuffle(kernel: Handle, place: Place, exhausted: boolean): void {
  const { memorial, assignment } = place;
  const { review } = memorial;
  // Nobody stands above whoever holds the edict, to give the work to another.
  if (!review?.muster || !review.sized || !memorial.root || (exhausted && !assignment.call)) return;
  const judgements = judgementsOf(memorial, review);
  const feedback = inEnglish(judgements.at(-1)?.feedback);
  const changed = review.adjustments.findLast(({ action }) => action !== 'replace');
  const above = chainOf(memorial, assignment).slice(1);
  const adjustment = adjust({
    tier: review.muster.tier,
    team: review.team,
    judgements,
    sinceChange: changed ? judgements.filter(({ seq }) => seq > changed.seq).length : Number.POSITIVE_INFINITY,
    work: { official: assignment.official, speciality: specialityFor(place, feedback), exhausted },
    available: (official) =>
      kernel.roleOf(official) !== undefined &&
      !Object.hasOwn(review.substitutes, official) &&
      above.every((master) => master.official !== official),
  });
  if (!adjustment) return;

  const given = { ...BY_PERSONNEL, parent: assignment.lastEvent };
  const { id } = kernel.record(memorial, 'team_adjusted', adjustment, given);
  const root = { memorial, assignment: assignmentOf(memorial, memorial.root) };
  const caused = { ...BY_PERSONNEL, parent: id };
  kernel.deliver(root, 'context', `${inEnglish(describeAdjustment(adjustment))} ${instructionFor(adjustment)}`, caused);
  if (adjustment.action !== 'add') return;
  const brief = aidBrief(assignment, adjustment, feedback);
  const title = adjustment.member.title;
  kernel.open(memorial, { official: CLERK, title, brief, parent: assignment.id, purpose: PURPOSES.aid }, caused);
}
