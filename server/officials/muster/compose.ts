import type { Tier } from '../../../shared/events/core.ts';
import type { Member } from '../../../shared/events/review.ts';
import { fact, type Sentence, sentences } from '../../../shared/facts/index.ts';
import { atLeast, type Need } from '../../../shared/muster.ts';
import { CLERK } from '../../../shared/officials.ts';
import { memberId } from '../../../shared/review.ts';
import { groupBy } from '../../../shared/values.ts';
import type { Evidence } from './needs.ts';
import { ENTERPRISE_EXTRAS, OWNERS, PRIORITY, SPECIALITIES, TEAM_SIZE } from './specialists.ts';

/** What the court knows beside the brief. */
export interface Background {
  /** Needs that the workspace's files point to, with the file. */
  stack: Evidence;
  /** Needs that related memories point to, with the word. */
  patterns: Evidence;
  /** The officials of a plan that worked for a similar edict. */
  proven: readonly string[];
  serves(official: string): boolean;
  /** By `memberId`. */
  passRate(member: string): number | undefined;
}

/** Someone without a record ranks below those who mostly pass and above those who mostly fail. */
const UNKNOWN_PASS_RATE = 0.7;
/** How much better a second choice must have done to own a need instead of the first. */
const BETTER_BY = 0.25;

const BASE: { official: string; from: Tier; reason: Sentence }[] = [
  { official: 'chancellor', from: 'simple', reason: fact('leads') },
  { official: 'censor', from: 'standard', reason: fact('judges') },
  { official: 'historian', from: 'complex', reason: fact('scouts') },
];

function rank(member: string, { passRate }: Background): number {
  return passRate(member) ?? UNKNOWN_PASS_RATE;
}

function ownerOf(need: Need, background: Background): string {
  const [first = CLERK, second] = OWNERS[need].filter(background.serves);
  return second && rank(second, background) - rank(first, background) >= BETTER_BY ? second : first;
}

function shown(needs: Evidence, covers: Need[]): Sentence[] {
  return covers.map((need) =>
    needs.get(need)
      ? fact('needQuoted', { needs: need, words: needs.get(need) })
      : fact('needImplied', { needs: need }),
  );
}

function ministers(needs: Evidence, background: Background): Member[] {
  return [...groupBy(needs.keys(), (need) => ownerOf(need, background))]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([official, covers]) => {
      const reason = fact('calledFor', { causes: shown(needs, covers) });
      return { official, covers, priority: PRIORITY.minister, source: 'brief', reason };
    });
}

function specialists(
  needs: Evidence,
  priority: number,
  source: Member['source'],
  reason: (need: Need) => Sentence,
): Member[] {
  return SPECIALITIES.filter((need) => needs.has(need)).map((need) => {
    return { official: CLERK, title: need, covers: [need], priority, source, reason: reason(need) };
  });
}

function candidates(tier: Tier, needs: Evidence, background: Background): Member[] {
  const { stack, patterns, proven, serves } = background;
  const base = BASE.filter(({ official, from }) => atLeast(tier, from) && serves(official)).map(
    ({ official, reason }): Member => ({ official, covers: [], priority: PRIORITY.base, source: 'base', reason }),
  );
  if (tier === 'simple') return [...base, ...ministers(needs, background)];
  const extras = (tier === 'enterprise' ? ENTERPRISE_EXTRAS : []).map(
    (extra): Member => ({ official: CLERK, ...extra, priority: PRIORITY.extra, source: 'enterprise' }),
  );
  const veterans = proven.filter(serves).map((official): Member => {
    const reason = fact('inKeptPlan');
    return { official, covers: [], priority: PRIORITY.extra, source: 'vault', reason };
  });
  // The stack says nothing about a report or a translation.
  const builds = [...needs.keys()].some((need) => OWNERS[need].includes('works'));
  const known = (evidence: Evidence): Evidence => (builds ? evidence : new Map());
  return [
    ...base,
    ...ministers(needs, background),
    ...extras,
    ...veterans,
    ...specialists(needs, PRIORITY.specialist, 'brief', (need) =>
      fact('specialistFor', { causes: shown(needs, [need]) }),
    ),
    ...specialists(known(stack), PRIORITY.background, 'workspace', (need) =>
      fact('inWorkspace', { name: stack.get(need) }),
    ),
    ...specialists(known(patterns), PRIORITY.background, 'vault', (need) =>
      fact('inVault', { name: patterns.get(need) }),
    ),
  ];
}

/** One entry for each member. The first reason and source stand; needs add up. */
function merged(members: Member[]): Member[] {
  const byId = new Map<string, Member>();
  for (const member of members) {
    const first = byId.get(memberId(member)) ?? member;
    byId.set(memberId(member), { ...first, covers: [...new Set([...first.covers, ...member.covers])] });
  }
  return [...byId.values()];
}

/** The team for a tier: cut to its size by priority and past pass rate, with every need still in someone's hands. */
export function composeTeam(tier: Tier, needs: Evidence, background: Background): Member[] {
  const team = merged(candidates(tier, needs, background))
    .sort((a, b) => a.priority - b.priority || rank(memberId(b), background) - rank(memberId(a), background))
    .slice(0, TEAM_SIZE[tier])
    .map((member) => ({ ...member, passRate: background.passRate(memberId(member)) }));

  const workers = team.filter(({ covers }) => covers.length > 0);
  for (const need of needs.keys()) {
    if (workers.some(({ covers }) => covers.includes(need))) continue;
    const able = workers.find(({ official }) => OWNERS[need].some((owner) => owner === official)) ?? workers[0];
    if (!able) continue;
    able.covers.push(need);
    able.reason = sentences(able.reason, fact('alsoTakes', { needs: need }));
  }
  return team;
}
