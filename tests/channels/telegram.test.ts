import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { call, testCourt, turns, waitFor } from '../support/court.ts';
import { picture } from '../support/pictures.ts';
import { BOT_TOKEN, startBotApi } from './bot-api.ts';

const [EMPEROR, STRANGER] = [7001, 7002];
const appoint = (instructions = 'Count.') =>
  call('appoint_official', { id: 'astronomer', work: 'stars', instructions });
const report = ({ results }) => `Result: ${results[0]}`;

async function courtWithBot(script?, chats = [EMPEROR]) {
  const bot = await startBotApi();
  onTestFinished(() => {
    bot.close();
    expect(bot.faults).toEqual([]);
  });
  const court = await testCourt({ script, settings: { telegram: { apiRoot: bot.apiRoot, chats } } });
  await court.send('PATCH', '/api/telegram', { token: BOT_TOKEN });
  await waitFor(async () => (await court.get('/api/telegram')).bot);
  return { court, bot };
}

test('only a private chat that sends the code is paired, and only a paired chat is heard', async () => {
  const { court, bot } = await courtWithBot(undefined, []);
  const { code, link } = await court.post('/api/telegram/pairing');
  expect(link).toBe(`https://t.me/court_bot?start=${code}`);
  bot.write(STRANGER, 'Hello');
  bot.write(STRANGER, `/start ${'0'.repeat(code.length)}`);
  bot.write(STRANGER, `/start ${code}`, { chat: { id: -5, type: 'group' } });
  bot.write(EMPEROR, `/start ${code}`);
  bot.write(STRANGER, `/start ${code}`);
  bot.write(EMPEROR, 'Hello', { from: { id: EMPEROR, language_code: 'zh-hans' } });
  expect((await bot.received('As you command.')).text).toContain('已办结');
  expect(new Set(bot.sent.map(({ chat_id }) => chat_id))).toEqual(new Set([EMPEROR]));
  expect(readFileSync(join(court.home, 'court.yaml'), 'utf8')).not.toContain(BOT_TOKEN);

  await court.restart();
  await court.send('DELETE', `/api/telegram/chats/${EMPEROR}`);
  bot.write(EMPEROR, 'Hello again');
  await bot.drained();
  expect((await court.get('/api/edicts')).summaries).toHaveLength(1);
});

test('a button approves once, and only from the paired chat', async () => {
  const { court, bot } = await courtWithBot(turns({ chancellor: [appoint('Count\u202e.'), report] }));
  const id = await court.issue('Hire');
  const asked = await bot.received('Approval needed');
  expect(asked.text).toContain('Count⟨U+202E⟩.');
  bot.press(STRANGER, asked, 'Approve');
  await bot.drained();
  expect(await court.get('/api/approvals')).toHaveLength(1);

  bot.press(EMPEROR, asked, 'Approve');
  bot.press(EMPEROR, asked, 'Reject');
  await bot.drained();
  expect((await court.settled(id)).reply).toContain('Appointed');
  expect(bot.toasts).toEqual(['Done.', expect.stringContaining('already been decided')]);
  expect(asked.cleared).toBe(true);
});

test('a call too long to show has no Approve button, and words in reply reject it', async () => {
  const { bot } = await courtWithBot(turns({ chancellor: [appoint('x'.repeat(15_000)), report] }));
  bot.write(EMPEROR, 'Hire');
  const asked = await bot.received('Cut short');
  expect(asked.buttons.map(({ text }) => text)).toEqual(['Reject']);
  bot.write(EMPEROR, 'ok, but shorter', { reply_to_message: asked });
  expect((await bot.received('Result:')).text).toContain('rejected this call: ok, but shorter');
});

test('questions are answered, and replies guide or follow up', async () => {
  const ask = call('ask_emperor', { question: 'Which ink?', options: ['Black', '朱'.repeat(60)] });
  const { promise: guided, resolve } = deferred();
  const script = turns({
    chancellor: [ask, async ({ results }) => guided.then(() => results[0]), ({ latest }) => `Heard: ${latest}`],
  });
  const { court, bot } = await courtWithBot(script);
  bot.write(EMPEROR, 'Write');
  bot.press(EMPEROR, await bot.received('Which ink?'), '朱'.repeat(40));
  await waitFor(() => court.model.requests[1]);
  expect(court.model.requests[1].results).toEqual(['朱'.repeat(60)]);
  bot.write(EMPEROR, 'Be brief', { reply_to_message: bot.sent[0] });
  await bot.drained();
  resolve();
  const reply = await bot.received('Heard: Be brief');
  await court.restart();
  bot.write(EMPEROR, 'Once more', { reply_to_message: reply });
  await bot.received('Heard: Once more');
  expect((await court.get('/api/edicts')).summaries).toHaveLength(1);
});

