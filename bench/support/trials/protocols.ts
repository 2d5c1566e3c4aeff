import { type Answer, call } from '../../../tests/support/model-server.ts';
import { times } from '../gauged-court.ts';
import { KB, nested, requireAll, type TrialCourt, type Trials, trial, xs } from './trial.ts';

const hat = (index: number): string =>
  `  h${index}: { name: H, description: D, triggers: [t${index}.go], publishes: [t${index + 1}.go] }\n`;
export const relay = (hats: number): string =>
  `event_loop: { starting_event: t0.go, completion_promise: t${hats}.go }\nhats:\n${times(hats, hat).join('')}`;
export const saveProtocol = (court: TrialCourt, text: string, name = 'trial') =>
  court.send('PUT', `/api/protocols/${name}`, { text });

/** A protocol from `go` to `DONE`, as JSON. Each hat is its triggers and what it publishes. */
export function flow(...hats: [triggers: string[], publishes: string[]][]): string {
  const entries = hats.map(([triggers, publishes], id) => [
    `h${id}`,
    { name: `H${id}`, description: 'D', triggers, publishes },
  ]);
  const event_loop = { starting_event: 'go', completion_promise: 'DONE' };
  return JSON.stringify({ event_loop, hats: Object.fromEntries(entries) });
}

const topics = (count: number, prefix = 't'): string[] => times(count, (index) => `${prefix}.n${index}`);
const publish = (topic: string, payload = '') => call('publish', { topic, payload });
const addTasks = (count: number, from = 0) =>
  call('ralph', { command: times(count, (index) => `ralph tools task add "Task ${from + index}"`).join('\n') });

/** The first hat gives this answer, and each of its calls must succeed. */
async function wearHat(court: TrialCourt, answer: Answer): Promise<void> {
  await saveProtocol(court, flow([['go'], ['part', 'DONE']], [['part'], ['DONE']]));
  const answers = [answer];
  // The next call, by this hat or by another, shows that all of the answer has been dealt with.
  const dealtWith = new Promise((resolve) => {
    court.model.script = () => answers.shift() ?? new Promise(() => resolve(undefined));
  });
  const id = await court.issue('Go', { protocol: 'trial' });
  await dealtWith;
  const results = (await court.events(id, 'tool_finished')).map(({ payload }) => payload);
  const failure = results.find(({ outcome }) => outcome !== 'ok');
  if (failure || results.length === 0) throw new Error(failure?.output);
}

/** Runs a protocol of files that each extend the next, and are `bytes` long together. */
function runStack(court: TrialCourt, files: number, bytes = 0): Promise<string> {
  for (let index = 0; index < files; index += 1) {
    const text = index + 1 < files ? `extends: ./${index + 1}.yml\n` : relay(1);
    court.write(`${index}.yml`, text.padEnd(Math.floor((bytes + index) / files)));
  }
  court.model.script = () => publish('t1.go');
  return court.attend('Go', { protocol: '0.yml' });
}

export const PROTOCOLS: Trials = {
  "A protocol's name": trial(/up to 64/, (court, n) => saveProtocol(court, relay(1), xs(n))),
  'A protocol file': trial(/512 KB/, (court, n) =>
    saveProtocol(court, `${relay(1)}x:\n${times(n >> 4, (index) => ` k${index}: [a]\n`).join('')}`.padEnd(n)),
  ),
  'Nesting of a protocol file': trial(/32 levels/, (court, n) => saveProtocol(court, `${relay(1)}x: ${nested(n)}`)),
  'Aliases in a protocol file': trial(/1000 aliases/, (court, n) =>
    saveProtocol(court, `${relay(1)}x: &a b\ny: [${times(n, () => '*a')}]`),
  ),
  'A protocol file with its aliases expanded': trial(
    /aliases are expanded/,
    (court, n) => saveProtocol(court, `${relay(1)}x: &a ${xs(n / 16)}\ny: [${times(15, () => '*a')}]`),
    { margin: KB },
  ),
  'Files in a stack': trial(/more than 128 files/, (court, n) => runStack(court, n)),
  'Those files together': trial(/more than 1 MB/, (court, n) => runStack(court, 4, n)),
  Hats: trial(/100 hats/, (court, n) => saveProtocol(court, relay(n))),
  'Topics in one list': trial(/more than 100 entries/, (court, n) =>
    saveProtocol(court, flow([['go', ...topics(n - 1)], ['DONE']])),
  ),
  'Topics named by all hats': trial(/1000 topics among/, (court, n) => {
    const hats = 20;
    const listeners = times(hats, (id) => [topics(Math.floor((n - 2 + id) / hats) - 1, `h${id}`), ['DONE']]);
    return saveProtocol(court, flow([['go'], ['DONE']], ...listeners));
  }),
  'A topic': trial(/longer than 200/, (court, n) => saveProtocol(court, flow([['go'], [xs(n)]], [[xs(n)], ['DONE']]))),
  'A payload': trial(/payload holds at most/, (court, n) => wearHat(court, publish('part', xs(n)))),
  'Events from one activation': trial(/at most 200 events/, (court, n) =>
    wearHat(court, call('publish', { topic: 'part', payloads: topics(n) })),
  ),
  'Commands in one `ralph` call': trial(/at most 100 commands/, (court, n) => wearHat(court, addTasks(n))),
  'Tasks in a run': trial(/at most 1000 tasks/, (court, n) =>
    wearHat(
      court,
      times(Math.ceil(n / 100), (batch) => addTasks(Math.min(100, n - 100 * batch), 100 * batch)),
    ),
  ),
  'The scratchpad shown to a hat': trial(/16000 of 16001. end/, async (court, n) => {
    await saveProtocol(court, relay(2));
    let shown = '';
    court.model.script = ({ brief, transcript }) => {
      shown = /<scratchpad>\n(.*)/.exec(transcript)?.[1] ?? shown;
      court.write('.ralph/agent/scratchpad.md', `${xs(n - 3)}end`);
      return publish(brief.includes('t1.go') ? 't2.go' : 't1.go');
    };
    await court.attend('Go', { protocol: 'trial' });
    requireAll(shown.length, n, shown.slice(-3));
  }),
};
