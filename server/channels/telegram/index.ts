import { fact, type Sentence } from '../../../shared/facts/index.ts';
import { telegramSchema } from '../../../shared/settings/channels.ts';
import type { Court } from '../../court.ts';
import { CourtError, problemOf } from '../../errors.ts';
import { whileConfigured } from '../while-configured.ts';
import type { Bot } from './bot.ts';
import { Pairing } from './pairing.ts';

export function installTelegram(court: Court, changed: () => void): void {
  const { api, settings } = court;
  const pairing = new Pairing();
  let bot: Bot | undefined;
  let problem: Sentence | undefined;
  const report = (latest?: Sentence): void => {
    problem = latest && settings.redacted(latest);
    changed();
  };
  const lineOf = (): { tokenEnv: string; token?: string; apiRoot?: string } | undefined => {
    const { telegram } = settings.current;
    return (
      telegram && {
        tokenEnv: telegram.tokenEnv,
        token: settings.keys.get(telegram.tokenEnv),
        apiRoot: telegram.apiRoot,
      }
    );
  };

  whileConfigured(court, lineOf, (signal) => {
    const { token, tokenEnv } = lineOf() ?? {};
    bot = undefined;
    report(token ? undefined : fact('telegramTokenUnset', { variable: tokenEnv }));
    if (!token) return;
    import('./bot.ts')
      .then(({ Bot }) => {
        if (!signal.aborted) bot = new Bot(court, token, pairing, signal, report);
      })
      .catch((error) => report(problemOf(error)));
  });
  // Closers run last first, so this comes before the bot is stopped.
  court.onClose(() => bot?.line.settled());

  api.handle('getTelegram', () => {
    const { telegram } = settings.current;
    return telegram ? { settings: telegram, bot: bot?.username, problem } : {};
  });
  api.handle('changeTelegram', ({ body: { token, replies } }) => {
    const telegram = settings.current.telegram ?? telegramSchema.parse({});
    settings.edit([{ path: ['telegram', 'replies'], value: replies ?? telegram.replies }]);
    if (token) settings.setKey(telegram.tokenEnv, token);
  });
  api.handle('deleteTelegram', () => {
    const { telegram } = settings.current;
    settings.edit([{ path: ['telegram'] }]);
    if (telegram) settings.setKey(telegram.tokenEnv, null);
  });
  api.handle('offerPairing', () => {
    if (!settings.current.telegram || !bot?.username) throw new CourtError('conflict', fact('noBot'));
    const code = pairing.offer(Date.now());
    return { code, link: `https://t.me/${bot.username}?start=${code}` };
  });
  api.handle('unpairChat', ({ params }) => {
    const chats = settings.current.telegram?.chats ?? [];
    const id = Number(params.id);
    if (!chats.includes(id)) throw new CourtError('not_found', fact('chatUnpaired'));
    settings.edit([{ path: ['telegram', 'chats'], value: chats.filter((chat) => chat !== id) }]);
  });
}
