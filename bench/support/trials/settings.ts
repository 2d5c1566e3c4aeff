import { call } from '../../../tests/support/model-server.ts';
import { times } from '../gauged-court.ts';
import { set, type TrialCourt, type Trials, trial, xs } from './trial.ts';

const rule = (index: number) => ({ id: `r${index}`, when: { command: `word${index}` }, action: 'warn' });
const saveRules = (court: TrialCourt, rules: object[], length = 0) =>
  court.send('PUT', '/api/constitution', { text: JSON.stringify({ rules }).padEnd(length) });

export const connectModel = (court: TrialCourt, model: string) =>
  court.post('/api/models/connect', {
    name: 'trial',
    provider: { kind: 'openai-compatible', baseUrl: court.model.baseUrl },
    model,
  });

async function appoint(court: TrialCourt, given: object): Promise<void> {
  const appointment = call('appoint_official', { id: 'astronomer', work: 'Stars', instructions: 'Count', ...given });
  court.model.script = ({ results }) => results[0] ?? appointment;
  const { reply } = await court.settled(await court.attend('Hire'));
  if (!reply.startsWith('Appointed')) throw new Error(reply);
}

export const SETTINGS: Trials = {
  '`court.yaml`': trial(/text: .*(262144|256 KB)/, async (court, n) => {
    const { text } = await court.get('/api/settings/file');
    const templates = times(Math.floor(n / 30), (index) => `  t${index}: { text: Report }\n`).join('');
    await court.send('PUT', '/api/settings/file', { base: text, text: `${text}templates:\n${templates}`.padEnd(n) });
  }),
  'Edits in one request': trial(/edits: .*100/, (court, n) =>
    court.send('PATCH', '/api/settings', {
      edits: times(n, (index) => ({ path: ['templates', `t${index}`], value: { text: 'Report' } })),
    }),
  ),
  'A key': trial(/value: .*8192/, async (court, n) => {
    await court.send('PUT', '/api/keys/TRIAL_KEY', { value: xs(n) });
    await set(court, ['providers', 'local', 'apiKeyEnv'], 'TRIAL_KEY');
    await court.perform(call('list_files'));
  }),
  "A provider's name": trial(/64/, (court, n) => set(court, ['providers', xs(n)], { kind: 'deepseek' })),
  "A model's name": trial(/model: .*300/, (court, n) => connectModel(court, xs(n))),
  "An official's id": trial(/up to 32/, (court, n) => court.send('PUT', `/api/officials/${xs(n)}`, { work: 'Stars' })),
  'The work of an official whom the chancellor proposes': trial(/work: .*200/, (court, n) =>
    appoint(court, { work: xs(n) }),
  ),
  'The instructions of such an official': trial(/instructions: .*20000/, (court, n) =>
    appoint(court, { instructions: xs(n) }),
  ),
  '`constitution.yaml`': trial(/256 KB|262144/, (court, n) => saveRules(court, [rule(0)], n)),
  'Rules of the constitution': trial(/rules: .*200/, async (court, n) => {
    await saveRules(court, times(n, rule));
    await court.perform(call('run_command', { command: 'true' }));
  }),
  "A rule's id": trial(/id: .*80/, (court, n) => saveRules(court, [{ ...rule(0), id: xs(n) }])),
  "A rule's message": trial(/message: .*1000/, (court, n) => saveRules(court, [{ ...rule(0), message: xs(n) }])),
};