test.each(['a restart', 'the reply'])('a message is known though %s overtakes its id', async (overtaker) => {
  const { court, bot } = await courtWithBot(({ latest }) => `Heard: ${latest}`);
  const { promise: overtaken, resolve } = deferred();
  bot.slowness.until = (text) => text.includes('Heard') && overtaken;
  bot.write(EMPEROR, 'Write');
  const reply = await bot.received('Heard:');
  const links = join(court.home, 'links/telegram-123456.json');
  const offset = () => JSON.parse(readFileSync(links, 'utf8')).offset;
  if (overtaker === 'a restart') {
    const restarted = court.restart();
    await expect.poll(() => court.get('/api/health').catch(() => 'closed')).toBe('closed');
    resolve();
    await restarted;
  }
  const before = offset();
  bot.write(EMPEROR, 'Once more', { reply_to_message: reply });
  await waitFor(() => offset() > before);
  resolve();
  await expect.poll(() => bot.sent.filter(({ text }) => text.includes('Heard:')).at(-1).text).toContain('Once more');
  expect(bot.sent.filter(({ text }) => text === reply.text)).toHaveLength(1);
});

test('a long reply arrives whole as plain text, after the wait that a 429 asks for', async () => {
  const reply = `<b>*_[x](y)_* ${'奏𠮷'.repeat(2000)}`;
  const { bot } = await courtWithBot(() => `${reply} END`);
  bot.refusals.push({
    error_code: 429,
    description: 'Too Many Requests: retry after 2',
    parameters: { retry_after: 2 },
  });
  bot.write(EMPEROR, 'Write');
  await bot.received('END');
  expect(bot.attempts[1] - bot.attempts[0]).toBeGreaterThanOrEqual(1990);
  expect(bot.sent.map(({ text }) => text).join('')).toContain(reply);
  for (const message of bot.sent)
    expect([message.parse_mode, message.link_preview_options]).toEqual([undefined, { is_disabled: true }]);
});

test('a wrong token is named as the cause, and not shown', async () => {
  const { court } = await courtWithBot();
  await court.send('PATCH', '/api/telegram', { token: '123456:another-token-altogether' });
  await expect
    .poll(async () => (await court.get('/api/telegram')).problem)
    .toBe('Telegram refuses the token. Copy it again from @BotFather.');
});

function deferred() {
  let resolve: () => void;
  const promise = new Promise<void>((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}

test('the photos of an album reach the model in one edict, and a file in a reply is saved and named', async () => {
  const { court, bot } = await courtWithBot();
  const [small, red, blue] = await Promise.all(['grey', 'red', 'blue'].map((hue) => picture(hue, { format: 'jpeg' })));
  const sizes = (bytes) => [bot.upload(small, { width: 9 }), bot.upload(bytes, { width: 40 })];
  bot.write(STRANGER, undefined, { photo: sizes(small) });
  bot.write(EMPEROR, undefined, { photo: sizes(red), caption: 'Add these up', media_group_id: 'one' });
  bot.write(EMPEROR, undefined, { photo: sizes(blue), media_group_id: 'one' });
  const answer = await bot.received('As you command.');
  expect((await court.get('/api/edicts')).summaries).toHaveLength(1);
  expect(court.model.requests.at(-1)).toMatchObject({
    pictures: [red, blue],
    brief: expect.stringContaining('Add these up'),
  });

  bot.write(EMPEROR, undefined, {
    document: bot.upload(Buffer.from('a,b'), { file_name: 'fees.csv' }),
    reply_to_message: answer,
  });
  await waitFor(() => court.model.requests.at(-1).transcript.includes('attachments/fees.csv'));
  expect(court.read('attachments/fees.csv')).toBe('a,b');
  bot.write(EMPEROR, undefined, { document: bot.upload(Buffer.alloc(21 * 2 ** 20)) });
  await bot.received('no file this large');
});
