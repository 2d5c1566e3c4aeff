import { BOT_TOKEN, startBotApi } from '../../../tests/channels/bot-api.ts';
import { waitFor } from '../../../tests/support/harness.ts';
import { prose } from '../gauged-court.ts';
import type { Group } from './group.ts';

const CHAT = 7001;

export const telegram: Group = {
  unit: 'characters of reply',
  sizes: [100, 10_000],
  async run({ court, time }, length) {
    const bot = await startBotApi();
    court.configure({ telegram: { apiRoot: bot.apiRoot, chats: [CHAT] } });
    await court.restart();
    await court.send('PATCH', '/api/telegram', { token: BOT_TOKEN });
    await waitFor(async () => (await court.get('/api/telegram')).bot);
    court.model.script = () => `${prose(length)} Finis.`;
    await time('from a message to the whole reply', () => {
      bot.write(CHAT, 'Hello');
      return bot.received('Finis.');
    });
    await court.stop();
    bot.close();
  },
};
