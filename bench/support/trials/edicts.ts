import { call, delegate, type ScriptedReply } from '../../../tests/support/model-server.ts';
import { times } from '../gauged-court.ts';
import { nested, type TrialCourt, type Trials, trial, work } from './trial.ts';

/** Each differs from the others, so that none counts as a repetition. */
const search = (turn: number) => call('search_files', { query: `word ${turn}` });

/** Spends all but one of these tokens on one call, and then needs another. */
function spend(court: TrialCourt, tokens: number): Promise<string> {
  const first: ScriptedReply = { calls: [search(0)], usage: { input: 0, output: tokens - 1 } };
  return work(court, ({ turn, official }) =>
    official && turn === 0 ? first : { text: 'Done.', usage: { input: 0, output: 1 } },
  );
}

export const EDICTS: Trials = {
  'Budget of model calls': trial(/paused.*200 model calls/, (court, n) =>
    work(court, ({ turn }) => (turn < n - 1 ? search(turn) : 'Done.')),
  ),
  'Budget of tokens': trial(/paused.*2000000 tokens/, spend),
  'Budget of money': trial(/paused.*\$5/, spend, {
    options: { provider: { prices: { '*': { input: 0, output: 1_000_000 } } } },
  }),
  Delegation: trial(/at most 3 levels/, async (court, n) => {
    const chain = ['chancellor', 'works', 'war', 'rites', 'revenue'].slice(0, n + 1);
    await court.send('PATCH', '/api/settings', {
      edits: chain.map((official) => ({ path: ['officials', official, 'tools'], value: ['*'] })),
    });
    court.model.script = ({ official, turn, results }) => {
      const next = official && chain[chain.indexOf(official) + 1];
      return next && turn === 0 ? delegate(next, 'Pass it down') : (results[0] ?? 'The last hand');
    };
    const { reply } = await court.run('Pass it down', { tier: 'simple' });
    if (!reply.includes('The last hand')) throw new Error(reply);
  }),
  'Tool calls in one turn': trial(/first 100 calls/, async (court, n) => {
    const { id } = await court.perform(times(n, () => call('list_files')));
    const nudge = (await court.events(id)).find(({ payload }) => payload.kind === 'nudge');
    if (nudge) throw new Error(nudge.payload.text);
  }),
  "Nesting of a tool call's arguments": trial(/at most 64 levels/, (court, n) =>
    court.perform(call('list_files', `{"more":${nested(n - 1)}}`)),
  ),
  'The same call with the same result': trial(/Stopped as a loop/, (court, n) =>
    work(court, ({ turn }) => (turn > 2 * (n - 1) ? 'Done.' : search(turn % 2 ? turn : 0))),
  ),
  'Empty answers in a row': trial(/gave no answer/, (court, n) => {
    let answers = 0;
    return work(court, () => (answers++ < n ? '' : 'Done.'));
  }),
  'Answers in a row that the model cut off': trial(/output limit/, (court, n) => {
    let answers = 0;
    return work(court, () => (answers++ < n ? { text: 'It began', finish: 'length' } : 'Done.'));
  }),
  'Options of a question': trial(/options: .*8/, async (court, n) => {
    const options = times(n, (index) => `Option ${index}`);
    court.model.script = ({ results }) => results[0] ?? call('ask_emperor', { question: 'Which?', options });
    const id = await court.issue('Ask me', { official: 'works' });
    for (;;) {
      const { reply } = await court.get(`/api/edicts/${id}?wait=0.1`);
      if (reply) throw new Error(reply);
      if ((await court.get('/api/questions'))[0]?.options.length === n) return;
    }
  }),
};
