import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { BOT_TOKEN, startBotApi } from '../../../tests/channels/bot-api.ts';
import { waitFor } from '../../../tests/support/harness.ts';
import { timeRuns } from '../contest.ts';
import { times } from '../gauged-court.ts';
import { queueEdicts } from './api.ts';
import {
  countOf,
  lastLine,
  plateau,
  requireAll,
  serve,
  set,
  type Trial,
  type TrialCourt,
  type Trials,
  trial,
  xs,
} from './trial.ts';

const EMPEROR = 7001;
/** What comes before the reply to the edict "Go". */
const HEADING = '✅ Completed · Go\n\n';

async function pairBot(court: TrialCourt) {
  const bot = await startBotApi();
  court.defer(bot.close);
  await set(court, ['telegram'], { apiRoot: bot.apiRoot, chats: [EMPEROR], replies: 'all' });
  await court.send('PATCH', '/api/telegram', { token: BOT_TOKEN });
  await waitFor(async () => (await court.get('/api/telegram')).bot);
  return bot;
}

/** Sets a webhook, and returns the bodies that it takes. It takes each when `ready` resolves true, or asks for a wait. */
export async function addWebhook(court: TrialCourt, format: string, ready: () => unknown = () => true) {
  const taken = [];
  const host = await serve(court, async (request, response) => {
    const body = await json(request);
    if (!(await ready())) return void response.writeHead(503, { 'retry-after': '3' }).end();
    taken.push(body);
    response.end();
  });
  await court.send('PUT', '/api/webhook', { url: `http://${host}/`, format });
  return taken;
}

function chatText(cause: RegExp, format: string, field: string): Trial {
  return trial(cause, async (court, n) => {
    const taken = await addWebhook(court, format);
    court.model.script = () => xs(n - HEADING.length);
    await court.attend('Go');
    const text = (await waitFor(() => taken[0]))[field];
    requireAll(HEADING.length + countOf(text, /x/g), n, lastLine(text).slice(-60));
  });
}

/** Has the bot answer this many commands, sent `gapMs` apart. Returns when each answer came, after the first. */
async function answerTimes(court: TrialCourt, count: number, gapMs: number): Promise<number[]> {
  const bot = await pairBot(court);
  for (let sent = 0; sent < count; sent += 1) await sleep(gapMs).then(() => bot.write(EMPEROR, '/help'));
  await waitFor(() => bot.sent.length === count);
  return bot.attempts.map((at) => at - bot.attempts[0]);
}

export const CHAT: Trials = {
  'One text in Telegram': trial(/4 of 6. \[Cut short/, async (court, n) => {
    const bot = await pairBot(court);
    court.model.script = () => xs(n * 4096 - HEADING.length);
    await court.attend('Go');
    await plateau(() => bot.sent.length, n);
    requireAll(bot.sent.filter(({ text }) => text.length === 4096).length, n, bot.sent.at(-1).text.slice(0, 60));
  }),
  'One text in Slack': chatText(/3500 of 3501. \[Cut short/, 'slack', 'text'),
  'One text in Discord': chatText(/1900 of 1901. \[Cut short/, 'discord', 'content'),
  'A burst of messages to Telegram': trial(/3 of 4/, async (court, n) =>
    requireAll((await answerTimes(court, n, 0)).filter((ms) => ms < 600).length, n),
  ),
  'Messages to Telegram after that': trial(
    /They queued/,
    async (court, n) => {
      const span = 10;
      const last = (await answerTimes(court, n * span, 1000 / n)).at(-1);
      if (last > (span + 4) * 1000) throw new Error(`They queued: ${span} seconds of messages took ${last} ms`);
    },
    { waits: true },
  ),
  'Edicts listed by `/status`': trial(/10 of 11/, async (court, n) => {
    const bot = await pairBot(court);
    await queueEdicts(court, n);
    bot.write(EMPEROR, '/status');
    requireAll(await plateau(() => bot.sent.length, n), n);
  }),
  'Telegram messages that can be replied to': trial(/0 of 1/, async (court, n) => {
    const bot = await pairBot(court);
    // The bot's own answers would count too, at their slow pace, if they got through.
    bot.refusals.push(...times(n, () => ({ error_code: 403, description: 'Forbidden' })));
    await court.post('/api/court/adjourn');
    bot.write(EMPEROR, 'The first', { message_id: 1 });
    for (let sent = 1; sent < n; sent += 1) bot.write(EMPEROR, 'Another');
    bot.write(EMPEROR, 'Make haste', { reply_to_message: { message_id: 1 } });
    await bot.drained();
    const [{ id }] = (await court.get('/api/edicts?q=first')).summaries;
    requireAll(Number((await court.events(id)).some(({ payload }) => payload.text === 'Make haste')), 1);
  }),
  'Messages waiting for Telegram or a webhook': trial(/500 of 501/, async (court, n) => {
    let open = false;
    const taken = await addWebhook(court, 'json', () => open);
    // The first is on its way, and does not wait.
    await timeRuns({ runs: 1 + n, atOnce: 20 }, () => court.run('Go', { tier: 'simple' }));
    open = true;
    await waitFor(async () => (await court.get('/api/webhook')).waiting === 0);
    requireAll(taken.length - 1, n);
  }),
};
