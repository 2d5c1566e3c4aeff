import { type Answer, call, delegate, type Script, turns } from '../../../tests/support/model-server.ts';
import { fail, pass } from '../../../tests/support/review.ts';
import { times } from '../gauged-court.ts';
import { countOf, requireAll, requireWhole, type TrialCourt, type Trials, trial, xs } from './trial.ts';

const HANDS = ['works', 'war', 'rites'];
const task = (official = 'works') => delegate(official, 'Mend the dyke', { criteria: 'It holds' });

/** Runs one reviewed task, and returns what the chancellor hears of it. */
async function review(court: TrialCourt, censor: Script, works: Answer[] = ['Mended.']): Promise<string> {
  court.model.script = turns({
    chancellor: [task(), ({ results }) => results[0]],
    works,
    clerk: ['I found nothing.'],
    censor: [censor],
  });
  const { status, reply } = await court.run('Go', { tier: 'simple' });
  if (status !== 'completed' || reply.includes('Not reviewed')) throw new Error(reply);
  return reply;
}

async function judgesBrief(court: TrialCourt, works: Answer[]): Promise<string> {
  let shown = '';
  const censor: Script = ({ brief }) => {
    shown = brief;
    return pass();
  };
  await review(court, censor, works);
  return shown;
}

const checked = call('verdict', { pass: true, checked: true });
const reading = (turn: number) => call('search_files', { query: `word ${turn}` });

export const REVIEW: Trials = {
  'Rounds of review': trial(/failed review 3 times/, (court, n) => {
    let round = 0;
    return review(court, () => (++round < n ? fail('It leaks.') : pass()));
  }),
  'Officials who may try one task': trial(
    /twice failed every round/,
    async (court, n) => {
      let judged = 0;
      court.model.script = turns({
        ...Object.fromEntries(HANDS.map((hand) => [hand, ['Mended.']])),
        chancellor: [...HANDS.slice(0, n).map(task), ({ results }) => results[0]],
        censor: [() => (++judged < n ? fail('It leaks.') : pass())],
      });
      const { reply } = await court.run('Go', { tier: 'simple' });
      if (!reply.includes('Mended.') || judged < n) throw new Error(reply);
    },
    { options: { settings: { review: { rounds: 1 } } } },
  ),
  'Turns in which a judge or scout may read': trial(/read enough/, async (court, n) => {
    let last = '';
    await review(court, ({ turn, results }) => {
      last = results[0];
      return turn < n ? reading(turn) : checked;
    });
    if (last !== 'No matches.') throw new Error(last);
  }),
  'Turns of a judge or scout in all': trial(/no conclusion in 15 turns/, (court, n) =>
    review(court, ({ turn }) => (turn < n - 1 ? reading(turn) : checked)),
  ),
  'A report shown to the judge': trial(/Not whole. \[/, async (court, n) =>
    requireWhole(await judgesBrief(court, [xs(n)]), xs(n), /\[.*\]/),
  ),
  'Changed files named to the judge': trial(/40 of 41. and 1 more/, async (court, n) => {
    const writing = times(n, (index) => call('write_file', { path: `${index}.txt`, content: 'Clay' }));
    const brief = await judgesBrief(court, [writing, 'Mended.']);
    requireAll(countOf(brief, /^\d+\.txt$/gm), n, /and \d+ more/.exec(brief)?.[0]);
  }),
};
