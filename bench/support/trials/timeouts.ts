import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { call, delegate, turns } from '../../../tests/support/model-server.ts';
import { times } from '../gauged-court.ts';
import { addWebhook } from './chat.ts';
import { addMcpServer, useMcpServer } from './integrations.ts';
import { connectModel } from './settings.ts';
import { skillText } from './skills.ts';
import { fetchFrom, run } from './tools.ts';
import { seconds, type Trial, type TrialCourt, type Trials, trial } from './trial.ts';

/** So many clerks, waiting together, spend a minute of the budget each second. */
const CLERKS = 60;

const waiting = (cause: RegExp, send: Trial['send'], margin = 10): Trial => trial(cause, send, { waits: true, margin });
const answerAfter = (court: TrialCourt, wait: number): void => {
  court.model.script = () => seconds(wait).then(() => 'Done.');
};

/** Serves the workspace as a git repository with one skill, to each connection after a wait. */
async function slowRepository(court: TrialCourt, wait: number): Promise<string> {
  court.write('SKILL.md', skillText());
  const author = ['-c', 'user.name=Trial', '-c', 'user.email=trial@example.com'];
  for (const args of [['init'], ['add', '.'], [...author, 'commit', '-m', 'Add a skill']])
    execFileSync('git', args, { cwd: court.workspace, stdio: 'ignore' });
  const server = createServer({ pauseOnConnect: true }, async (socket) => {
    court.defer(() => socket.destroy());
    await seconds(wait);
    if (socket.destroyed) return;
    spawn('git', ['daemon', '--inetd', '--export-all', `--base-path=${court.root}`], {
      stdio: [socket, socket, 'ignore'],
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  court.defer(() => server.close());
  return `git://127.0.0.1:${(server.address() as AddressInfo).port}/workspace`;
}

export const TIMEOUTS: Trials = {
  'Budget of time': waiting(/paused.*240 minutes/, (court, minutes) => {
    court.model.script = turns({
      chancellor: [times(CLERKS, (index) => delegate('clerk', `Ponder page ${index}`)), 'Done.'],
      clerk: [() => seconds(minutes).then(() => 'Pondered.')],
    });
    return court.attend('Go');
  }),
  'Silence of a model': waiting(/sent nothing for 300/, async (court, n) => {
    const waits = [n];
    court.model.script = () => seconds(waits.shift() ?? 0).then(() => 'Done.');
    const [failure] = await court.events(await court.attend('Go'), 'model_failed');
    if (failure) throw new Error(failure.payload.message);
  }),
  'The connection test': waiting(/no answer in 120 s/, (court, n) => {
    answerAfter(court, n);
    return connectModel(court, 'scripted');
  }),
  'Running a command': waiting(/Stopped after 300 s/, (court, n) => court.perform(run(`sleep ${n}`))),
  'A fetch': waiting(/60 s/, (court, after) => fetchFrom(court, { after })),
  'Starting an MCP server': waiting(/did not answer in time/, (court, initialize) =>
    useMcpServer(court, { delays: { initialize } }),
  ),
  "An assignment's wait for its tools": waiting(/no tool/i, async (court, initialize) => {
    await addMcpServer(court, { delays: { initialize } });
    await court.perform(call('mcp__trial__tool0'));
  }),
  'A call of an MCP tool': waiting(/did not answer in time/, (court, n) =>
    useMcpServer(court, { delays: { 'tools/call': n } }),
  ),
  'Fetching skills with git': waiting(/more than two minutes/, async (court, n) =>
    court.post('/api/skills/install', { source: await slowRepository(court, n) }),
  ),
  "A webhook's answer": waiting(
    /cannot be reached.*time/,
    async (court, n) => {
      await addWebhook(court, 'json', () => seconds(n).then(() => true));
      await court.post('/api/webhook/test');
    },
    5,
  ),
};
