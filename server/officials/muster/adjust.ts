import type { Tier } from '../../../shared/events/core.ts';
import type { Adjustment, Judgement, Member } from '../../../shared/events/review.ts';
import { fact, type Sentence } from '../../../shared/facts/index.ts';
import type { Need } from '../../../shared/muster.ts';
import { CLERK } from '../../../shared/officials.ts';
import { BY_CHECK, memberId } from '../../../shared/review.ts';
import { ANY_UNDERSTUDY, PRIORITY, TEAM_SIZE, UNDERSTUDIES } from './specialists.ts';

/** Judgements that must follow one addition or release before the next, so that each can show its effect. */
export const COOLDOWN = 2;
/** How far additions may take a team past its tier's size. */
export const SPARE_PLACES = 2;
/** The latest judgements that the signals are read from. */
const WINDOW = 6;
const FAILURES_TO_ACT = 2;
const PASSES_TO_RELAX = 3;
const LOW_COVERAGE = 60;
const HEALTHY_COVERAGE = 80;

export interface Situation {
  tier: Tier;
  team: Member[];
  /** Every judgement of the edict, oldest first. The last one has just been given. */
  judgements: (Judgement & { checked: boolean })[];
  /** How many of them came after the last addition or release. Infinite while there has been none. */
  sinceChange: number;
  /** The work that was just judged. `exhausted`: it has failed its last round. */
  work: { official: string; speciality: Need; exhausted: boolean };
  /** False for an official who is dismissed, has been replaced, or stands above the work. */
  available(official: string): boolean;
}

type Health = 'good' | 'bad' | 'unclear';

/** Too few results are `unclear`, which never counts as healthy. */
function healthOf(passes: boolean[]): Health {
  const failures = passes.filter((passed) => !passed).length;
  if (failures >= FAILURES_TO_ACT && failures * 2 >= passes.length) return 'bad';
  return failures === 0 && passes.length >= PASSES_TO_RELAX ? 'good' : 'unclear';
}

function signalsOf(judgements: Situation['judgements']): { checks: Health; reviews: Health; coverage?: number } {
  const recent = judgements.slice(-WINDOW).filter(({ outcome }) => outcome !== 'unjudged');
  // A judge is called only once the check has passed.
  const checks = recent.filter(({ checked }) => checked).map(({ by }) => by !== BY_CHECK);
  const reviews = recent.filter(({ by }) => by !== BY_CHECK).map(({ outcome }) => outcome === 'passed');
  const coverage = recent.findLast((judgement) => judgement.coverage !== undefined)?.coverage;
  return { checks: healthOf(checks), reviews: healthOf(reviews), coverage };
}

function replacement({ team, work, available }: Situation): Adjustment | undefined {
  if (!work.exhausted || work.official === CLERK || !available(work.official)) return undefined;
  const official = (UNDERSTUDIES[work.official] ?? ANY_UNDERSTUDY).find(available);
  if (!official) return undefined;
  const pair = team.filter((member) => [work.official, official].includes(memberId(member)));
  const reason = fact('failedEveryRound', { official: work.official });
  const covers = [...new Set(pair.flatMap((member) => member.covers))];
  const member: Member = { official, covers, priority: PRIORITY.minister, source: 'adjustment', reason };
  return { action: 'replace', member, replaced: work.official, signal: 'failing', reason };
}

function addition({ team, tier }: Situation, need: Need, signal: Adjustment['signal'], reason: Sentence): Adjustment[] {
  const member: Member = {
    official: CLERK,
    title: need,
    covers: [need],
    priority: PRIORITY.extra,
    source: 'adjustment',
    reason,
  };
  const present = team.find((other) => memberId(other) === memberId(member));
  // One who was only named at the muster can still be called in; one who was called in already cannot.
  if (present ? present.source === 'adjustment' : team.length >= TEAM_SIZE[tier] + SPARE_PLACES) return [];
  return [{ action: 'add', member, signal, reason }];
}

function release({ team }: Situation): Adjustment | undefined {
  const coveredByOthers = (member: Member): boolean =>
    member.covers.every((need) => team.some((other) => other !== member && other.covers.includes(need)));
  const member = team.findLast(
    (extra) => extra.priority >= PRIORITY.extra && (extra.source !== 'brief' || coveredByOthers(extra)),
  );
  return member && { action: 'release', member, signal: 'healthy', reason: fact('healthy') };
}

/** The one change, if any, that the latest judgement calls for. */
export function adjust(situation: Situation): Adjustment | undefined {
  const { judgements, sinceChange, work } = situation;
  if (work.exhausted) return replacement(situation);
  if (sinceChange < COOLDOWN) return undefined;

  const { checks, reviews, coverage } = signalsOf(judgements);
  const failed = judgements.at(-1)?.outcome === 'failed';
  // A tester joins the part at hand, so another part's coverage is no reason to call one.
  const ownCoverage = judgements.at(-1)?.coverage;
  const [added] = [
    ...(failed && checks === 'bad' ? addition(situation, work.speciality, 'checks', fact('checksFailing')) : []),
    ...(failed && reviews === 'bad' ? addition(situation, work.speciality, 'reviews', fact('reviewsFailing')) : []),
    ...(ownCoverage !== undefined && ownCoverage < LOW_COVERAGE
      ? addition(situation, 'testing', 'coverage', fact('lowCoverage', { n: ownCoverage }))
      : []),
  ];
  if (added) return added;
  const healthy = checks === 'good' && reviews === 'good' && coverage !== undefined && coverage >= HEALTHY_COVERAGE;
  return healthy ? release(situation) : undefined;
}
