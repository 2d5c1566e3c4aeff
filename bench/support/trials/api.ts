import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { io, type Socket } from 'socket.io-client';
import { call } from '../../../tests/support/model-server.ts';
import { timeRuns } from '../contest.ts';
import { prose, times } from '../gauged-court.ts';
import { relay } from './protocols.ts';
import { nested, requireAll, type TrialCourt, type Trials, trial, xs } from './trial.ts';

const LONGEST_EDICT = 500_000;
/** Enough long edicts to fill the operating system's buffers, behind which a backlog begins. */
const BUFFER_FILLERS = 20;

async function connect(court: TrialCourt): Promise<Socket> {
  const socket = io(court.url, {
    auth: { token: court.token },
    transports: ['websocket'],
    reconnection: false,
    maxPayload: 0,
  });
  court.defer(() => socket.close());
  await once(socket, 'connect');
  return socket;
}

/** Issues edicts that stay pending. */
export async function queueEdicts(court: TrialCourt, count: number): Promise<void> {
  await court.post('/api/court/adjourn');
  await timeRuns({ runs: count, atOnce: 50 }, () => court.raw('POST', '/api/edicts', '{"text":"Wait your turn"}'));
}

/** Has the model make a call that waits for the emperor, and ends the wait with `body`. */
async function respond(court: TrialCourt, kind: 'approvals' | 'questions', body: object): Promise<void> {
  court.write('old.txt', 'old');
  const asking =
    kind === 'questions' ? call('ask_emperor', { question: 'Why?' }) : call('delete_file', { path: 'old.txt' });
  const answers = [asking];
  court.model.script = () => answers.shift() ?? 'Done.';
  const id = await court.issue('Ask me', { official: 'works' });
  let waiting = [];
  while (waiting.length === 0) waiting = await sleep(20).then(() => court.get(`/api/${kind}`));
  await court.post(`/api/${kind}/${waiting[0].id}`, body);
  const { status } = await court.settled(id);
  if (status === 'failed') throw new Error(status);
}

export const API: Trials = {
  'A request body': trial(/413.*larger/, (court, n) => court.raw('POST', '/api/edicts', '{"text":"Go"}'.padEnd(n))),
  'Nesting of a request body': trial(/nests deeper/, (court, n) =>
    court.raw('POST', '/api/edicts', `{"text":"Go","more":${nested(n - 1)}}`),
  ),
  'The address and headers of a request': trial(/431/, (court, n) => court.raw('GET', `/api/edicts?pad=${xs(n)}`), {
    margin: 500,
  }),
  'An edict': trial(/longer than/, (court, n) => court.attend(prose(n), { tier: undefined })),
  Guidance: trial(/longer than/, async (court, n) => {
    await court.post('/api/court/adjourn');
    await court.post(`/api/edicts/${await court.issue('Go')}/guide`, { text: prose(n) });
  }),
  'A follow-up': trial(/longer than/, async (court, n) => {
    const id = await court.attend('Go');
    await court.post(`/api/edicts/${id}/follow-up`, { text: prose(n) });
    const { status } = await court.settled(id);
    if (status !== 'completed') throw new Error(status);
  }),
  'An answer to a question': trial(/longer than/, (court, n) => respond(court, 'questions', { answer: prose(n) })),
  'The reason for a rejection': trial(/reason: .*10000/, (court, n) =>
    respond(court, 'approvals', { decision: 'reject', reason: prose(n) }),
  ),
  'A name or path in a request': trial(/official: .*4096/, (court, n) => court.get(`/api/edicts?official=${xs(n)}`)),
  'Attachments of an edict': trial(/attachments: .*100/, (court, n) => {
    const attachments = times(n, (index) => `${index}.txt`);
    for (const path of attachments) court.write(path, path);
    return court.attend('Read these', { attachments });
  }),
  'An attachment': trial(/413.*larger/, (court, n) => court.raw('POST', '/api/attachments?name=a', Buffer.alloc(n))),
  "An attachment's name": trial(/name must have/, (court, n) =>
    court.raw('POST', `/api/attachments?name=${xs(n)}`, 'text'),
  ),
  'Protocols of an edict': trial(/protocol: .*16/, (court, n) => {
    const protocol = times(n, (index) => `${index}.yml`);
    for (const path of protocol) court.write(path, relay(1));
    court.model.script = () => call('publish', { topic: 't1.go' });
    return court.attend('Go', { protocol });
  }),
  'Unfinished edicts': trial(/429/, queueEdicts),
  'Their texts together': trial(/429.*characters/, async (court, n) => {
    await court.post('/api/court/adjourn');
    for (let left = n; left > 0; left -= LONGEST_EDICT) await court.issue(xs(Math.min(left, LONGEST_EDICT)));
    // A page that connects is sent all of them.
    await (await connect(court)).emitWithAck('sync', {});
  }),
  'An archive search': trial(/q: .*1000/, (court, n) =>
    court.get(
      `/api/edicts?q=${times(n, (index) => (index % 2 ? '+' : String.fromCodePoint(0x4e00 + index))).join('')}`,
    ),
  ),
  'Text that an archive search sees': trial(/0 of 1/, async (court, n) => {
    await court.attend(`${prose(n - 7)}unicorn`);
    requireAll((await court.get('/api/edicts?q=unicorn')).summaries.length, 1);
  }),
  'A page of the archive': trial(/limit: .*200/, async (court, n) => {
    await queueEdicts(court, n);
    requireAll((await court.get(`/api/edicts?limit=${n}`)).summaries.length, n);
  }),
  'The span of the treasury': trial(/days: .*3660/, async (court, n) => {
    await court.attend('Go');
    await court.get(`/api/treasury?days=${n}`);
  }),
  'A message to the socket': trial(/disconnected/, async (court, n) => {
    const frame = '420["sync",{"pad":""}]';
    await (await connect(court)).emitWithAck('sync', { pad: xs(n - frame.length) });
  }),
  'The backlog of a page that does not read': trial(
    /disconnected/,
    async (court, n) => {
      await court.post('/api/court/adjourn');
      const socket = await connect(court);
      await socket.emitWithAck('sync', {});
      const { ws } = socket.io.engine.transport;
      ws.pause();
      // Events that come close together would share a message.
      for (let sent = 0; sent < n; sent += 1)
        await sleep(20).then(() => court.issue(xs(sent < BUFFER_FILLERS ? LONGEST_EDICT : 1), { tier: 'simple' }));
      ws.resume();
      await socket.emitWithAck('sync', {});
    },
    { margin: 30 },
  ),
};
