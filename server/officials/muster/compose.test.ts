import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { NEEDS, TIERS } from '../../../shared/muster.ts';
import { OFFICES } from '../../../shared/officials.ts';
import { memberId } from '../../../shared/review.ts';
import { composeTeam } from './compose.ts';
import { TEAM_SIZE } from './specialists.ts';

const evidence = (needs) => new Map(needs.map((need) => [need, need]));
const background = (more = {}) => ({
  stack: new Map(),
  patterns: new Map(),
  proven: [],
  serves: () => true,
  passRate: () => undefined,
  ...more,
});
const teamOf = (tier, needs, more?) => composeTeam(tier, evidence(needs), background(more)).map(memberId);

describe('composeTeam', () => {
  it('keeps to the size and covers every need, with nobody twice and nobody dismissed', () => {
    const dismissable = OFFICES.filter((office) => office !== 'chancellor');
    fc.assert(
      fc.property(
        fc.constantFrom(...TIERS),
        fc.subarray([...NEEDS]),
        fc.subarray(dismissable),
        (tier, needs, dismissed) => {
          const team = composeTeam(tier, evidence(needs), background({ serves: (id) => !dismissed.includes(id) }));
          expect(team.length).toBeLessThanOrEqual(TEAM_SIZE[tier]);
          expect(team.flatMap(({ covers }) => covers)).toEqual(expect.arrayContaining(needs));
          expect(new Set(team.map(memberId)).size).toBe(team.length);
          expect(team.filter(({ official, reason }) => dismissed.includes(official) || !reason)).toEqual([]);
        },
      ),
      { seed: 1 },
    );
  });

  it('gives writing no engineer, whatever the workspace holds', () => {
    expect(teamOf('standard', ['writing'], { stack: evidence(['deployment']) })).toEqual([
      'chancellor',
      'censor',
      'rites',
    ]);
  });

  it('adds the extras to an enterprise team only', () => {
    expect(teamOf('enterprise', ['api'])).toEqual(expect.arrayContaining(['clerk/compliance', 'clerk/reliability']));
    expect(teamOf('complex', ['api'])).toEqual(['chancellor', 'censor', 'historian', 'works', 'clerk/api']);
  });

  it('gives the last places to those with the better record', () => {
    const needs = ['frontend', 'api', 'database', 'auth', 'payments'];
    const rates = { 'clerk/frontend': 0.95, 'clerk/payments': 0.2 };
    expect(teamOf('standard', needs).slice(3)).toEqual(['clerk/payments', 'clerk/auth', 'clerk/database']);
    expect(teamOf('standard', needs, { passRate: (id) => rates[id] }).slice(3)).toEqual([
      'clerk/frontend',
      'clerk/auth',
      'clerk/database',
    ]);
  });
});
