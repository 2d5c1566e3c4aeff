import { describe, expect, it } from 'vitest';
import { adjust, COOLDOWN, SPARE_PLACES } from './adjust.ts';
import { PRIORITY, TEAM_SIZE } from './specialists.ts';

const member = (official, more = {}) => ({
  official,
  covers: [],
  priority: PRIORITY.minister,
  source: 'brief',
  reason: 'Needed.',
  ...more,
});
const extra = member('clerk', { title: 'reliability', priority: PRIORITY.extra, source: 'enterprise' });
const failedCheck = { outcome: 'failed', by: 'check', checked: true };
const passed = (more = {}) => ({ outcome: 'passed', by: 'censor', checked: true, ...more });
const work = { official: 'works', speciality: 'database', exhausted: false };

function changeAfter(judgements, more = {}) {
  const team = [member('works', { covers: ['api'] }), extra];
  const change = adjust({
    tier: 'standard',
    team,
    judgements,
    sinceChange: Infinity,
    work,
    available: () => true,
    ...more,
  });
  return change && `${change.action} ${change.member.title ?? change.member.official}`;
}

describe('adjust', () => {
  it('adds the matching specialist after two failures, not one', () => {
    expect(changeAfter([failedCheck])).toBeUndefined();
    expect(changeAfter([failedCheck, failedCheck])).toBe('add database');
  });

  it('adds nobody during the cooldown, past the cap, or twice', () => {
    const failures = [failedCheck, failedCheck];
    const full = Array.from({ length: TEAM_SIZE.standard + SPARE_PLACES }, (_, index) => member(`minister${index}`));
    expect(changeAfter(failures, { sinceChange: COOLDOWN - 1 })).toBeUndefined();
    expect(changeAfter(failures, { team: full })).toBeUndefined();
    expect(
      changeAfter(failures, { team: [member('clerk', { title: 'database', source: 'adjustment' })] }),
    ).toBeUndefined();
  });

  it('adds a tester for low coverage, and nobody for coverage that is unknown', () => {
    expect(changeAfter([passed({ coverage: 0 })])).toBe('add testing');
    expect(changeAfter([passed()])).toBeUndefined();
    expect(changeAfter([passed({ coverage: 0 }), passed({ checked: false })])).toBeUndefined();
  });

  it('releases an extra only when every signal is known and healthy', () => {
    const thrice = (judgement) => [judgement, judgement, judgement];
    expect(changeAfter(thrice(passed({ coverage: 90 })))).toBe('release reliability');
    expect(changeAfter(thrice(passed()))).toBeUndefined();
    expect(changeAfter(thrice(passed({ coverage: 90, checked: false })))).toBeUndefined();
    expect(changeAfter(thrice(passed({ coverage: 90, outcome: 'unjudged' })))).toBeUndefined();
  });

  it('replaces a minister who fails the last round, if anyone can take over', () => {
    const spent = { work: { ...work, exhausted: true } };
    expect(changeAfter([failedCheck], spent)).toBe('replace war');
    expect(changeAfter([failedCheck], { ...spent, available: (id) => id === 'works' })).toBeUndefined();
  });
});
