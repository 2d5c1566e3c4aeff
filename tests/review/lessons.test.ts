import { describe, expect, it } from 'vitest';
import { delegate, testCourt, turns, waitFor } from '../support/court.ts';
import { fail, pass } from '../support/review.ts';

const MARCH = 'Write the monthly sales report for March';
const APRIL = 'Please write the April monthly sales report';

/** `verdicts` are given in turn; after them everything passes. */
async function courtThatJudges({ verdicts = [], terms = { criteria: 'Totals match the ledger' }, review = {} } = {}) {
  const script = turns({
    chancellor: [delegate('revenue', 'Total the sales by region', terms), 'Reported.'],
    revenue: ['Totalled.', 'Totalled, net of refunds.'],
    censor: [() => verdicts.shift() ?? pass()],
  });
  return testCourt({ script, settings: { review } });
}

const kept = (court) => court.get('/api/memories?category=lesson');
const plan = (court, when = () => true) =>
  waitFor(async () => (await kept(court)).find(({ meta }) => meta.kind === 'plan' && when(meta)), 'a plan');
const briefOf = (court, who) => court.model.requests.findLast(({ official }) => official === who).brief;

describe('lessons', () => {
  it('offers the plan of a long edict when it is issued again', async () => {
    const court = await courtThatJudges();
    const letters = (n) => [n % 26, Math.floor(n / 26)].map((letter) => String.fromCharCode(97 + letter)).join('');
    const towns = Array.from({ length: 300 }, (_, n) => `${letters(n)}ton`);
    const long = `${MARCH}. ${'Take each town in turn. '.repeat(15)}${towns.join(' ')}`;
    await court.run(long, { tier: 'simple' });
    await plan(court);
    const { id } = await court.run(long, { tier: 'simple' });
    expect(await court.events(id, 'plan_offered')).toHaveLength(1);
  });

  it('keeps a plan after the reply, offers it to a similar edict, and counts the reuse', async () => {
    const court = await courtThatJudges();
    const first = await court.run(MARCH);
    const types = (await court.events(first.id)).map(({ type }) => type);
    expect(types.slice(-2)).toEqual(['edict_finished', 'lesson_kept']);
    expect(first.usage.modelCalls).toBe(court.model.requests.length);

    const second = await court.run(APRIL);
    expect(briefOf(court, 'chancellor')).toContain(
      '1. revenue: Total the sales by region | criteria: Totals match the ledger',
    );
    const { id, meta } = await plan(court, ({ uses }) => uses === 1);
    expect(meta.successes).toBe(1);
    const { steps } = court.court.kernel.require(second.id).assignments.a1;
    expect(steps).toContainEqual(
      expect.objectContaining({ topic: 'plan', links: [{ label: 'plan', href: `#/vault/${id}` }] }),
    );
    expect(await kept(court)).toHaveLength(1);
    expect((await court.get('/api/quality')).reuse).toEqual({ edicts: 1, succeeded: 1 });
  });

  it('finds a similar edict in Chinese, and offers nothing to one that only shares a word', async () => {
    const court = await courtThatJudges();
    await court.run('写三月的销售月报');
    await court.run(MARCH);
    const offers = async (text) => (await court.events((await court.run(text)).id, 'plan_offered')).length;
    expect(await offers('写一下四月的销售月报')).toBe(1);
    expect(await offers('Write a poem about March')).toBe(0);
    expect(await offers('给销售部写一封感谢信')).toBe(0);
  });

  it('tells a later worker what similar work was sent back for', async () => {
    const court = await courtThatJudges({ verdicts: [fail('Refunds were counted as sales.')] });
    await court.run(MARCH);
    await court.run('Something else entirely');
    expect(briefOf(court, 'revenue')).toMatch(
      /Sent back by censor: Refunds were counted as sales\.\s+What then passed: Totalled, net/,
    );
  });

  it.each([
    ['was not reviewed', { terms: {} }],
    ['failed review', { verdicts: [fail('No')], review: { rounds: 1 } }],
    ['was done with lessons turned off', { review: { lessons: false } }],
  ])('keeps nothing from work that %s', async (_what, options) => {
    const court = await courtThatJudges(options);
    const { id } = await court.run(MARCH);
    expect(await court.events(id, 'lesson_kept')).toEqual([]);
    expect(await kept(court)).toEqual([]);
  });

  it('retires a plan that fails twice in a row', async () => {
    const court = await courtThatJudges({ verdicts: [pass(), fail('No'), fail('No')], review: { rounds: 1 } });
    await court.run(MARCH);
    for (const count of [1, 2]) {
      await court.run(APRIL);
      expect((await plan(court, ({ uses }) => uses === count)).retired ?? false).toBe(count === 2);
    }
    expect(await court.events((await court.run(APRIL)).id, 'plan_offered')).toEqual([]);
  });

  it('does not blame a plan for a judge who could not be reached', async () => {
    const court = await courtThatJudges({ verdicts: [pass(), { error: { status: 401, message: 'Wrong key' } }] });
    await court.run(MARCH);
    expect((await court.run(APRIL)).status).toBe('completed_with_issues');
    expect((await court.get('/api/quality')).reuse.edicts).toBe(0);
  });

  it('offers a plan as the emperor edited it, and forgets it with its memorial', async () => {
    const court = await courtThatJudges();
    const first = await court.run(MARCH);
    await court.send('PATCH', `/api/memories/${(await plan(court)).id}`, {
      text: 'Monthly sales report: always add a chart.',
    });
    await court.run(APRIL);
    expect(briefOf(court, 'chancellor')).toContain('always add a chart');
    await plan(court, ({ uses }) => uses === 1);
    await court.send('DELETE', `/api/edicts/${first.id}`);
    await expect.poll(() => kept(court)).toEqual([]);
  });
});
